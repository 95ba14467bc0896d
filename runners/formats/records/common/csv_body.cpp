#include "runners/formats/records/common/csv_body.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "core/support/text/quantity.hpp"
#include "core/support/text/summary_rows.hpp"
#include "runners/formats/records/common/csv_line.hpp"

namespace lodbench::runner::record_files {
namespace {

/// That of the columns in use. Where those leave it open the others have a say, and where they differ each has its own.
void choose_decimal_marks(const CsvTable& sample, TableBuilder& table) {
  std::vector<std::size_t> all(sample.header.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::size_t> kept = all;
  std::erase_if(kept, [&table](std::size_t index) { return table.kept_cells(index) == nullptr; });
  Problems unheard;
  std::optional<char> shared = find_decimal_mark(sample, kept, unheard);
  if (!shared) shared = find_decimal_mark(sample, all, unheard);
  for (const std::size_t index : kept) {
    Problems doubts;
    const std::optional<char> mark = shared ? shared : find_decimal_mark(sample, std::array{index}, doubts);
    if (!mark) throw Fault(doubts.listed()[0].place, doubts.listed()[0].message);
    table.kept_cells(index)->set_decimal_mark(*mark);
  }
}

std::size_t decimals_in(std::string_view cell) {
  const std::size_t mark = cell.find_last_of(".,");
  return mark == std::string_view::npos ? 0 : cell.size() - mark - 1;
}

/// Whether `cell` is less than a tool would have written, to judge by the other cells of its column.
bool looks_cut_off(std::string_view cell, const CsvTable& sample, std::size_t column) {
  if (sample.rows() < 2 || column >= sample.header.size() || looks_missing(cell)) return false;
  const std::size_t usual = decimals_in(sample.at(0, column));
  for (std::size_t row = 0; row < sample.rows(); ++row) {
    const std::string& other = sample.at(row, column);
    if (other.empty() || (!cell.empty() && decimals_in(other) != usual)) return false;
  }
  return cell.empty() || decimals_in(cell) < usual;
}

/// For a last row that has no line end.
void check_open_row(const CsvLine& cells, const CsvHeader& header, const CsvRules& rules, std::size_t number,
                    TableBuilder& table) {
  const bool is_from_tool = rules.least_cells > 0;
  const std::size_t least = is_from_tool ? rules.least_cells : header.usual_cells;
  const std::size_t last = cells.size() - 1;
  if (cells.size() < least || (is_from_tool && looks_cut_off(cells[last], header.sample, last))) {
    throw Fault(fmt::format("row {}", number),
                fmt::format("the file ends within this row, in cell {} of {}, so it is cut short; record the run "
                            "again, or remove the row",
                            cells.size(), std::max(least, cells.size())));
  }
  if (is_from_tool) table.add_note(fmt::format("row {} has no line end, and was taken to be whole", number));
}

void check_row_size(const CsvLine& cells, std::size_t least, std::size_t most, std::size_t number) {
  if (cells.size() < least) {
    throw Fault(fmt::format("row {}", number),
                fmt::format("it has {} where {} are expected, so it is cut short; record the run again, or remove "
                            "the row",
                            counted(cells.size(), "cell"), least));
  }
  if (cells.size() > most && cells.width() > most) {
    throw Fault(fmt::format("row {}", number),
                fmt::format("it has {} cells, but the header has {}; name every column, and quote or avoid decimal "
                            "commas",
                            cells.width(), most));
  }
}

/// A code block's fence, or a row of units that has only dashes.
bool is_decoration(const CsvLine& cells, bool is_first) {
  if (cells.width() == 1) return cells[0].starts_with("```");
  for (std::size_t index = 0; is_first && index < cells.width(); ++index) {
    if (!cells[index].empty() && cells[index] != "-") return false;
  }
  return is_first;
}

/// `label` is the last row's first cell. If an earlier row has it too, it is a name.
void refuse_closing_total(std::string_view label, const CsvTable& sample, std::size_t number) {
  if (!is_summary_label(label)) return;
  for (std::size_t row = 0; row + 1 < sample.rows(); ++row) {
    if (sample.at(row, 0) == label) return;
  }
  throw Fault(
      fmt::format("row {}", number),
      fmt::format("\"{}\" sums up the other rows, and is no record; remove it, or select the others with a where",
                  label));
}

}  // namespace

void read_csv_body(TextStream& text, const CsvHeader& header, const CsvRules& rules, TableBuilder& table) {
  CsvLine cells(header.sample.separator, rules.has_quoting);
  std::optional<std::string_view> line = text.next_line();
  while (line && text.line_number() < header.line) line = text.next_line();
  if (line) cells.split(*line, text);
  for (const std::string& name : header.sample.headings) table.add_column(name);
  table.check_where();
  choose_decimal_marks(header.sample, table);

  std::vector<std::string_view> row(table.columns());
  std::size_t number = header.line;
  std::size_t last_number = 0;
  std::string last_label;
  while ((line = text.next_line()) && text.line_number() < rules.end_line) {
    ++number;
    cells.split(*line, text);
    const bool has_rows = last_number > 0;
    if (cells.width() == 0 || (rules.is_edited_by_hand && is_decoration(cells, !has_rows))) continue;
    if (text.is_line_open()) check_open_row(cells, header, rules, number, table);
    check_row_size(cells, rules.least_cells, rules.has_wide_first_row && !has_rows ? cells.size() : row.size(), number);
    for (const std::size_t index : table.needed())
      row[index] = index < cells.size() ? cells[index] : rules.lacking_cell;
    table.add_row(row, number);
    last_number = number;
    if (rules.is_edited_by_hand) last_label = cells[0];
  }
  if (table.selection().where.empty()) refuse_closing_total(last_label, header.sample, last_number);
  if (last_number == 0) {
    throw Fault(fmt::format("row {}", header.line),
                "there are no rows below this header; check that the run recorded something");
  }
}

}  // namespace lodbench::runner::record_files
