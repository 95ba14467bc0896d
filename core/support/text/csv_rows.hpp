// Splits text into rows and cells. Which row is the header, and what the cells mean, is for table.hpp to say.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "core/support/text/words.hpp"

namespace lodbench {

struct CsvRow {
  /// As a spreadsheet shows it: from 1, with empty rows counted.
  std::size_t number = 0;
  /// Without their quotes, and trimmed.
  Words cells;
  /// It starts with "# " or "##". Quotes mean nothing in such a row.
  bool is_comment = false;
  /// A quote opens in it and never closes, so it is the last row.
  bool has_open_quote = false;

  /// The number of cells up to the last one that holds something.
  [[nodiscard]] std::size_t width() const;
};

/// Calls `visit` with each row that is not empty, until it returns false. `visit` may take the cells.
/// The rules are those of RFC 4180, but any line ending will do, spaces may stand around quotes, and a quote within a
/// cell that did not start with one is plain text. `text` holds no zero bytes, so a `separator` of 0 gives one column.
void each_csv_row(std::string_view text, char separator, const std::function<bool(CsvRow&)>& visit);

}  // namespace lodbench
