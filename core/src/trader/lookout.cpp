#include <cassert>

#include "lodbench/perception.hpp"

namespace lodbench::lod {
namespace {

/// `past_edge` is the cosine of the cone's half angle, less that of the entity's angle off the axis.
float weight_outside(const Foresight& foresight, float past_edge) {
  return foresight.behind + (past_edge < foresight.margin ? foresight.beside * (1 - past_edge / foresight.margin) : 0);
}

}  // namespace

/// Of the entity's two sides.
float Lookout::visible_share(Float2 eye, Float2 position) const {
  const float distance = length(position - eye);
  if (settings_.occluders == nullptr || distance <= settings_.entity_radius) return 1;
  const Float2 side = (settings_.entity_radius / distance) * left_of(position - eye);
  return (lines_.is_hidden(position + side) ? 0.0F : 0.5F) + (lines_.is_hidden(position - side) ? 0.0F : 0.5F);
}

std::optional<Sighting> Lookout::sight(const Viewer& viewer, Float3 position, float motion) const {
  const Float3 offset = position - viewer.position;
  const float distance_sq = dot(offset, offset);
  const float distance = std::sqrt(distance_sq);
  const float ahead = dot(offset, viewer.facing);
  // The cone is widened by the entity's radius.
  const bool is_in_cone =
      ahead + settings_.entity_radius * viewer.half_angle_sine >= distance * viewer.half_angle_cosine;
  if (!(distance <= viewer.range())) return std::nullopt;
  const float share = is_in_cone ? visible_share(viewer.position.xy(), position.xy()) : 0;
  const Foresight& foresight = settings_.foresight;
  float foreseen = share * foresight.in_view + (1 - share) * foresight.hidden;
  if (!is_in_cone) foreseen = weight_outside(foresight, viewer.half_angle_cosine - ahead / distance);
  if (share == 0 && settings_.anticipation == 0 && foreseen == 0) return std::nullopt;
  const float height = distance <= foresight.full_height_distance ? 1 : foresight.full_height_distance / distance;
  const float saturation_sq = settings_.saturation_distance * settings_.saturation_distance;
  const float size = distance_sq <= saturation_sq ? 1 : saturation_sq / distance_sq;
  const float ready = (share > 0 ? 1 : foresight.readiness) * foreseen * height;
  return Sighting{.observability = share * size,
                  .centrality = distance > 0 ? std::max(ahead / distance, 0.0F) : 1,
                  .anticipation = settings_.anticipation * size * size + ready,
                  .prospect = share > 0 ? 0 : foreseen * height,
                  .liveliness = motion * ready};
}

std::span<const Sighting> Lookout::look(std::span<const Viewer> viewers, const CellGrid& grid,
                                        std::span<const Float3> positions, std::span<const float> motions) {
  assert(motions.empty() || motions.size() == positions.size());
  assert(settings_.saturation_distance > 0 && settings_.entity_radius >= 0);
  sightings_.clear();
  for (std::uint32_t index = 0; index < viewers.size(); ++index) {
    const Viewer& viewer = viewers[index];
    const float range = std::min(viewer.range(), 1e9F);
    if (settings_.occluders != nullptr)
      lines_.stand_at(*settings_.occluders, viewer.position.xy(), range + settings_.entity_radius);
    grid.each_object_under(viewer.position.xy(), range, [&](std::uint32_t entity) {
      assert(entity < positions.size());
      if (std::optional<Sighting> sighting = sight(viewer, positions[entity], motions.empty() ? 0 : motions[entity])) {
        sighting->entity = entity;
        sighting->viewer = index;
        sightings_.push_back(*sighting);
      }
    });
  }
  return sightings_;
}

}  // namespace lodbench::lod
