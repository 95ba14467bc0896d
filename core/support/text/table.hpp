// The one CSV reader. It takes tables as people and spreadsheets save them, and says so where it cannot be sure.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/text/words.hpp"
#include "lodbench/problems.hpp"

namespace lodbench {

/// Every row has a cell for each column. Cells and names are trimmed, and names are in lower case.
struct CsvTable {
  std::string file;
  /// '\0' for a single column.
  char separator = ',';
  Words header;
  /// The same in their own letter case.
  Words headings;
  /// By row, its number as a spreadsheet shows it.
  std::vector<std::size_t> row_numbers;
  Words cells;
  /// The lines above the header that were taken for a title or a comment.
  Words titles;

  [[nodiscard]] std::size_t rows() const { return row_numbers.size(); }
  [[nodiscard]] const std::string& at(std::size_t row, std::size_t column) const {
    return cells[row * header.size() + column];
  }
  [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const;
  /// Such as `row 7, column "score"`.
  [[nodiscard]] std::string place(std::size_t row, std::size_t column) const;
};

/// Whether a spreadsheet would run the text, once any apostrophes are off its start. Such a cell is written with one
/// more apostrophe, which `read_table` takes off.
inline bool looks_like_formula(std::string_view text) {
  const std::size_t start = text.find_first_not_of("' ");
  return start != std::string_view::npos && std::string_view("=+-@\t\r").find(text[start]) != std::string_view::npos;
}

struct CsvLayout {
  /// '\0' for a single column.
  char separator = ',';
  /// As a spreadsheet shows it; 0 if data comes before any row that could be a header.
  std::size_t header_row = 0;
};

/// What `read_table` would take a text for that starts like this one, which holds no zero bytes.
CsvLayout csv_layout(std::string_view text);

/// `text` is UTF-8. The separator is a comma, a semicolon, a tab or a bar. Empty rows are passed over.
std::optional<CsvTable> read_table(std::string_view text, const std::string& file, Problems& problems);

}  // namespace lodbench
