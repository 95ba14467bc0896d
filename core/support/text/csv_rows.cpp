#include "core/support/text/csv_rows.hpp"

#include <csv.h>

#include <algorithm>
#include <new>
#include <string>

namespace lodbench {
namespace {

/// Gives libcsv a line at a time, so that a row can be a comment and the caller can stop early.
class RowSplitter {
 public:
  RowSplitter(std::string_view text, char separator) : rest_(text), cell_ends_{'\r', '\n', separator} {
    // When it is not strict, libcsv answers `"big" map` by reading the rows below into that cell.
    csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser_, std::size_t{1} << 16U);
  }
  ~RowSplitter() { csv_free(&parser_); }
  RowSplitter(const RowSplitter&) = delete;
  RowSplitter& operator=(const RowSplitter&) = delete;

  /// Null after the last row.
  CsvRow* next() {
    if (rest_.empty()) return nullptr;
    ++row_.number;
    row_.cells.clear();
    row_.is_comment = rest_.starts_with("# ") || rest_.starts_with("##");
    csv_set_quote(&parser_, row_.is_comment ? '\0' : '"');
    for (has_ended_ = false; !has_ended_ && !rest_.empty();) split_line();
    if (!has_ended_) row_.has_open_quote = csv_fini(&parser_, add_cell, nullptr, this) != 0;
    if (row_.has_open_quote) {
      // The open cell still counts towards the shape of its row.
      csv_set_opts(&parser_, 0);
      csv_fini(&parser_, add_cell, nullptr, this);
    }
    for (std::string& cell : row_.cells) {
      if (const std::string_view kept = trimmed(cell); kept.size() != cell.size()) cell = std::string(kept);
    }
    return &row_;
  }

 private:
  static void add_cell(void* text, std::size_t length, void* self) {
    static_cast<RowSplitter*>(self)->row_.cells.emplace_back(static_cast<const char*>(text), length);
  }
  static void end_row(int /*line_end*/, void* self) { static_cast<RowSplitter*>(self)->has_ended_ = true; }

  void split_line() {
    std::string_view line = rest_.substr(0, std::min(rest_.find_first_of("\r\n"), rest_.size() - 1) + 1);
    rest_.remove_prefix(line.size());
    const bool ends_in_return = line.ends_with('\r');
    while (!line.empty()) {
      const std::size_t taken = csv_parse(&parser_, line.data(), line.size(), add_cell, end_row, this);
      line.remove_prefix(taken == line.size() ? taken : finish_odd_cell(line, taken));
    }
    if (has_ended_ && ends_in_return && rest_.starts_with('\n')) rest_.remove_prefix(1);
  }

  /// libcsv has stopped at `stop`, by a quote that is out of place. As in a spreadsheet, the rest of that cell is plain
  /// text. Returns where the next cell starts.
  std::size_t finish_odd_cell(std::string_view line, std::size_t stop) {
    if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
    csv_fini(&parser_, add_cell, nullptr, this);
    const std::size_t start = line.substr(0, stop).find_last_not_of(" \t") + 1;
    const std::size_t end = std::min(line.find_first_of(cell_ends_, stop), line.size());
    row_.cells.back() += line.substr(start, end - start);
    return end < line.size() && line[end] == cell_ends_.back() ? end + 1 : end;
  }

  std::string_view rest_;
  std::string cell_ends_;
  csv_parser parser_{};
  CsvRow row_;
  bool has_ended_ = false;
};

}  // namespace

std::size_t CsvRow::width() const {
  const auto is_filled = [](const std::string& cell) { return !cell.empty(); };
  return static_cast<std::size_t>(cells.rend() - std::find_if(cells.rbegin(), cells.rend(), is_filled));
}

void each_csv_row(std::string_view text, char separator, const std::function<bool(CsvRow&)>& visit) {
  RowSplitter splitter(text, separator);
  while (CsvRow* row = splitter.next()) {
    if ((row->width() > 0 || row->has_open_quote) && !visit(*row)) return;
  }
}

}  // namespace lodbench
