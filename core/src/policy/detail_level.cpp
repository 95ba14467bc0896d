// How much an entity matters to the viewers.
#include <algorithm>
#include <cassert>

#include "lodbench/update_rate.hpp"

namespace lodbench::lod {
namespace {

bool meets_frustum(const Viewer& viewer, Float3 offset, float distance, float radius) {
  if (distance <= radius) return true;
  const float ahead = dot(offset, viewer.facing);
  if (ahead >= distance * viewer.half_angle_cosine) return true;
  // The nearest point of the cone is on its side, or else it is the apex.
  const float aside = length(cross(offset, viewer.facing));
  return ahead * viewer.half_angle_cosine + aside * viewer.half_angle_sine > 0 &&
         aside * viewer.half_angle_cosine - ahead * viewer.half_angle_sine <= radius;
}

bool is_occluded(const ObstacleMap& occluders, Float2 eye, Float2 center, float radius) {
  const float distance = length(center - eye);
  if (distance <= radius) return false;
  const Float2 side = (radius / distance) * left_of(center - eye);
  return occluders.first_in_the_way(eye, center) && occluders.first_in_the_way(eye, center + side) &&
         occluders.first_in_the_way(eye, center - side);
}

float level_by_rings(const RatePolicy& policy, float distance) {
  const auto ring = std::ranges::find_if(policy.rings, [distance](LodRing one) { return distance <= one.radius; });
  return ring != policy.rings.end() ? ring->rate : 0;
}

float level_by_sight(const RatePolicy& policy, const Viewer& viewer, const Subject& subject, float distance) {
  float level = policy.outside_frustum_level;
  if (distance > viewer.range()) {
    const auto halvings =
        static_cast<std::uint32_t>(std::min((distance - viewer.range()) / policy.halving_distance, 29.0F));
    level /= static_cast<float>(2U << halvings);
  } else {
    const Sight sight = sight_of(viewer, subject, policy.occluders);
    if (sight == Sight::visible) return 1;
    if (sight == Sight::occluded) level = policy.occluded_level;
  }
  const bool approaches = dot(subject.position - viewer.position, subject.velocity - viewer.velocity) < 0;
  return level * (approaches ? policy.approaching_factor : policy.receding_factor);
}

}  // namespace

Sight sight_of(const Viewer& viewer, const Subject& subject, const ObstacleMap* occluders) {
  const Float3 offset = subject.position - viewer.position;
  const float distance = length(offset);
  if (distance - subject.radius > viewer.range()) return Sight::out_of_range;
  if (!meets_frustum(viewer, offset, distance, subject.radius)) return Sight::outside_frustum;
  const bool is_hidden = occluders != nullptr && !occluders->empty() &&
                         is_occluded(*occluders, viewer.position.xy(), subject.position.xy(), subject.radius);
  return is_hidden ? Sight::occluded : Sight::visible;
}

float detail_level(const RatePolicy& policy, std::span<const Viewer> viewers, const Subject& subject) {
  assert(policy.halving_distance > 0 && std::ranges::is_sorted(policy.rings, {}, &LodRing::radius));
  const Subject widened{subject.position, subject.velocity, subject.radius + policy.margin};
  float level = policy.min_rate;
  for (const Viewer& viewer : viewers) {
    const float distance = length(subject.position - viewer.position) - widened.radius;
    if (!policy.rings.empty()) {
      level = std::max(level, level_by_rings(policy, distance));
      continue;
    }
    level = std::max(level, level_by_sight(policy, viewer, widened, distance));
    // The wider ball's sides can be hidden where the entity's own are not.
    if (level < 1 && policy.occluders != nullptr && distance <= viewer.range() &&
        sight_of(viewer, subject, policy.occluders) == Sight::visible)
      return 1;
  }
  return std::min(level, 1.0F);
}

}  // namespace lodbench::lod
