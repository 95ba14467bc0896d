// An edge, thickened by the agent's radius, is a capsule. The velocities that reach it within the horizon form a
// convex set, so each of its tangents excludes all of them. The tangent that leaves the present velocity most room is
// the one nearest to it, and its normal is one of five: that of either leg, of the flat side, or of either end.
// simd/wall_lanes.hpp follows this operation by operation.
#include "core/src/avoidance/walls.hpp"

#include <algorithm>

#include "core/src/navigation/segments.hpp"

namespace lodbench::lod {
namespace {

/// As seen from the agent.
struct Capsule {
  Float2 from;
  Float2 to;
  float radius;

  /// How far it extends along a direction.
  [[nodiscard]] float extent(Float2 normal) const { return std::max(dot(normal, from), dot(normal, to)) + radius; }

  /// The normal of the tangent through the agent, on the left for a `side` of 1 and on the right for -1.
  [[nodiscard]] Float2 leg_normal(float side) const {
    const auto round = [&](Float2 end) {
      const float distance_sq = dot(end, end);
      const float leg = side * std::sqrt(std::max(distance_sq - radius * radius, 0.0F));
      return (1 / distance_sq) * (leg * left_of(end) - radius * end);
    };
    // One end's tangent cuts the other end, and only just if the agent nearly touches the side.
    const Float2 round_from = round(from);
    const Float2 round_to = round(to);
    return dot(round_from, to) <= dot(round_to, from) ? round_from : round_to;
  }
};

Float2 outward(const ObstacleMap::Edge& edge) {
  return (-1 / length(edge.to - edge.from)) * left_of(edge.to - edge.from);
}

HalfPlane nearest_tangent(const Capsule& capsule, Float2 flat_normal, Float2 velocity, float horizon_s) {
  const Float2 travel = horizon_s * velocity;
  HalfPlane best{capsule.leg_normal(1), 0};
  float most_room = dot(best.normal, travel);
  const auto offer = [&](Float2 normal, float extent) {
    const float room = dot(normal, travel) - extent;
    if (extent > 0 || room <= most_room) return;
    best = {normal, extent};
    most_room = room;
  };
  offer(capsule.leg_normal(-1), 0);
  offer(flat_normal, capsule.extent(flat_normal));
  for (const Float2 end : {capsule.from, capsule.to}) {
    const float distance = length(travel - end);
    if (distance < cover_tolerance) continue;
    const Float2 normal = (1 / distance) * (travel - end);
    offer(normal, capsule.extent(normal));
  }
  return {best.normal, best.offset / horizon_s};
}

}  // namespace

void wall_half_planes(const Walker& walker, std::span<const ObstacleMap::Edge* const> edges,
                      std::vector<NearEdge>& scratch, std::vector<HalfPlane>& planes) {
  const float range_sq = walker.range() * walker.range();
  scratch.clear();
  for (const ObstacleMap::Edge* edge : edges) {
    if (cross(edge->from - walker.position, edge->to - walker.position) > 0) continue;
    const Float2 nearest = nearest_to_origin(edge->from - walker.position, edge->to - walker.position);
    if (dot(nearest, nearest) < range_sq) scratch.push_back({dot(nearest, nearest), edge});
  }
  std::ranges::sort(scratch, [](NearEdge a, NearEdge b) {
    return a.distance_sq < b.distance_sq || (a.distance_sq == b.distance_sq && a.edge < b.edge);
  });

  planes.clear();
  for (const auto [distance_sq, edge] : scratch) {
    const Capsule capsule{edge->from - walker.position, edge->to - walker.position, walker.radius};
    const auto covers = [&](const HalfPlane& plane) {
      return capsule.extent(plane.normal) <= plane.offset * walker.horizon_s + cover_tolerance;
    };
    if (std::ranges::any_of(planes, covers)) continue;
    if (distance_sq > walker.radius * walker.radius) {
      planes.push_back(nearest_tangent(capsule, outward(*edge), walker.velocity, walker.horizon_s));
      continue;
    }
    // It touches the edge, and may go anywhere but nearer. Beside the edge, the edge's own normal has no rounding
    // noise that could edge the agent in. Exactly on a wall, it leaves by the side that comes first.
    const Float2 along = capsule.to - capsule.from;
    const float reach = -dot(capsule.from, along);
    const bool is_on_wall = distance_sq <= on_wall_sq;
    const Float2 normal = is_on_wall || (reach > 0 && reach < dot(along, along))
                              ? outward(*edge)
                              : (-1 / std::sqrt(distance_sq)) * nearest_to_origin(capsule.from, capsule.to);
    const bool is_far_side = is_on_wall && !planes.empty() && dot(planes.back().normal, normal) < -0.999F;
    if (!is_far_side) planes.push_back({normal, 0});
  }
}

}  // namespace lodbench::lod
