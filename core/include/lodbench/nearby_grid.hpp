// A grid for a world so large that filing every moving object in every frame would take too long.
//
// Threads: any number may call the const functions at once. Any other call needs the grid to itself.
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
  /// The objects are numbered from 0 to `objects` - 1, and each is added by its first `update`. `max_speed` is the
  /// fastest that any will move, in metres a second on the ground. While the caller keeps that promise, no object in
  /// range is ever missing.
  NearbyGrid(const CellLayout& layout, std::uint32_t objects, float max_speed);
  NearbyGrid(NearbyGrid&& other) noexcept;
  NearbyGrid& operator=(NearbyGrid&& other) noexcept;
  ~NearbyGrid();

  /// Moves on by `elapsed_s` seconds, and returns the objects to `update` before the grid is read. The list is valid
  /// until the next `begin_frame`. An object that is not updated is returned again. Viewers may come, go, jump and
  /// change their range: a frame in which one does returns all the objects that this could concern.
  std::span<const std::uint32_t> begin_frame(std::span<const Viewer> viewers, float elapsed_s);
  /// Says where the object is, in metres. This is also how to add an object, and how to report a jump. The position is
  /// finite.
  void update(std::uint32_t object, Float2 position);
  /// Takes the object out of the grid. Later frames do not return it, until it is updated again.
  void remove(std::uint32_t object);

  /// It has each object that is in range in one cell, and a few that are just out of range. This object owns it.
  [[nodiscard]] const CellGrid& grid() const;

  /// For tests and debugging: whether the grid, the queue of events and the list of those due agree.
  [[nodiscard]] bool validate() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lodbench::lod
