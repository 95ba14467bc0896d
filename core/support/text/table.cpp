#include "core/support/text/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <iterator>
#include <map>
#include <set>

#include "core/support/text/csv_rows.hpp"
#include "core/support/text/quantity.hpp"

namespace lodbench {
namespace {

constexpr std::size_t rows_sampled = 200;
constexpr std::size_t most_columns = 10'000;

/// A heading such as "95th" or "50%" reads as a quantity too, so those count only in a row that has nothing else.
bool has_numbers(const CsvRow& row) {
  const auto is_bare = [](const std::string& cell) {
    return looks_numeric(cell) && (std::isdigit(static_cast<unsigned char>(cell.back())) != 0 ||
                                   std::isalpha(static_cast<unsigned char>(cell[0])) != 0);
  };
  return std::ranges::any_of(row.cells, is_bare) ||
         std::ranges::all_of(row.cells, [](const std::string& cell) { return cell.empty() || looks_numeric(cell); });
}

bool has_quantities(const CsvRow& row) {
  return std::ranges::any_of(row.cells, looks_numeric);
}

/// Unlike a title such as "Exported,2026".
bool is_mostly_numbers(const CsvRow& row) {
  return 2 * std::ranges::count_if(row.cells, looks_numeric) >
         std::ranges::count_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
}

struct Layout {
  char separator = ',';
  /// The most common number of cells in a row of data.
  std::size_t columns = 0;
  /// The header's row number; 0 if data comes before any row that could be one.
  std::size_t header = 0;
  bool has_rows = false;
  /// Whether any cell is a quantity.
  bool has_data = false;
  /// By the number of each row that has several cells, whether any is a quantity.
  std::map<std::size_t, bool> split_rows;

  [[nodiscard]] bool is_table() const { return columns >= 2 && header != 0 && has_rows; }
};

Layout layout_of_width(const std::vector<CsvRow>& rows, char separator, std::size_t width, std::size_t columns) {
  Layout layout{separator, columns};
  std::size_t header_width = 0;
  for (const CsvRow& row : rows) {
    if (row.width() < width) continue;
    // A later row of words takes over as the header if it is wider, or if a gap sets it apart from a title. Otherwise
    // it is data, and its cells will be reported.
    const bool stands_apart = row.width() > header_width || row.number > layout.header + 1;
    const bool may_be_data = has_quantities(row) || std::ranges::any_of(row.cells, looks_missing);
    if (has_numbers(row) || (layout.header != 0 && (may_be_data || !stands_apart))) break;
    layout.header = row.number;
    header_width = row.width();
  }
  layout.has_rows = rows.back().number > layout.header;
  return layout;
}

Layout layout_with(std::string_view text, char separator) {
  std::vector<CsvRow> rows;
  each_csv_row(text, separator, [&rows](const CsvRow& row) {
    if (!row.is_comment) rows.push_back(row);
    return rows.size() < rows_sampled;
  });
  const bool has_data = std::ranges::any_of(rows, has_quantities);
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> shapes;
  for (const CsvRow& row : rows) {
    if (has_quantities(row) || !has_data) ++shapes[{row.width(), row.cells.size()}];
  }
  if (shapes.empty()) return {separator};
  // Of shapes that are equally common the widest is taken, unless no header is that wide.
  const auto is_rarer = [](const auto& a, const auto& b) { return a.second < b.second; };
  const auto [width, columns] = std::max_element(shapes.rbegin(), shapes.rend(), is_rarer)->first;
  const auto [least_width, least_columns] = std::max_element(shapes.begin(), shapes.end(), is_rarer)->first;
  const Layout widest = layout_of_width(rows, separator, width, columns);
  Layout layout = widest.header != 0 ? widest : layout_of_width(rows, separator, least_width, least_columns);
  layout.has_data = has_data;
  for (const CsvRow& row : rows) {
    if (row.cells.size() >= 2) layout.split_rows[row.number] = has_quantities(row);
  }
  return layout;
}

/// Whether the separator of `rival` only stands within the cells of `table`, as the semicolon does in
/// "7,walk;bike,2.5". Splitting there leaves no header or no rows, finds no numbers, or takes a row of data for the
/// header.
bool is_within_cells(const Layout& rival, const Layout& table) {
  if (!table.is_table()) return false;
  if (!rival.is_table() || (table.has_data && !rival.has_data)) return true;
  const auto header = table.split_rows.find(rival.header);
  return rival.header > table.header && header != table.split_rows.end() && (header->second || !rival.has_data);
}

/// Commas come last, since in a table with any other separator they may be decimal marks.
Layout find_layout(std::string_view text) {
  const std::array layouts{layout_with(text, '\t'), layout_with(text, ';'), layout_with(text, '|'),
                           layout_with(text, ',')};
  const Layout& commas = layouts.back();
  for (const auto* layout = layouts.data(); layout != &commas; ++layout) {
    const auto holds_it = [layout](const Layout& other) { return is_within_cells(*layout, other); };
    if (layout->columns >= 2 && std::none_of(layout + 1, &commas + 1, holds_it)) return *layout;
  }
  const Layout single = layout_with(text, '\0');
  return commas.columns >= 2 && (commas.header != 0 || single.header == 0) ? commas : single;
}

void read_header(CsvTable& table, const CsvRow& row, Problems& problems) {
  std::set<std::string> seen;
  for (std::size_t column = 0; column < std::min(row.width(), most_columns); ++column) {
    const std::string& name = table.header.emplace_back(lower_case(table.headings.emplace_back(row.cells[column])));
    if (!name.empty() && !seen.insert(name).second) {
      problems.add({table.file, fmt::format("row {}", row.number),
                    fmt::format("two columns are called \"{}\"; rename one", shortened(name, 60))});
    }
  }
  if (row.width() > most_columns)
    problems.add(
        {table.file, "", fmt::format("it has more than {} columns; give each run a row, not a column", most_columns)});
}

}  // namespace

std::optional<std::size_t> CsvTable::column(std::string_view name) const {
  const auto found = std::ranges::find(header, name);
  return found == header.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - header.begin()));
}

std::string CsvTable::place(std::size_t row, std::size_t column) const {
  return fmt::format("row {}, column \"{}\"", row_numbers[row], shortened(header[column], 60));
}

CsvLayout csv_layout(std::string_view text) {
  const Layout layout = find_layout(text);
  return {layout.separator, layout.header};
}

std::optional<CsvTable> read_table(std::string_view text, const std::string& file, Problems& problems) {
  const std::size_t earlier = problems.reports();
  if (text.ends_with('\x1a')) text.remove_suffix(1);  // The end-of-file mark of DOS.
  if (text.find('\0') != std::string_view::npos) {
    problems.add({file, "", "it holds binary data; save it as CSV"});
    return std::nullopt;
  }
  const Layout layout = find_layout(text);
  if (layout.header == 0) {
    problems.add({file, "", "there is no header above the data; start with a row that names every column in words"});
    return std::nullopt;
  }

  CsvTable table{.file = file, .separator = layout.separator};
  each_csv_row(text, layout.separator, [&](CsvRow& row) {
    for (std::string& cell : row.cells) {
      if (cell.starts_with('\'') && looks_like_formula(cell)) cell.erase(0, 1);
    }
    const auto complain = [&](std::string message) {
      problems.add({file, fmt::format("row {}", row.number), std::move(message)});
    };
    if (row.has_open_quote) {
      complain("a quote opens here and never closes; close it");
    } else if (row.number < layout.header && !row.is_comment && is_mostly_numbers(row)) {
      complain(
          fmt::format("this is data, but the header seems to be row {}; keep one table, with one header, in a file",
                      layout.header));
    } else if (row.number < layout.header) {
      table.titles.push_back(row.cells[0]);
    } else if (row.number == layout.header) {
      read_header(table, row, problems);
    } else if (row.width() > table.header.size()) {
      complain(
          fmt::format("it has {} cells, but the header has {}; name every column, and quote or avoid decimal commas",
                      row.width(), table.header.size()));
    } else {
      row.cells.resize(table.header.size());
      std::ranges::move(row.cells, std::back_inserter(table.cells));
      table.row_numbers.push_back(row.number);
    }
    return true;
  });
  if (problems.reports() != earlier) return std::nullopt;
  return table;
}

}  // namespace lodbench
