#include "scenarios/crowd/ground/wide_turn.hpp"

#include <algorithm>
#include <cassert>

namespace lodbench::crowd {
namespace {

using lod::Float2;

/// A corner is in the open if a free disc of this many radii touches it. For people, that takes a gap of about 4 m.
constexpr float least_room_radii = 12;
/// A larger disc is shrunk by this factor until it is free.
constexpr float room_step = 0.8F;
/// The chord between the two headings at a bend that is too slight to go round.
constexpr float least_bend = 0.1F;

Float2 unit_of(Float2 vector) {
  return (1 / std::max(length(vector), 1e-6F)) * vector;
}

}  // namespace

bool WideTurn::is_over(const lod::ObstacleMap& obstacles, Float2 position, float radius) const {
  return dot(position - point, onwards) > -radius || obstacles.first_in_the_way(position, point, radius / 2);
}

std::optional<WideTurn> plan_wide_turn(const lod::ObstacleMap& obstacles, Float2 position, float radius,
                                       const lod::Route& route, float share) {
  assert(!route.waypoints.empty() && share >= 0 && share <= 1);
  const Float2 corner = route.waypoints.back();
  const Float2 next = route.waypoints.size() > 1 ? route.waypoints[route.waypoints.size() - 2] : route.goal;
  const Float2 in = unit_of(corner - position);
  const Float2 out = unit_of(next - corner);
  if (length(in - out) < least_bend) return {};
  const Float2 outwards = unit_of(in - out);
  const auto is_free = [&](float room_m) {
    return obstacles.distance_to_edge(corner + room_m * outwards, room_m) >= room_m;
  };
  const float least_m = least_room_radii * radius;
  if (!is_free(least_m)) return {};
  float room_m = length(corner - position);
  while (room_m > least_m && !is_free(room_m)) room_m *= room_step;
  const WideTurn turn{corner + share * room_m * outwards, unit_of(in + out)};
  return turn.is_over(obstacles, position, radius) ? std::nullopt : std::optional(turn);
}

}  // namespace lodbench::crowd
