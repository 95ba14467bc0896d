#include "scenarios/crowd/measure/pictures.hpp"

#include <algorithm>

#include "scenarios/common/points.hpp"

namespace lodbench::crowd {

Record frame_of(const Scene& scene, const Population& population, const Mover& mover,
                std::span<const lod::Viewer> viewers) {
  const Layout& layout = scene.layout;
  const bool has_three = layout.has_height || layout.level;
  const auto shown = [&layout](lod::Float3 point) { return layout.level ? navigation::to_y_up(point) : point; };
  List entities;
  for (std::uint32_t member = 0; member < population.size(); ++member) {
    if (!population.is_present(member)) continue;
    const auto [position, velocity] = mover.state(member);
    const float radius = layout.kind_of(member).settings.radius;
    entities.emplace_back(Record{{"id", member},
                                 {"position", point_value(shown(position), has_three)},
                                 {"velocity", point_value(shown(velocity), has_three)},
                                 {"radius", decimal_of(radius)},
                                 {"arrived", population.arrival_frame(member) != Population::never},
                                 {"level", decimal_of(mover.level(member))},
                                 {"detail", std::clamp(-std::ilogb(std::max(mover.level(member), 0.01F)), 0, 3)},
                                 {"in_view", is_in_view(population.terrain(), viewers, {position, velocity, radius})}});
  }
  std::vector<lod::Viewer> turned(viewers.begin(), viewers.end());
  for (lod::Viewer& viewer : turned) {
    viewer.position = shown(viewer.position);
    viewer.facing = shown(viewer.facing);
  }

  Record frame;
  frame.append("entities", std::move(entities));
  frame.append("viewers", viewers_frame(turned, has_three));
  if (!layout.level) return frame;
  List doors;
  for (std::uint32_t door = 0; door < layout.level->mesh.door_count(); ++door)
    doors.emplace_back(Record{{"open", !population.doors().is_closed(door)}});
  frame.append("doors", std::move(doors));
  frame.append("up", "y");
  return frame;
}

Scenery scenery_of(const Scene& scene, const Terrain& terrain) {
  Scenery scenery{.detail_names = {"every frame", "every 2nd", "every 4th", "every 8th or fewer, or by proxy"}};
  for (const auto& [from, to] : terrain.walls()) scenery.walls.push_back({from.x, from.y, to.x, to.y});
  if (!scene.layout.level) return scenery;
  for (const auto& [from, to] : scene.layout.level->settings.doors)
    scenery.roads.push_back({from.x, from.y, to.x, to.y});
  return scenery;
}

}  // namespace lodbench::crowd
