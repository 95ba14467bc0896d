#include "scenarios/common/table_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/file.hpp"
#include "core/support/text/numbers.hpp"
#include "core/support/text/summary_rows.hpp"

namespace lodbench {
namespace {

void apply_spellings(CsvTable& table, const TableLayout& layout) {
  for (std::string& column : table.header) std::ranges::replace(column, ' ', '_');
  for (const auto& [found, name] : layout.aliases) {
    if (!table.column(name)) std::ranges::replace(table.header, found, name);
  }
  if (!layout.nan_is_blank) return;
  for (std::string& cell : table.cells) {
    if (cell.size() == 3 && lower_case(cell) == "nan") cell.clear();
  }
}

}  // namespace

std::optional<TableFile> TableFile::read(const std::string& path, const TableLayout& layout, Problems& problems) {
  const std::optional<std::string> text = read_text_file(path, problems);
  std::optional<CsvTable> table = text ? read_table(*text, path, problems) : std::nullopt;
  if (!table) return {};
  apply_spellings(*table, layout);

  const std::size_t earlier = problems.reports();
  for (const std::string& column : layout.required_columns) {
    if (!table->column(column))
      problems.add(
          {path, "",
           fmt::format("it has no column \"{}\"; found {}", column, shortened(joined(table->header, ", "), 200))});
  }
  std::vector<std::size_t> numbers;
  for (const std::string& column : layout.number_columns) {
    if (const auto index = table->column(column)) numbers.push_back(*index);
  }
  const std::optional<char> decimal_mark = find_decimal_mark(*table, numbers, problems);
  if (problems.reports() != earlier || !decimal_mark) return {};
  for (const std::size_t row : find_summary_rows(*table, numbers, *decimal_mark)) {
    const auto first = table->cells.begin() + static_cast<std::ptrdiff_t>(row * table->header.size());
    problems.add({path, fmt::format("row {}", table->row_numbers[row]),
                  fmt::format("\"{}\" sums up other rows, and is not an entry of its own; remove it, or if it is one, "
                              "give it another name",
                              shortened(joined(Words(first, first + std::ssize(table->header)), ", "), 60))});
  }
  if (problems.reports() != earlier) return {};
  return TableFile(std::move(*table), *decimal_mark, problems);
}

std::string TableFile::text(std::size_t row, std::string_view column) const {
  const std::optional<std::size_t> index = table_.column(column);
  return index && lower_case(table_.at(row, *index)) != "null" ? table_.at(row, *index) : "";
}

std::string TableFile::id(std::size_t row, std::string_view column) const {
  std::string found = text(row, column);
  if ((found.ends_with(".0") || found.ends_with(",0")) && found.find_first_not_of("-0123456789") == found.size() - 2)
    found.resize(found.size() - 2);
  return found;
}

std::optional<double> TableFile::number(std::size_t row, std::string_view column, double lowest, double highest) const {
  const std::string cell = text(row, column);
  if (cell.empty()) return {};
  const std::optional<Quantity> found = quantity(cell);
  if (found && found->unit.empty() && found->value >= lowest && found->value <= highest) return found->value;
  complain(row, column,
           fmt::format("found \"{}\"; expected a number from {} to {}{}", shortened(cell, 60), exact_text(lowest),
                       exact_text(highest), found && !found->unit.empty() ? ", without a unit" : ""));
  return {};
}

double TableFile::required_number(std::size_t row, std::string_view column, double lowest, double highest) const {
  if (text(row, column).empty()) complain(row, column, "it is empty; give a number");
  return number(row, column, lowest, highest).value_or(0);
}

void TableFile::complain(std::size_t row, std::string_view column, std::string message) const {
  problems_->add({table_.file, place(row, column), std::move(message)});
}

}  // namespace lodbench
