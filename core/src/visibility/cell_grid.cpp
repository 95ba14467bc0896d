#include "lodbench/cells.hpp"

namespace lodbench::lod {
namespace {

/// Visits the cells of `range` that are not in `except`.
template <typename Visit>
void each_cell(CellRange range, CellRange except, const Visit& visit) {
  for (int row = range.first_row; row <= range.last_row; ++row) {
    for (int column = range.first_column; column <= range.last_column; ++column) {
      if (row < except.first_row || row > except.last_row || column < except.first_column ||
          column > except.last_column)
        visit(column, row);
    }
  }
}

}  // namespace

CellGrid::CellGrid(const CellLayout& layout, std::uint32_t objects)
    : layout_(layout), ranges_(objects), cells_(index_of(0, layout.rows)) {
  assert(layout.columns > 0 && layout.rows > 0);
  assert(layout.cell_size > 0 && is_finite(layout.origin));
}

void CellGrid::move(std::uint32_t object, CellRange cells) {
  assert(cells.first_column >= 0 && cells.last_column < layout_.columns);
  assert(cells.first_row >= 0 && cells.last_row < layout_.rows);
  each_cell(ranges_[object], cells, [&](int column, int row) {
    std::vector<std::uint32_t>& members = cells_[index_of(column, row)];
    const auto listed = std::ranges::find(members, object);
    assert(listed != members.end());
    *listed = members.back();
    members.pop_back();
  });
  each_cell(cells, ranges_[object], [&](int column, int row) { cells_[index_of(column, row)].push_back(object); });
  ranges_[object] = cells;
}

bool CellGrid::validate() const {
  std::size_t listings = 0;
  for (const std::vector<std::uint32_t>& members : cells_) listings += members.size();
  bool is_sound = true;
  for (std::uint32_t object = 0; object < ranges_.size(); ++object) {
    each_cell(ranges_[object], {}, [&](int column, int row) {
      is_sound = is_sound && std::ranges::count(objects_in(column, row), object) == 1;
      --listings;
    });
  }
  return is_sound && listings == 0;
}

}  // namespace lodbench::lod
