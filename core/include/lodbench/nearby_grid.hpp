// A grid for a world so large that filing every moving object in every frame would take too long.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "lodbench/cells.hpp"
#include "lodbench/update_rate.hpp"

namespace lodbench::lod {

/// Keeps the objects that are within range of a viewer in the right cell, and takes the others out of the grid. One
/// that is far away is not asked for its position until it could have come into range. So a frame's work follows the
/// objects in range, plus a part that grows with the square root of the population.
///
///     for (const std::uint32_t object : nearby.begin_frame(viewers, frame_s))
///       nearby.update(object, position_of(object));
///     const auto sightings = lookout.look(viewers, nearby.grid(), positions);
class NearbyGrid {
 public:
  /// `max_speed` is a promise, in metres a second on the ground. With it kept, no object in range is ever missing.
  /// Objects are numbered from 0, and are added by their first `update`.
  NearbyGrid(const CellLayout& layout, std::uint32_t objects, float max_speed);
  NearbyGrid(NearbyGrid&& other) noexcept;
  NearbyGrid& operator=(NearbyGrid&& other) noexcept;
  ~NearbyGrid();

  /// Returns the objects to `update` before the grid is read. They last until the next call, and one that is not
  /// updated is returned again. Viewers may come, go, jump and change their range: a frame in which one does returns
  /// all the objects that this could concern.
  std::span<const std::uint32_t> begin_frame(std::span<const Viewer> viewers, float elapsed_s);
  /// Also adds an object, and is how to report a jump. The position is finite.
  void update(std::uint32_t object, Float2 position);
  void remove(std::uint32_t object);

  [[nodiscard]] const CellGrid& grid() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lodbench::lod
