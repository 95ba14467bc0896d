#include "runners/formats/samples/common/table_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <span>

#include "core/support/text/numbers.hpp"
#include "core/support/text/quantity.hpp"

namespace lodbench::runner {

void CellReader::read(std::size_t row, std::size_t index, const std::string& heading_unit, Column& column) const {
  const std::string& cell = table_.at(row, index);
  std::optional<Quantity> quantity = read_quantity(cell, decimal_mark_);
  if (!quantity && input_.is_from_child && (cell.empty() || looks_missing(cell)))
    quantity = {std::numeric_limits<double>::quiet_NaN(), column.unit};
  if (quantity && quantity->unit.empty()) quantity->unit = heading_unit;
  if (quantity && column.values.empty())
    column.unit = heading_unit.empty() ? in_base_unit(*quantity).unit : heading_unit;
  if (quantity && quantity->unit != column.unit) quantity = converted(*quantity, column.unit).value_or(*quantity);
  column.values.push_back(quantity ? quantity->value : 0);

  if (!quantity || (!std::isfinite(quantity->value) && !input_.is_from_child)) {
    const char* remedy = row == 0 && may_be_the_real_header()
                             ? "correct it, or if the row above is a title, put an empty row below that"
                             : "correct it, or ignore that metric";
    faults_.add(
        column.name, table_.place(row, index),
        fmt::format("{}; {}",
                    cell.empty() ? "it is empty" : fmt::format("\"{}\" is not a finite number", shortened(cell, 40)),
                    remedy));
  } else if (quantity->unit != column.unit) {
    faults_.add(column.name, table_.place(row, index),
                fmt::format(R"("{}" cannot be converted to the unit of the first row ({}); use one unit)", cell,
                            column.unit.empty() ? "none" : column.unit));
  }
}

Seed CellReader::seed(std::size_t row, std::size_t index) const {
  const std::string& cell = table_.at(row, index);
  const std::optional<Quantity> quantity = read_quantity(cell, decimal_mark_);
  if (quantity && quantity->unit.empty() && quantity->value >= 0 && quantity->value <= largest_whole &&
      quantity->value == std::floor(quantity->value)) {
    return static_cast<Seed>(quantity->value);
  }
  Seed large = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), large);
  if (error == std::errc() && end == cell.data() + cell.size()) return large;
  input_.complain(table_.place(row, index),
                  fmt::format("\"{}\" is not a seed; give a whole number of 0 or more", shortened(cell, 40)));
  return std::numeric_limits<Seed>::max() - row;
}

bool CellReader::may_be_the_real_header() const {
  const std::span<const std::string> first_row(table_.cells.data(), table_.header.size());
  return std::ranges::none_of(first_row, looks_numeric) && std::ranges::none_of(first_row, looks_missing);
}

bool is_filled(std::string_view cell) {
  return !cell.empty();
}

bool any_cell(const CsvTable& table, std::size_t column, bool (*test)(std::string_view)) {
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (test(table.at(row, column))) return true;
  }
  return false;
}

Label label_in(const CsvTable& table, std::size_t column) {
  Label label{.name = table.header[column]};
  for (std::size_t row = 0; row < table.rows(); ++row) label.cells.push_back(table.at(row, column));
  return label;
}

std::size_t find_seed_column(const CsvTable& table, const SampleInput& input) {
  const std::size_t column = table.column("seed").value_or(table.header.size());
  return column < table.header.size() && !input.ignores("seed") && any_cell(table, column, is_filled)
             ? column
             : table.header.size();
}

Words notes_on_titles(const CsvTable& table) {
  if (table.titles.empty()) return {};
  return {fmt::format("{} above the header, taken for a title: {}", counted(table.titles.size(), "row"),
                      shortened(joined(table.titles, " / "), 80))};
}

}  // namespace lodbench::runner
