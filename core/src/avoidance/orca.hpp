// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, "Reciprocal n-body collision avoidance",
// 2011). The closing velocities that collide within the horizon form a cone with a rounded tip. The constraint is the
// cone's tangent nearest the present closing velocity, moved so that the agent makes its share of the correction.
#pragma once

#include "core/src/avoidance/constraint.hpp"

namespace lodbench::lod {

/// Below this, a vector has no direction.
inline constexpr float least_length_sq = 1e-24F;

/// As long as `offset`, at a right angle to it, on the side of `closing`. Dead ahead, both agents turn right.
inline Float2 sideways(Float2 offset, Float2 closing) {
  return cross(offset, closing) > 0 ? left_of(offset) : -1 * left_of(offset);
}

/// At a right angle to `direction` and to the right of it, unless it is vertical.
inline Float3 right_of(Float3 direction) {
  const bool is_vertical = dot(direction.xy(), direction.xy()) < 1e-4F * direction.z * direction.z;
  return is_vertical ? Float3{0, direction.z, -direction.y} : Float3{direction.y, -direction.x, 0};
}

inline Float3 sideways(Float3 offset, Float3 closing) {
  const float offset_sq = dot(offset, offset);
  Float3 side = cross(cross(offset, closing), offset);
  if (dot(side, side) <= 1e-12F * offset_sq * offset_sq * dot(closing, closing) + least_length_sq)
    side = right_of(offset);
  return std::sqrt(offset_sq / dot(side, side)) * side;
}

/// The way out, when the velocities give none.
template <typename Vector>
Vector straight_away(const Encounter<Vector>& other) {
  const float distance_sq = dot(other.offset, other.offset);
  return distance_sq > least_length_sq ? (-1 / std::sqrt(distance_sq)) * other.offset : Vector{other.hand, 0};
}

/// A pair that overlaps must be apart after one step. simd/orca_lanes.hpp follows this operation by operation.
template <typename Vector>
Constraint<Vector> orca_constraint(const Encounter<Vector>& other, Vector velocity, float per_horizon, float per_step) {
  const float distance_sq = dot(other.offset, other.offset);
  const float radius_sq = other.radius * other.radius;
  const bool overlaps = distance_sq <= radius_sq;
  const float per_time = overlaps ? per_step : per_horizon;
  const Vector from_tip = other.closing - per_time * other.offset;
  const float from_tip_sq = dot(from_tip, from_tip);
  const float ahead = dot(from_tip, other.offset);

  Vector normal;
  float correction = 0;
  if (overlaps || (ahead < 0 && ahead * ahead > radius_sq * from_tip_sq)) {
    const float from_tip_length = std::sqrt(from_tip_sq);
    normal = from_tip_sq > least_length_sq ? (1 / from_tip_length) * from_tip : straight_away(other);
    correction = other.radius * per_time - from_tip_length;
  } else {
    const float leg = std::sqrt(distance_sq - radius_sq);
    normal = (1 / distance_sq) * (leg * sideways(other.offset, other.closing) - other.radius * other.offset);
    correction = -dot(normal, other.closing);
  }
  return {normal, dot(normal, velocity) + other.share * correction};
}

}  // namespace lodbench::lod
