#include "runners/report/columns.hpp"

#include <algorithm>

#include "core/support/text/encoding.hpp"

namespace lodbench::runner {

Words aligned(const std::vector<Words>& rows) {
  Words lines(rows.size());
  for (std::size_t column = 0; !rows.empty() && column < rows[0].size(); ++column) {
    if (rows.size() > 1 &&
        std::all_of(rows.begin() + 1, rows.end(), [column](const Words& row) { return row[column].empty(); }))
      continue;
    std::size_t width = 0;
    for (const Words& row : rows) width = std::max(width, display_width(printable(row[column])));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::string cell = printable(rows[i][column]);
      lines[i].append(cell).append(width - display_width(cell) + 2, ' ');
    }
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return lines;
}

Words wrapped(std::string_view text, std::size_t width) {
  Words lines;
  if (text.empty()) return lines;
  for (const std::string& word : split(text, ' ')) {
    if (lines.empty() || display_width(lines.back()) + 1 + display_width(word) > width) {
      lines.push_back(word);
    } else {
      lines.back() += " " + word;
    }
  }
  return lines;
}

}  // namespace lodbench::runner
