// What avoidance asks of a velocity.
#pragma once

#include "lodbench/vectors.hpp"

namespace lodbench::lod {

/// The velocities v with dot(normal, v) >= offset. The normal has length 1.
template <typename Vector>
struct Constraint {
  Vector normal;
  float offset;

  [[nodiscard]] float violation(Vector velocity) const { return offset - dot(normal, velocity); }
};

using HalfPlane = Constraint<Float2>;
using HalfSpace = Constraint<Float3>;

/// In m/s. A smaller violation is rounding.
inline constexpr float speed_tolerance = 1e-6F;
/// The sine of an angle below which two constraints are parallel.
inline constexpr float parallel_tolerance = 1e-5F;

/// A neighbour, as an agent sees it.
template <typename Vector>
struct Encounter {
  /// Where the neighbour is, from the agent.
  Vector offset;
  /// The agent's velocity less the neighbour's.
  Vector closing;
  /// Both radii.
  float radius;
  /// The agent's share of the correction.
  float share;
  /// 1 for one of the two and -1 for the other, to part agents that are alike in every way.
  float hand;
};

}  // namespace lodbench::lod
