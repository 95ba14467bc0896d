// Seidel's incremental method ("Small-dimensional linear programming and convex hulls made easy", 1991): when a
// constraint excludes the best velocity so far, the new best lies on its boundary, which has one dimension less.
// simd/program_lanes.hpp follows this operation by operation.
#include "core/src/avoidance/linear_program.hpp"

#include <algorithm>
#include <optional>

namespace lodbench::lod {
namespace {

template <typename Vector>
using Constraints = std::span<const Constraint<Vector>>;

/// To be nearest `aim`, or else farthest along it.
template <typename Vector>
struct Objective {
  Vector aim;
  bool is_direction;
  float max_speed;
};

/// The best velocity on a line. `base` is the line's point nearest zero, and `room_sq` what the limit leaves of it.
template <typename Vector>
std::optional<Vector> best_on_line(Vector base, Vector direction, float room_sq, Constraints<Vector> constraints,
                                   const Objective<Vector>& objective) {
  if (room_sq < 0) return {};
  float high = std::sqrt(room_sq);
  float low = -high;
  for (const Constraint<Vector>& constraint : constraints) {
    const float slope = dot(constraint.normal, direction);
    const float lack = constraint.violation(base);
    if (slope > parallel_tolerance) {
      low = std::max(low, lack / slope);
    } else if (slope < -parallel_tolerance) {
      high = std::min(high, lack / slope);
    } else if (lack > speed_tolerance) {
      return {};
    }
  }
  if (low > high) return {};
  const float wanted = dot(objective.aim, direction);
  const float far_end = wanted > 0 ? high : low;
  return base + (objective.is_direction ? far_end : std::min(std::max(wanted, low), high)) * direction;
}

float room_on(float offset, float max_speed) {
  return max_speed * max_speed - offset * offset;
}

std::optional<Float2> best_on_boundary(const HalfPlane& plane, Constraints<Float2> earlier,
                                       const Objective<Float2>& objective) {
  return best_on_line(plane.offset * plane.normal, left_of(plane.normal), room_on(plane.offset, objective.max_speed),
                      earlier, objective);
}

std::optional<Float3> best_on_boundary(const HalfSpace& plane, Constraints<Float3> earlier,
                                       const Objective<Float3>& objective) {
  const float room_sq = room_on(plane.offset, objective.max_speed);
  if (room_sq < 0) return {};
  const Float3 center = plane.offset * plane.normal;
  const Float3 along = objective.aim - dot(objective.aim, plane.normal) * plane.normal;
  const float along_sq = dot(along, along);
  const bool reaches_rim = along_sq > (objective.is_direction ? parallel_tolerance * parallel_tolerance : room_sq);
  std::optional<Float3> best = center + (reaches_rim ? std::sqrt(room_sq / along_sq) : 1) * along;

  for (std::size_t i = 0; best && i < earlier.size(); ++i) {
    if (earlier[i].violation(*best) <= speed_tolerance) continue;
    const Float3 crease = cross(plane.normal, earlier[i].normal);
    const float sine = length(crease);
    if (sine <= parallel_tolerance) return {};
    const Float3 direction = (1 / sine) * crease;
    const float distance = earlier[i].violation(center) / sine;
    best = best_on_line(center + distance * cross(direction, plane.normal), direction, room_sq - distance * distance,
                        earlier.first(i), objective);
  }
  return best;
}

/// Returns the number of constraints, from the first, that `velocity` could be made to meet.
template <typename Vector>
std::size_t solve(Constraints<Vector> constraints, const Objective<Vector>& objective, Vector& velocity) {
  velocity = objective.is_direction ? objective.max_speed * objective.aim : limited(objective.aim, objective.max_speed);
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    if (constraints[i].violation(velocity) <= speed_tolerance) continue;
    const std::optional<Vector> best = best_on_boundary(constraints[i], constraints.first(i), objective);
    if (!best) return i;
    velocity = *best;
  }
  return constraints.size();
}

}  // namespace

template <typename Vector>
Choice<Vector> choose_velocity(Constraints<Vector> constraints, std::size_t hard, Vector preferred, float max_speed,
                               std::vector<Constraint<Vector>>& scratch) {
  Vector velocity;
  const std::size_t met = solve<Vector>(constraints, {preferred, false, max_speed}, velocity);
  if (met == constraints.size()) return {velocity, true};
  // Only rounding can fail a hard constraint.
  if (met < hard) velocity = {};

  // The same method with the worst violation as one more dimension: a constraint that is violated worse than those
  // before it is relieved as far as it can be while it stays the worst.
  float worst = 0;
  for (std::size_t i = std::max(met, hard); i < constraints.size(); ++i) {
    const Constraint<Vector>& current = constraints[i];
    if (current.violation(velocity) <= worst + speed_tolerance) continue;
    scratch.assign(constraints.begin(), constraints.begin() + static_cast<std::ptrdiff_t>(hard));
    for (std::size_t j = hard; j < i; ++j) {
      const Vector normal = constraints[j].normal - current.normal;
      const float length_sq = dot(normal, normal);
      if (length_sq <= parallel_tolerance * parallel_tolerance) continue;
      const float scale = 1 / std::sqrt(length_sq);
      scratch.push_back({scale * normal, scale * (constraints[j].offset - current.offset)});
    }
    Vector relieved;
    if (solve<Vector>(scratch, {current.normal, true, max_speed}, relieved) == scratch.size()) velocity = relieved;
    worst = current.violation(velocity);
  }
  return {velocity, false};
}

template Choice<Float2> choose_velocity(Constraints<Float2>, std::size_t, Float2, float, std::vector<HalfPlane>&);
template Choice<Float3> choose_velocity(Constraints<Float3>, std::size_t, Float3, float, std::vector<HalfSpace>&);

}  // namespace lodbench::lod
