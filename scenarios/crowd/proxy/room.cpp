#include "scenarios/crowd/proxy/room.hpp"

#include <algorithm>

namespace lodbench::crowd {
namespace {

using lod::Float2;
using lod::Float3;

/// Points that are turned by this angle, one after another, cover a disc evenly.
constexpr Float2 golden_turn{-0.73736888F, 0.67549029F};
constexpr int most_points_tried = 1000;
/// Bodies are put this much farther apart than touching.
constexpr float least_gap_share = 1.02F;

}  // namespace

RoomFinder::RoomFinder(const Scene& scene, Population& population, float spacing_m)
    : layout_(scene.layout),
      walkers_(population.walkers()),
      terrain_(population.terrain()),
      spacing_m_(spacing_m),
      largest_radius_(layout_.largest_radius()) {}

void RoomFinder::list_occupants(Float3 center, float reach_m, float radius, float spacing_m) {
  near_.clear();
  walkers_.crowd().agents_near(center, reach_m + std::max(least_gap_share * (radius + largest_radius_), spacing_m),
                               near_);
  occupants_.clear();
  for (const lod::AgentId agent : near_) {
    const float radii = radius + layout_.kind_of(walkers_.member_of(agent)).settings.radius;
    occupants_.push_back({walkers_.crowd().state(agent).position.xy(), std::max(least_gap_share * radii, spacing_m)});
  }
}

bool RoomFinder::is_free(Float2 point) {
  return std::ranges::none_of(occupants_, [point](const Occupant& occupant) {
    const Float2 offset = occupant.position - point;
    return dot(offset, offset) < occupant.least_distance_m * occupant.least_distance_m;
  });
}

std::optional<Float3> RoomFinder::search(const Wish& wish, float reach_m, float spacing_m,
                                         std::span<const lod::Viewer> avoided) {
  const float radius = wish.radius;
  list_occupants(wish.point, reach_m, radius, spacing_m);
  Float2 direction{1, 0};
  for (int tried = 0; tried < most_points_tried; ++tried) {
    const float distance_m = std::max(radius, spacing_m / 3) * std::sqrt(static_cast<float>(tried));
    if (distance_m > reach_m) break;
    direction = golden_turn.x * direction + golden_turn.y * left_of(direction);
    const Float2 point = wish.point.xy() + distance_m * direction;
    if (distance_m * dot(direction, wish.barred) > radius || !is_free(point)) continue;
    const Float3 reached = terrain_.walk_towards(wish.point, point);
    if (length(reached.xy() - point) > 0.01F * radius) continue;
    // A way's own points may be a hair closer to a corner than the radius.
    const std::optional<Float3> place = terrain_.standing_place(reached, 0.99F * radius);
    if (place && !is_in_view(terrain_, avoided, {*place, {}, radius})) return place;
  }
  return {};
}

std::optional<Float3> RoomFinder::find(std::uint32_t member, Float3 point, Float2 barred, float reach_m,
                                       std::span<const lod::Viewer> viewers) {
  const float radius = layout_.kind_of(member).settings.radius;
  const Wish wish{point, barred, radius};
  // Most find room where they are, which takes only their nearest neighbours to see.
  if (const std::optional<Float3> place = search(wish, 0, spacing_m_, {})) return place;
  if (!is_in_view(terrain_, viewers, {point, {}, radius})) return search(wish, reach_m, spacing_m_, viewers);
  const std::optional<Float3> place = search(wish, reach_m, spacing_m_, {});
  return place ? place : search(wish, 3 * reach_m, 0, {});
}

}  // namespace lodbench::crowd
