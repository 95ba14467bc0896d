#include "runners/formats/records/common/table_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "core/support/text/encoding.hpp"

namespace lodbench::runner::record_files {
namespace {

/// 2 GB of values.
constexpr std::size_t most_cells_kept = 250'000'000;

bool names_a_swap_chain(std::string_view name) {
  return name == "application" || name == "processid" || name == "swapchainaddress";
}

}  // namespace

TableBuilder::TableBuilder(const std::optional<std::set<std::string>>& wanted, const RowSelection& selection)
    : wanted_(wanted), selection_(selection), filter_(selection) {}

std::size_t TableBuilder::add_column(std::string_view name, CellKind kind) {
  if (columns_ == most_record_columns) {
    throw Fault("", fmt::format("it has more than {} columns, the most that is read; give each record a row, not a "
                                "column",
                                most_record_columns));
  }
  const std::size_t index = columns_++;
  const std::string heading = to_utf8(std::string(name));
  const std::string lower = lower_case(heading);
  if (lower.empty() || (frames_ && (lower == frame_time_column || lower == frame_clock_column))) return index;

  const bool is_condition = filter_.bind(lower, index);
  const bool is_frame_time = frames_ && std::ranges::count(frames_->parts, lower) > 0;
  if (!index_of_.emplace(lower, index).second) {
    const std::string twice = fmt::format("two columns are called \"{}\"", shortened(heading, 60));
    if (is_asked_for(lower) || is_condition || is_frame_time) throw Fault("", twice + "; rename one");
    if (!wanted_) add_note(twice + ", and only the first was read");
    return index;
  }
  names_.push_back(heading);

  const bool is_chain = frames_ && names_a_swap_chain(lower);
  if (is_chain) chains_.add_column(heading, index);
  const bool is_clock = frames_ && lower == frames_->clock && is_wanted(std::string(frame_clock_column));
  const bool is_kept = is_wanted(lower) || is_frame_time || is_clock;
  if (is_kept) {
    check_size(kept_.size() + 1, rows_seen_);
    kept_.push_back({index, lower, {heading, is_frame_time ? CellKind::numbers : kind, row_noun_, rows_kept_}});
  }
  if (is_kept || is_chain || is_condition) needed_.push_back(index);
  return index;
}

std::size_t TableBuilder::column_named(std::string_view name, CellKind kind) {
  if (const auto found = index_of_.find(name); found != index_of_.end()) return found->second;
  const auto found = index_of_.find(lower_case(name));
  const std::size_t index = found != index_of_.end() ? found->second : add_column(name, kind);
  index_of_.emplace(name, index);
  return index;
}

bool TableBuilder::needs(std::size_t index) const {
  return std::ranges::binary_search(needed_, index);
}

ColumnCells* TableBuilder::kept_cells(std::size_t index) {
  const auto found = std::ranges::lower_bound(kept_, index, {}, &Kept::index);
  return found != kept_.end() && found->index == index ? &found->cells : nullptr;
}

void TableBuilder::check_size(std::size_t columns, std::size_t number) const {
  if (rows_seen_ <= most_record_rows && rows_kept_ * columns <= most_cells_kept) return;
  throw Fault(fmt::format("{} {}", row_noun_, number),
              rows_seen_ > most_record_rows
                  ? fmt::format("it has more than {} rows, the most that is read; record less", most_record_rows)
                  : fmt::format("the columns in use have more than {} cells, the most that is kept; use fewer columns, "
                                "or record less",
                                most_cells_kept));
}

void TableBuilder::add_row(RowCells cells, std::size_t number) {
  ++rows_seen_;
  check_size(kept_.size(), number);
  if (!filter_.selects(cells)) return;
  chains_.count(cells);
  if (++rows_selected_ <= selection_.skip) return;
  ++rows_kept_;
  for (Kept& kept : kept_) kept.cells.add(cells[kept.index], number);
}

void TableBuilder::check_has_rows() const {
  if (rows_seen_ == 0) throw Fault("", "the table has no rows; check that the run recorded something");
  check_where();
  if (rows_selected_ == 0) throw filter_.why_none_is_selected();
  chains_.check_is_one(selection_);
  if (rows_kept_ > 0) return;
  throw Fault("", fmt::format("{} {} leaves none of its {}; skip fewer",
                              selection_.is_from_flags ? "--skip" : "\"skip\":", selection_.skip,
                              counted(rows_selected_, selection_.where.empty() ? "row" : "selected row")));
}

RecordsFile TableBuilder::finish() && {
  check_has_rows();
  RecordsFile file{.all_columns = std::move(names_), .notes = std::move(notes_)};
  std::vector<RecordColumn>& columns = file.table.columns;
  for (Kept& kept : kept_) columns.push_back(std::move(kept.cells).finish(is_asked_for(kept.name), file.notes));
  if (frames_) {
    add_frame_columns(file.table, *frames_, is_wanted(std::string(frame_clock_column)));
    file.all_columns.emplace_back(frame_time_column);
    file.all_columns.emplace_back(frame_clock_column);
  }
  std::erase_if(columns, [this](const RecordColumn& column) { return !is_wanted(lower_case(column.name)); });
  // A column without a name cannot be asked for, and only gives the table its length.
  if (columns.empty()) columns.push_back({"", std::vector(rows_kept_, std::numeric_limits<double>::quiet_NaN())});
  return file;
}

}  // namespace lodbench::runner::record_files
