// Splits one row of CSV into cells, as `each_csv_row` would. A line without quotes is split in place, since libcsv
// copies every byte and would take most of the time that a capture needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/text/words.hpp"
#include "runners/formats/records/common/text_stream.hpp"

namespace lodbench::runner::record_files {

class CsvLine {
 public:
  /// Without `has_quoting`, a quote is a character like any other.
  CsvLine(char separator, bool has_quoting) : separator_(separator), has_quoting_(has_quoting) {}

  /// `line` is the one that `text` gave last. If a quote is open at its end, this takes more lines, and throws a Fault
  /// if it never closes. The cells last until `text` is used again.
  void split(std::string_view line, TextStream& text);

  [[nodiscard]] std::size_t size() const { return size_; }
  /// Trimmed. Empty past the last cell.
  [[nodiscard]] std::string_view operator[](std::size_t index) const;
  /// The number of cells up to the last one that holds something.
  [[nodiscard]] std::size_t width() const;

 private:
  void split_in_place(std::string_view line);
  void split_quoted(std::string_view line, TextStream& text);

  char separator_;
  bool has_quoting_;
  std::size_t size_ = 0;
  bool is_quoted_ = false;
  Words quoted_cells_;
  std::string_view line_;
  /// Where each cell starts in `line_`, and then where one more would.
  std::vector<std::uint32_t> starts_;
};

}  // namespace lodbench::runner::record_files
