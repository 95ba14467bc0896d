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
    : layout_(layout), ranges_(objects), cells_(index_of(0, layout.rows)) {}

void CellGrid::move(std::uint32_t object, CellRange cells) {
  each_cell(ranges_[object], cells, [&](int column, int row) {
    std::vector<std::uint32_t>& members = cells_[index_of(column, row)];
    *std::ranges::find(members, object) = members.back();
    members.pop_back();
  });
  each_cell(cells, ranges_[object], [&](int column, int row) { cells_[index_of(column, row)].push_back(object); });
  ranges_[object] = cells;
}

}  // namespace lodbench::lod
