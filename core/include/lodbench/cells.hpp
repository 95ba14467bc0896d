// Which moving objects are in which cells, so that only those in visible cells need looking at.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "lodbench/vectors.hpp"

namespace lodbench::lod {

/// Columns and rows, with both ends included.
struct CellRange {
  std::int16_t first_column = 0;
  std::int16_t last_column = -1;
  std::int16_t first_row = 0;
  std::int16_t last_row = -1;

  friend bool operator==(CellRange, CellRange) = default;
};

/// Square cells. Those on the border reach outwards without end.
struct CellLayout {
  Float2 origin;
  float cell_size = 1;
  std::int16_t columns = 1;
  std::int16_t rows = 1;

  /// The cells that a square touches. Its numbers are finite.
  [[nodiscard]] CellRange under(Float2 center, float half_extent) const {
    const auto index = [per_size = 1 / cell_size](float offset, std::int16_t count) {
      return static_cast<std::int16_t>(std::min(std::max(offset * per_size, 0.0F), static_cast<float>(count - 1)));
    };
    const Float2 offset = center - origin;
    return {index(offset.x - half_extent, columns), index(offset.x + half_extent, columns),
            index(offset.y - half_extent, rows), index(offset.y + half_extent, rows)};
  }
};

/// The objects of each cell. Objects are numbered from 0, and start in no cell.
class CellGrid {
 public:
  CellGrid(const CellLayout& layout, std::uint32_t objects);

  [[nodiscard]] const CellLayout& layout() const { return layout_; }
  [[nodiscard]] std::span<const std::uint32_t> objects_in(int column, int row) const {
    return cells_[index_of(column, row)];
  }

  /// Visits the objects of each cell that a square touches.
  template <typename Visit>
  void each_object_under(Float2 center, float half_extent, const Visit& visit) const {
    const CellRange cells = layout_.under(center, half_extent);
    for (int row = cells.first_row; row <= cells.last_row; ++row) {
      for (int column = cells.first_column; column <= cells.last_column; ++column) {
        for (const std::uint32_t object : objects_in(column, row)) visit(object);
      }
    }
  }

  /// An empty range takes the object out. Returns whether its cells changed.
  bool assign(std::uint32_t object, CellRange cells) {
    if (cells == ranges_[object]) return false;
    move(object, cells);
    return true;
  }

 private:
  [[nodiscard]] std::size_t index_of(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(layout_.columns) + static_cast<std::size_t>(column);
  }
  void move(std::uint32_t object, CellRange cells);

  CellLayout layout_;
  std::vector<CellRange> ranges_;
  std::vector<std::vector<std::uint32_t>> cells_;
};

struct MovingSquare {
  Float2 center;
  float half_extent = 0;
  Float2 velocity;
  /// A promise, for each axis. With it kept, no object is ever missing from a cell that it touches.
  float max_acceleration = 0;
};

/// Keeps a grid right by events (Chenney, "Simulation Level-Of-Detail", 2001). An object is looked at only when it
/// could first be touching a new cell, or is expected to have left one. It may linger in a cell that it has left.
class CellTracker {
 public:
  /// There can be 2^31 frames, all of this length.
  CellTracker(const CellLayout& layout, std::uint32_t objects, float frame_s);
  CellTracker(CellTracker&& other) noexcept;
  CellTracker& operator=(CellTracker&& other) noexcept;
  ~CellTracker();

  /// Returns the objects to `update` before the grid is read. One that is not updated is returned again.
  std::span<const std::uint32_t> begin_frame();
  /// Also adds an object, and is how to report a jump or a broken promise. Returns whether its cells changed; if they
  /// did not, the event came early and has been predicted anew.
  bool update(std::uint32_t object, const MovingSquare& now);
  void remove(std::uint32_t object);

  [[nodiscard]] const CellGrid& grid() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lodbench::lod
