// Applies `where` to rows as they come, and remembers enough to say why it selected none.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runners/formats/records/common/fault.hpp"
#include "runners/formats/records/read_records.hpp"

namespace lodbench::runner::record_files {

/// A row's trimmed cells, by column.
using RowCells = std::span<const std::string_view>;

/// The conditions as the user would write them: `--where A=b`, or `"where": {"A": "b"}` in a config.
std::string where_text(const std::vector<std::pair<std::string, std::string>>& where, bool is_from_flags);

class RowFilter {
 public:
  explicit RowFilter(const RowSelection& selection);

  /// Tells it where a column is. True if a condition is on that column. `name` is in lower case.
  bool bind(std::string_view name, std::size_t index);

  /// A column that is not bound yet counts as an empty cell.
  bool selects(RowCells cells);

  /// Throws a Fault if a condition's column was never bound. `names` are those that the file has.
  void check_columns(const Words& names) const;
  [[nodiscard]] Fault why_none_is_selected() const;

 private:
  struct Condition {
    std::string column;
    std::string value;
    std::optional<std::size_t> index;
    /// Cells repeat, so the last answer is kept.
    std::string last_cell;
    bool last_answer = false;
    bool was_met = false;
    /// The first few different cells.
    std::set<std::string> cells;
  };

  std::vector<Condition> conditions_;
  const RowSelection& selection_;
};

}  // namespace lodbench::runner::record_files
