#include "scenarios/common/record_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <stdexcept>

namespace lodbench {

RecordTable empty_table(const TableInfo& declared, std::size_t expected_rows) {
  RecordTable table;
  for (const TableInfo::Column& column : declared.columns) {
    table.columns.push_back({.name = column.name, .values = {}});
    table.columns.back().values.reserve(std::min(expected_rows, most_kept_rows));
  }
  return table;
}

void add_row(RecordTable& table, std::initializer_list<double> cells) {
  assert(cells.size() == table.columns.size());
  check_room_for_row(table.rows());
  auto column = table.columns.begin();
  for (const double cell : cells) (column++)->values.push_back(cell);
}

void check_room_for_row(std::size_t rows) {
  if (rows < most_kept_rows) return;
  throw std::runtime_error(
      fmt::format("a table of records has passed the limit of {} rows; lower duration_s", most_kept_rows));
}

std::string why_too_many_rows(double expected_rows, std::string_view remedy) {
  if (expected_rows <= most_kept_rows) return {};
  return fmt::format("one run could give {:.0f} rows, and the limit is {}; {}", expected_rows, most_kept_rows, remedy);
}

}  // namespace lodbench
