#include "scenarios/traffic/formats/gmns_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/support/text/numbers.hpp"
#include "core/support/text/quantity.hpp"
#include "scenarios/common/text_file.hpp"

namespace lodbench::traffic {

std::optional<std::string> find_gmns_file(const std::string& folder, const std::string& name) {
  const std::filesystem::path exact = std::filesystem::path(folder) / name;
  if (std::filesystem::exists(exact)) return exact.string();
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (lower_case(entry.path().filename().string()) == name) return entry.path().string();
  }
  return {};
}

std::optional<GmnsTable> GmnsTable::read(const std::string& folder, const std::string& name,
                                         const Words& required_columns, const Words& number_columns,
                                         Problems& problems) {
  const std::optional<std::string> path = find_gmns_file(folder, name);
  const std::optional<std::string> text = path ? read_text_file(*path, problems) : std::nullopt;
  std::optional<CsvTable> table = text ? read_table(*text, *path, problems) : std::nullopt;
  if (!table) return {};

  const std::size_t earlier = problems.reports();
  for (const std::string& column : required_columns) {
    if (!table->column(column))
      problems.add(
          {*path, "",
           fmt::format("it has no column \"{}\"; found {}", column, shortened(joined(table->header, ", "), 200))});
  }
  std::vector<std::size_t> numbers;
  for (const std::string& column : number_columns) {
    if (const auto index = table->column(column)) numbers.push_back(*index);
  }
  const std::optional<char> decimal_mark = find_decimal_mark(*table, numbers, problems);
  if (problems.reports() != earlier || !decimal_mark) return {};
  return GmnsTable(std::move(*table), *decimal_mark, problems);
}

std::string GmnsTable::text(std::size_t row, std::string_view column) const {
  const std::optional<std::size_t> index = table_.column(column);
  return index && lower_case(table_.at(row, *index)) != "null" ? table_.at(row, *index) : "";
}

std::string GmnsTable::id(std::size_t row, std::string_view column) const {
  std::string found = text(row, column);
  if ((found.ends_with(".0") || found.ends_with(",0")) && found.find_first_not_of("-0123456789") == found.size() - 2)
    found.resize(found.size() - 2);
  return found;
}

std::optional<double> GmnsTable::number(std::size_t row, std::string_view column, double lowest, double highest) const {
  const std::string cell = text(row, column);
  if (cell.empty()) return {};
  const std::optional<Quantity> found = read_quantity(cell, decimal_mark_);
  if (found && found->unit.empty() && found->value >= lowest && found->value <= highest) return found->value;
  complain(row, column,
           fmt::format("found \"{}\"; expected a number from {} to {}{}", shortened(cell, 60), exact_text(lowest),
                       exact_text(highest), found && !found->unit.empty() ? ", with its unit in config.csv" : ""));
  return {};
}

void GmnsTable::complain(std::size_t row, std::string_view column, std::string message) const {
  problems_->add({table_.file, table_.place(row, table_.column(column).value_or(0)), std::move(message)});
}

}  // namespace lodbench::traffic
