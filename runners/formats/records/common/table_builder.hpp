// Gathers the rows that a format's reader finds into a table. It keeps only the wanted columns of the selected rows.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runners/formats/records/common/column_cells.hpp"
#include "runners/formats/records/common/frame_columns.hpp"
#include "runners/formats/records/common/row_filter.hpp"
#include "runners/formats/records/common/swap_chains.hpp"
#include "runners/formats/records/read_records.hpp"

namespace lodbench::runner::record_files {

/// Each method throws a Fault for what is wrong with the file, or past a limit.
class TableBuilder {
 public:
  TableBuilder(const std::optional<std::set<std::string>>& wanted, const RowSelection& selection);

  /// What the `number` of `add_row` counts: "row" unless this is called. Call it before adding a column.
  void set_row_noun(std::string_view noun) { row_noun_ = noun; }
  /// Makes it a capture. Call it before adding a column.
  void set_frames(FrameSource frames) { frames_ = std::move(frames); }
  void add_note(std::string note) { notes_.push_back(std::move(note)); }
  [[nodiscard]] const RowSelection& selection() const { return selection_; }

  /// Returns its index in a row. It may come after some rows, which then lack it.
  std::size_t add_column(std::string_view name, CellKind kind = CellKind::any);
  /// As `add_column`, unless there is one of this name in any letter case.
  std::size_t column_named(std::string_view name, CellKind kind = CellKind::any);
  [[nodiscard]] std::size_t columns() const { return columns_; }
  /// For a format that names its columns at the start: refuses a `where` on any other without reading on.
  void check_where() const { filter_.check_columns(names_); }

  /// The indices of the columns whose cells `add_row` looks at, rising. A reader may leave the others empty.
  [[nodiscard]] const std::vector<std::size_t>& needed() const { return needed_; }
  [[nodiscard]] bool needs(std::size_t index) const;
  /// Null if the values of that column are not kept.
  ColumnCells* kept_cells(std::size_t index);

  /// `cells` has one for each column so far. `number` is the row's place in the file.
  void add_row(RowCells cells, std::size_t number);

  /// All but the kind and the format.
  RecordsFile finish() &&;

 private:
  struct Kept {
    std::size_t index;
    std::string name;
    ColumnCells cells;
  };

  [[nodiscard]] bool is_asked_for(const std::string& name) const { return wanted_ && wanted_->contains(name); }
  [[nodiscard]] bool is_wanted(const std::string& name) const { return !wanted_ || wanted_->contains(name); }
  void check_has_rows() const;
  void check_size(std::size_t columns, std::size_t number) const;

  const std::optional<std::set<std::string>>& wanted_;
  const RowSelection& selection_;
  std::string_view row_noun_ = "row";
  std::optional<FrameSource> frames_;
  RowFilter filter_;
  SwapChains chains_;
  Words notes_;

  std::size_t columns_ = 0;
  Words names_;
  /// By name in lower case, and also as a reader has spelled it.
  TextIndex index_of_;
  std::vector<std::size_t> needed_;
  std::vector<Kept> kept_;

  std::size_t rows_seen_ = 0;
  std::size_t rows_selected_ = 0;
  std::size_t rows_kept_ = 0;
};

}  // namespace lodbench::runner::record_files
