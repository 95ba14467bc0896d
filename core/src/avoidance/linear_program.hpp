// The velocity nearest a preferred one that meets linear constraints and a speed limit.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/src/avoidance/constraint.hpp"

namespace lodbench::lod {

template <typename Vector>
struct Choice {
  Vector velocity;
  /// If not, the velocity meets the hard constraints and the limit, and makes the worst other violation least.
  bool is_feasible;
};

/// The first `hard` constraints all allow standing still. For Float2 and Float3.
template <typename Vector>
Choice<Vector> choose_velocity(std::span<const Constraint<Vector>> constraints, std::size_t hard, Vector preferred,
                               float max_speed, std::vector<Constraint<Vector>>& scratch);

template <typename Vector>
Vector limited(Vector velocity, float max_speed) {
  const float speed_sq = dot(velocity, velocity);
  return speed_sq > max_speed * max_speed ? (max_speed / std::sqrt(speed_sq)) * velocity : velocity;
}

}  // namespace lodbench::lod
