#include "runners/formats/records/common/csv_header.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "core/support/text/csv_rows.hpp"
#include "core/support/text/quantity.hpp"

namespace lodbench::runner::record_files {
namespace {

constexpr std::size_t most_preamble_lines = 100;
constexpr std::size_t most_sample_rows = 1000;
constexpr std::size_t most_sample_cells = 100'000;

/// `rest` starts with the header.
CsvHeader sampled_header(std::string_view rest, std::size_t line, char separator) {
  CsvHeader header{.line = line, .sample = {.separator = separator}};
  CsvTable& sample = header.sample;
  std::map<std::size_t, std::size_t> rows_of_size;
  each_csv_row(rest, separator, [&](CsvRow& row) {
    if (sample.header.empty()) {
      row.cells.resize(row.width());
      sample.headings = row.cells;
      std::ranges::transform(row.cells, std::back_inserter(sample.header), lower_case);
      return true;
    }
    ++rows_of_size[std::min(row.cells.size(), sample.header.size())];
    row.cells.resize(sample.header.size());
    std::ranges::move(row.cells, std::back_inserter(sample.cells));
    sample.row_numbers.push_back(line - 1 + row.number);
    return sample.rows() < most_sample_rows && sample.cells.size() < most_sample_cells;
  });
  const auto is_rarer = [](const auto& a, const auto& b) { return a.second < b.second; };
  header.usual_cells = rows_of_size.empty()
                           ? sample.header.size()
                           : std::max_element(rows_of_size.rbegin(), rows_of_size.rend(), is_rarer)->first;
  return header;
}

std::string_view after_first_line(std::string_view text, char line_end) {
  return text.substr(std::min(text.find(line_end), text.size() - 1) + 1);
}

bool is_header_with(std::string_view line, char separator, const Words& names) {
  bool is_header = false;
  each_csv_row(line, separator, [&](const CsvRow& row) {
    const auto is_there = [&row](const std::string& name) { return std::ranges::count(row.cells, name) > 0; };
    const auto is_number = [](const std::string& cell) {
      const std::optional<Quantity> quantity = read_quantity(cell, '.');
      return quantity && quantity->unit.empty();
    };
    is_header =
        !row.has_open_quote && std::ranges::all_of(names, is_there) && std::ranges::none_of(row.cells, is_number);
    return false;
  });
  return is_header;
}

}  // namespace

std::optional<CsvHeader> header_with(const TextStream& text, const Words& names) {
  std::string_view rest = text.start_lines();
  for (std::size_t number = 1; number <= most_preamble_lines && !rest.empty(); ++number) {
    const std::string line = lower_case(rest.substr(0, rest.find(text.line_end())));
    if (line.find(names[0]) != std::string::npos) {
      const std::size_t first = line.find_first_of(",;\t");
      const char separator = first == std::string::npos ? ',' : line[first];
      if (is_header_with(line, separator, names)) return sampled_header(rest, number, separator);
    }
    rest = after_first_line(rest, text.line_end());
  }
  return std::nullopt;
}

std::optional<CsvHeader> header_of_any_table(const TextStream& text) {
  // A file of two lines may lack the end of its only row.
  const bool is_whole = text.start().size() < longest_line_bytes;
  const CsvLayout layout = csv_layout(is_whole ? text.start() : text.start_lines());
  if (layout.header_row == 0) return std::nullopt;

  // A title may hold line breaks, within quotes.
  std::size_t line = layout.header_row;
  Words titles;
  each_csv_row(text.start(), layout.separator, [&](const CsvRow& row) {
    if (row.number >= layout.header_row) return false;
    titles.push_back(row.cells[0]);
    for (const std::string& cell : row.cells)
      line += static_cast<std::size_t>(std::ranges::count(cell, text.line_end()));
    return true;
  });
  std::string_view rest = is_whole ? text.start() : text.start_lines();
  for (std::size_t number = 1; number < line && !rest.empty(); ++number) rest = after_first_line(rest, text.line_end());
  CsvHeader header = sampled_header(rest, line, layout.separator);
  header.sample.titles = std::move(titles);
  return header;
}

}  // namespace lodbench::runner::record_files
