// Which moving objects are in which cells, so that only those in visible cells need looking at.
// The cells lie on the ground. Lengths are in metres, and times in seconds.
//
// Threads: any number may call an object's const functions at once. Any other call needs the object to itself.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "lodbench/vectors.hpp"

namespace lodbench::lod {

/// A rectangle of cells, with both ends included. By default it is empty.
struct CellRange {
  std::int16_t first_column = 0;
  std::int16_t last_column = -1;
  std::int16_t first_row = 0;
  std::int16_t last_row = -1;

  friend bool operator==(CellRange, CellRange) = default;
};

/// Square cells, with columns along x and rows along y. Those on the border reach outwards without end, so every point
/// is in a cell.
struct CellLayout {
  /// The corner of the first cell with the least x and y.
  Float2 origin;
  /// The side of a cell. It is above 0.
  float cell_size = 1;
  /// At least 1 of each.
  std::int16_t columns = 1;
  std::int16_t rows = 1;

  /// The cells that a square touches. `half_extent` is half of its side, and 0 for a point. All numbers are finite.
  [[nodiscard]] CellRange under(Float2 center, float half_extent) const {
    const auto index = [per_size = 1 / cell_size](float offset, std::int16_t count) {
      return static_cast<std::int16_t>(std::min(std::max(offset * per_size, 0.0F), static_cast<float>(count - 1)));
    };
    const Float2 offset = center - origin;
    return {index(offset.x - half_extent, columns), index(offset.x + half_extent, columns),
            index(offset.y - half_extent, rows), index(offset.y + half_extent, rows)};
  }
};

/// Lists the objects of each cell. The caller says where each object is, with `assign`.
class CellGrid {
 public:
  /// The objects are numbered from 0 to `objects` - 1, and start in no cell.
  CellGrid(const CellLayout& layout, std::uint32_t objects);

  [[nodiscard]] const CellLayout& layout() const { return layout_; }
  /// The objects of one cell of the layout, in no set order. The list is valid until the next `assign`.
  [[nodiscard]] std::span<const std::uint32_t> objects_in(int column, int row) const {
    assert(column >= 0 && column < layout_.columns && row >= 0 && row < layout_.rows);
    return cells_[index_of(column, row)];
  }

  /// Calls `visit(object)` for the objects of each cell that a square touches. An object in several of those cells is
  /// visited once for each. `visit` must not change the grid.
  template <typename Visit>
  void each_object_under(Float2 center, float half_extent, const Visit& visit) const {
    const CellRange cells = layout_.under(center, half_extent);
    for (int row = cells.first_row; row <= cells.last_row; ++row) {
      for (int column = cells.first_column; column <= cells.last_column; ++column) {
        for (const std::uint32_t object : objects_in(column, row)) visit(object);
      }
    }
  }

  /// Puts the object in these cells of the layout, and in no others. An empty range takes it out of the grid. Returns
  /// whether its cells changed.
  bool assign(std::uint32_t object, CellRange cells) {
    assert(object < ranges_.size());
    if (cells == ranges_[object]) return false;
    move(object, cells);
    return true;
  }

  /// For tests and debugging: whether each object is listed once in each of its cells, and nowhere else.
  [[nodiscard]] bool validate() const;

 private:
  [[nodiscard]] std::size_t index_of(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(layout_.columns) + static_cast<std::size_t>(column);
  }
  void move(std::uint32_t object, CellRange cells);

  CellLayout layout_;
  std::vector<CellRange> ranges_;
  std::vector<std::vector<std::uint32_t>> cells_;
};

/// An object as it is now. The square covers it, and its sides run along the axes.
struct MovingSquare {
  Float2 center;
  /// Half of the side.
  float half_extent = 0;
  /// In metres a second.
  Float2 velocity;
  /// The most by which its speed along either axis will change, in m/s². While the caller keeps this promise, the
  /// object is never missing from a cell that it touches.
  float max_acceleration = 0;
};

/// Keeps a grid right by events (Chenney, "Simulation Level-Of-Detail", 2001). An object is looked at only when it
/// could first be touching a new cell, or is expected to have left one. It may linger in a cell that it has left.
///
///     for (const std::uint32_t object : tracker.begin_frame()) tracker.update(object, square_of(object));
class CellTracker {
 public:
  /// The objects are numbered from 0 to `objects` - 1. Every frame lasts `frame_s`, which is above 0, and there can be
  /// 2^31 of them.
  CellTracker(const CellLayout& layout, std::uint32_t objects, float frame_s);
  CellTracker(CellTracker&& other) noexcept;
  CellTracker& operator=(CellTracker&& other) noexcept;
  ~CellTracker();

  /// Moves on by a frame, and returns the objects to `update` before the grid is read. The list is valid until the next
  /// `begin_frame`. An object that is not updated is returned again.
  std::span<const std::uint32_t> begin_frame();
  /// Files the object, and plans when to look at it next. This is also how to add an object, and how to report a jump
  /// or a broken promise. Returns whether its cells changed.
  bool update(std::uint32_t object, const MovingSquare& now);
  /// Takes the object out of the grid. Later frames do not return it, until it is updated again.
  void remove(std::uint32_t object);

  /// The tracker owns the grid.
  [[nodiscard]] const CellGrid& grid() const;

  /// For tests and debugging: whether the grid and the queue of events are sound, and no object has been lost.
  [[nodiscard]] bool validate() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lodbench::lod
