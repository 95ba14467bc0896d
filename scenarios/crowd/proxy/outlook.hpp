// What can be walked to in a straight line from one point of a navigation mesh.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "lodbench/navmesh.hpp"

namespace lodbench::crowd {

/// Doors count as open. It keeps its scratch space, so each thread needs its own.
class Outlook {
 public:
  /// A wedge of directions in which a straight walk gets into one polygon.
  struct Window {
    /// From the eye, and less than half a turn apart. Both are 0 for the eye's own polygon.
    lod::Float2 right;
    lod::Float2 left;
    std::uint32_t polygon = 0;
    /// The side by which the walk enters the polygon, and the window before. Both are `none` for the eye's own.
    std::uint32_t portal = navigation::none;
    std::uint32_t previous = navigation::none;

    [[nodiscard]] bool holds(lod::Float2 way) const { return std::min(cross(right, way), cross(way, left)) >= 0; }
  };

  /// Replaces the windows. Returns false if there would be too many to be worth listing.
  bool look_from(const navigation::NavMesh& mesh, const navigation::Place& place);

  /// The place that was given, moved a hair off its polygon's rim.
  [[nodiscard]] lod::Float2 eye() const { return eye_; }
  [[nodiscard]] std::span<const Window> windows() const { return std::span(windows_).first(count_); }
  /// The number of the window through which the place is seen.
  [[nodiscard]] std::optional<std::uint32_t> window_on(const navigation::Place& place) const;
  /// For the walk between two points, from by the eye to one in this window: appends the points between them that it
  /// takes to follow the floor's rises and falls. Returns the `door_bit` of each door that it passes.
  std::uint64_t add_walk(const navigation::NavMesh& mesh, std::uint32_t window, lod::Float3 from, lod::Float3 to,
                         std::vector<lod::Float3>& points) const;

 private:
  lod::Float2 eye_;
  /// Only the first `count_` are in use.
  std::vector<Window> windows_;
  std::uint32_t count_ = 0;
};

}  // namespace lodbench::crowd
