// Moving over the polygons, from one to its neighbour. Everything here is seen from above.
#pragma once

#include <algorithm>
#include <array>

#include "lodbench/navmesh.hpp"

namespace lodbench::navigation {

/// A mesh with its doors as they stand.
struct Surface {
  const NavMesh& mesh;
  const DoorStates& doors;

  [[nodiscard]] const Side& side(std::uint32_t index) const { return mesh.sides()[index]; }
  /// The polygon that a portal leads out of.
  [[nodiscard]] std::uint32_t owner_of(const Side& portal) const { return side(portal.twin).neighbor; }
  [[nodiscard]] bool enters_closed_door(const Side& portal) const {
    const std::uint32_t door = mesh.polygons()[portal.neighbor].door;
    return doors.is_closed(door) && door != mesh.polygons()[owner_of(portal)].door;
  }
  [[nodiscard]] bool is_passable(const Side& side) const { return !side.is_wall() && !enters_closed_door(side); }
};

/// The portals that a move passed, in order.
struct Trail {
  static constexpr std::uint32_t capacity = 64;

  std::array<std::uint32_t, capacity> portals;
  std::uint32_t count = 0;
};

inline Float2 nearest_on(const Side& side, Float2 point) {
  const Float2 along = side.to.xy() - side.from.xy();
  const float reach = dot(point - side.from.xy(), along);
  if (reach <= 0) return side.from.xy();
  if (reach >= dot(along, along)) return side.to.xy();
  return side.from.xy() + (reach / dot(along, along)) * along;
}

inline float squared(Float2 way) {
  return dot(way, way);
}

/// The point of a polygon that is nearest to `point`.
Float2 nearest_in(std::span<const Side> sides, Float2 point);

/// As NavMesh::slide. The result is exactly at `target` unless something was in the way.
Place slide_over(const Surface& surface, const Place& from, Float2 target, Trail& trail);

/// The portal by which a line leaves a polygon, or `none` if it meets a wall or a closed door there.
std::uint32_t exit_of(const Surface& surface, std::uint32_t polygon, Float2 origin, Float2 way);

}  // namespace lodbench::navigation
