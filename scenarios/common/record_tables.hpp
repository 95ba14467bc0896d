// Fills a scenario's tables of records, and keeps them to a size that fits in memory.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>

#include "lodbench/records.hpp"

namespace lodbench {

/// The most rows in one table of one run. A cell takes 8 bytes, so a column takes at most 160 MB.
inline constexpr std::size_t most_kept_rows = 20'000'000;

/// The cell of a row to which a column does not apply.
inline constexpr double no_cell = std::numeric_limits<double>::quiet_NaN();

/// A table with the declared columns and no rows yet, with room for `expected_rows`.
RecordTable empty_table(const TableInfo& declared, std::size_t expected_rows = 0);

/// Appends a row, given as one number for each column, in their order. Throws as `check_room_for_row` does.
void add_row(RecordTable& table, std::initializer_list<double> cells);

/// Throws if a table that has `rows` is full. This ends a run that outgrows its world's estimate.
void check_room_for_row(std::size_t rows);

/// For `World::why_not_recorded`: empty if a run's `expected_rows` fit, and else a sentence that ends with `remedy`.
std::string why_too_many_rows(double expected_rows, std::string_view remedy);

}  // namespace lodbench
