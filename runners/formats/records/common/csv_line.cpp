#include "runners/formats/records/common/csv_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/support/text/csv_rows.hpp"
#include "runners/formats/records/common/fault.hpp"

namespace lodbench::runner::record_files {

void CsvLine::split(std::string_view line, TextStream& text) {
  is_quoted_ = has_quoting_ && line.find('"') != std::string_view::npos;
  if (is_quoted_) {
    split_quoted(line, text);
  } else {
    split_in_place(line);
  }
}

void CsvLine::split_in_place(std::string_view line) {
  line_ = line;
  if (starts_.size() < line.size() + 2) starts_.resize(line.size() + 2);
  // Without a branch, which would be mispredicted at nearly every cell.
  std::uint32_t* next = starts_.data() + 1;
  const char separator = separator_;
  std::uint32_t offset = 0;
  for (const char letter : line) {
    *next = ++offset;
    next += letter == separator ? 1 : 0;
  }
  *next = offset + 1;
  size_ = static_cast<std::size_t>(next - starts_.data());
}

void CsvLine::split_quoted(std::string_view line, TextStream& text) {
  const std::size_t first_line = text.line_number();
  std::string row_text(line);
  const auto try_to_split = [&] {
    bool is_closed = true;
    quoted_cells_.clear();
    each_csv_row(row_text, separator_, [&](CsvRow& row) {
      is_closed = !row.has_open_quote;
      quoted_cells_ = std::move(row.cells);
      return false;
    });
    return is_closed;
  };
  for (bool is_closed = try_to_split(); !is_closed;) {
    const std::optional<std::string_view> more = text.next_line();
    if (!more || row_text.size() > longest_line_bytes)
      throw Fault(fmt::format("line {}", first_line), "a quote opens here and never closes; close it");
    row_text.append("\n").append(*more);
    is_closed = std::ranges::count(*more, '"') % 2 == 1 && try_to_split();
  }
  size_ = quoted_cells_.size();
}

std::string_view CsvLine::operator[](std::size_t index) const {
  if (index >= size_) return {};
  if (is_quoted_) return quoted_cells_[index];
  const std::string_view cell(line_.data() + starts_[index], starts_[index + 1] - starts_[index] - 1);
  const auto is_blank = [](char letter) { return static_cast<unsigned char>(letter) <= ' '; };
  return !cell.empty() && (is_blank(cell.front()) || is_blank(cell.back())) ? trimmed(cell) : cell;
}

std::size_t CsvLine::width() const {
  std::size_t width = size_;
  while (width > 0 && (*this)[width - 1].empty()) --width;
  return width;
}

}  // namespace lodbench::runner::record_files
