// Finds the rows that a spreadsheet adds to sum up a table, which would otherwise pass for one more run or road.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/support/text/table.hpp"

namespace lodbench {

/// Whether a row's first text says that it sums up others, and could be no name: "Grand total", but not "Max".
bool is_summary_label(std::string_view cell);

/// The rows that sum up others, in order. `number_columns` are those that should hold numbers. A row is one if:
/// - it ends the table, and its first text is a word such as "Total" or "Mean" that no other row has there;
/// - it has such a word anywhere, and its numbers are that total, mean, median, minimum, maximum or count, either of
///   all ordinary rows or of those since the last row with such a word; or
/// - it is the last row, has no text, and its numbers are the totals of four rows or more.
/// So a petrol station called "Total" in the middle of a table is not one.
std::vector<std::size_t> find_summary_rows(const CsvTable& table, std::span<const std::size_t> number_columns,
                                           char decimal_mark);

}  // namespace lodbench
