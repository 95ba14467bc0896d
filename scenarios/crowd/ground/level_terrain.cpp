// A level: its navigation mesh for walking, and its triangles for sight.
#include "lodbench/paths.hpp"
#include "scenarios/crowd/ground/terrain.hpp"

namespace lodbench::crowd {
namespace {

using lod::Float3;
using navigation::Place;

/// Of an agent's height. Eyes look at heads.
constexpr float eye_height_share = 0.8F;

class LevelTerrain final : public Terrain {
 public:
  explicit LevelTerrain(const LevelMap& level) : level_(level), mesh_(level.mesh) {}

  [[nodiscard]] std::optional<Float3> standing_place(Float3 point, float /*radius*/) const override {
    const std::optional<Place> place = mesh_.nearest(point, on_mesh_m, mesh_.agent_height_m() / 2);
    return place ? std::optional(place->point) : std::nullopt;
  }
  [[nodiscard]] std::optional<Float3> goal_at(Float3 point, Float3 from) const override {
    // A slope may rise by as much as the way is long.
    const std::optional<Place> place = mesh_.nearest(point, on_mesh_m, mesh_.agent_height_m() + length(point - from));
    if (!place || level_.island_of(*place) != level_.island_of(level_.place_of(from))) return {};
    return place->point;
  }
  [[nodiscard]] Float3 shifted(Float3 start, Float3 offset) const override {
    return offset == Float3{} ? start : mesh_.slide(level_.place_of(start), (start + offset).xy()).point;
  }
  [[nodiscard]] Float3 walk_towards(Float3 from, lod::Float2 target) const override {
    const Place start = level_.place_of(from);
    const lod::Float2 way = target - start.point.xy();
    std::uint32_t polygon = start.polygon;
    // A line passes each convex polygon once, but rounding may send it round a corner of the mesh.
    for (std::size_t passed = 0;; ++passed) {
      const auto [share, next] = exit_from(polygon, start.point.xy(), way);
      if (share >= 1) return {target.x, target.y, mesh_.place_in(polygon, target).point.z};
      if (next == navigation::none || passed == mesh_.polygons().size())
        return mesh_.place_in(polygon, start.point.xy() + std::max(share, 0.0F) * way).point;
      polygon = next;
    }
  }
  [[nodiscard]] std::vector<Float3> floor_points(const Box& /*box*/, lod::Float2 origin, float spacing_m,
                                                 float /*radius*/) const override {
    std::vector<Float3> points;
    for (std::uint32_t polygon = 0; polygon < mesh_.polygons().size(); ++polygon) {
      each_lattice_point(box_of(mesh_, polygon), origin, spacing_m, [&](lod::Float2 point) {
        if (is_over(mesh_, polygon, point)) points.push_back(mesh_.place_in(polygon, point).point);
      });
    }
    return points;
  }
  [[nodiscard]] float floor_gap_m() const override { return level_.floor_gap_m(); }

  bool find_way(Float3 from, Float3 goal, float /*radius*/, const navigation::DoorStates& doors, Way& way) override {
    if (!finder_) finder_.emplace(mesh_);
    const Place start = level_.place_of(from);
    way.closed_door = navigation::none;
    way.doors_passed = 0;
    if (finder_->find(start, level_.place_of(goal), path_, doors) == navigation::PathStatus::unreachable) {
      way.points = {from, goal};
      return false;
    }
    way.points.assign(1, start.point);
    for (const navigation::Leg& leg : path_.legs) {
      const std::uint32_t door = mesh_.polygons()[leg.polygon].door;
      if (doors.is_closed(door) && door != mesh_.polygons()[start.polygon].door) {
        way.closed_door = door;
        break;
      }
      if (door != navigation::none) way.doors_passed |= door_bit(door);
      if (leg.end.xy() != way.points.back().xy()) way.points.push_back(leg.end);
    }
    if (way.points.size() == 1) way.points.push_back(start.point);
    return true;
  }
  [[nodiscard]] std::uint64_t search_work() const override { return finder_ ? finder_->portals_searched() : 0; }

  [[nodiscard]] bool is_in_view(const lod::Viewer& viewer, const lod::Subject& subject) const override {
    std::uint32_t hint = navigation::none;
    return sight_of(viewer, subject) == lod::Sight::visible && !is_hidden(viewer.position, subject.position, hint);
  }
  [[nodiscard]] bool is_hidden(Float3 eye, Float3 point, std::uint32_t& hint) const override {
    const Float3 lift{0, 0, eye_height_share * mesh_.agent_height_m()};
    return level_.sight.is_hidden(eye + lift, point + lift, hint);
  }

  [[nodiscard]] std::vector<Wall> walls() const override {
    std::vector<Wall> all;
    for (const navigation::Side& side : mesh_.sides()) {
      if (side.is_wall()) all.push_back({side.to, side.from});
    }
    return all;
  }
  [[nodiscard]] float wall_clearance(float /*radius*/) const override { return 0; }

 private:
  /// Rounding may put a point of the mesh's rim this far outside it.
  static constexpr float on_mesh_m = 0.01F;

  /// The share of the way after which a line leaves the polygon, and the polygon that it then enters.
  [[nodiscard]] std::pair<float, std::uint32_t> exit_from(std::uint32_t polygon, lod::Float2 from,
                                                          lod::Float2 way) const {
    std::pair<float, std::uint32_t> exit{HUGE_VALF, navigation::none};
    float least_miss = HUGE_VALF;
    for (const navigation::Side& side : mesh_.sides_of(polygon)) {
      // Several sides may lie in one line. The way leaves by the one that has an end on each of its hands.
      const float right = cross(way, side.from.xy() - from);
      const float left = cross(way, side.to.xy() - from);
      if (left <= right || std::max(right, -left) >= least_miss) continue;
      least_miss = std::max(right, -left);
      exit = {cross(side.from.xy() - from, (side.to - side.from).xy()) / (left - right), side.neighbor};
    }
    return exit;
  }

  const LevelMap& level_;
  const navigation::NavMesh& mesh_;
  std::optional<navigation::PathFinder> finder_;
  navigation::Path path_;
};

}  // namespace

Box box_of(const navigation::NavMesh& mesh, std::uint32_t polygon) {
  Box box{mesh.polygons()[polygon].center, mesh.polygons()[polygon].center};
  for (const navigation::Side& side : mesh.sides_of(polygon)) box.cover(side.from);
  return box;
}

bool is_over(const navigation::NavMesh& mesh, std::uint32_t polygon, lod::Float2 point) {
  return std::ranges::all_of(mesh.sides_of(polygon), [point](const navigation::Side& side) {
    return cross((side.to - side.from).xy(), point - side.from.xy()) > 0;
  });
}

std::unique_ptr<Terrain> level_terrain(const Layout& layout) {
  return std::make_unique<LevelTerrain>(*layout.level);
}

}  // namespace lodbench::crowd
