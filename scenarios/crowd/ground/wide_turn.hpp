// The shortest ways round a corner all pass through one point, at which a crowd would queue however much room there is.
// So a person who is held up before a corner in the open walks round the queue, and passes the corner farther out.
#pragma once

#include <optional>

#include "lodbench/waypoints.hpp"

namespace lodbench::crowd {

struct WideTurn {
  /// What to head for, in place of the corner's waypoint.
  lod::Float2 point;
  /// Of length 1, the way on at that point.
  lod::Float2 onwards;

  /// Whether an agent at this position has rounded the corner, or has been pushed out of sight of `point`.
  [[nodiscard]] bool is_over(const lod::ObstacleMap& obstacles, lod::Float2 position, float radius) const;
};

/// A turn round the route's next waypoint, or nothing if that is in a door or another narrow place. `share` is from 0,
/// at the corner, to 1, as far out as the agent now is from it or as there is room.
std::optional<WideTurn> plan_wide_turn(const lod::ObstacleMap& obstacles, lod::Float2 position, float radius,
                                       const lod::Route& route, float share);

}  // namespace lodbench::crowd
