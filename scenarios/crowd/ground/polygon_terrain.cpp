// Open ground with polygons on it, or open space in 3D.
#include <algorithm>

#include "lodbench/waypoints.hpp"
#include "scenarios/crowd/ground/terrain.hpp"

namespace lodbench::crowd {
namespace {

using lod::Float3;

class PolygonTerrain final : public Terrain {
 public:
  explicit PolygonTerrain(const lod::ObstacleMap& obstacles) : obstacles_(obstacles) {}

  [[nodiscard]] std::optional<Float3> standing_place(Float3 point, float radius) const override {
    return obstacles_.distance_to_edge(point.xy(), radius) < radius ? std::nullopt : goal_at(point, point);
  }
  [[nodiscard]] std::optional<Float3> goal_at(Float3 point, Float3 /*from*/) const override {
    if (!obstacles_.empty() && obstacles_.obstacle_at(point.xy())) return {};
    return lod::on_ground(point.xy());
  }
  [[nodiscard]] Float3 shifted(Float3 start, Float3 offset) const override { return start + offset; }
  [[nodiscard]] Float3 walk_towards(Float3 from, lod::Float2 target) const override {
    if (!obstacles_.first_in_the_way(from.xy(), target)) return lod::on_ground(target);
    lod::Float2 reached = from.xy();
    for (int halving = 0; halving < 14; ++halving) {
      const lod::Float2 middle = 0.5F * (reached + target);
      (obstacles_.first_in_the_way(reached, middle) ? target : reached) = middle;
    }
    return lod::on_ground(reached);
  }
  [[nodiscard]] std::vector<Float3> floor_points(const Box& box, lod::Float2 origin, float spacing_m,
                                                 float radius) const override {
    std::vector<Float3> points;
    each_lattice_point(box, origin, spacing_m, [&](lod::Float2 point) {
      if (const std::optional<Float3> place = standing_place(lod::on_ground(point), radius)) points.push_back(*place);
    });
    return points;
  }
  [[nodiscard]] float floor_gap_m() const override { return HUGE_VALF; }

  bool find_way(Float3 from, Float3 goal, float radius, const navigation::DoorStates& /*doors*/, Way& way) override {
    if (!graph_) graph_.emplace(obstacles_);
    route_.goal = goal.xy();
    const bool is_found = graph_->plan(from.xy(), radius, route_);
    way.points.assign(1, from);
    std::transform(route_.waypoints.rbegin(), route_.waypoints.rend(), std::back_inserter(way.points), lod::on_ground);
    way.points.push_back(goal);
    return is_found;
  }
  [[nodiscard]] std::uint64_t search_work() const override { return graph_ ? graph_->sight_tests() : 0; }

  [[nodiscard]] bool is_in_view(const lod::Viewer& viewer, const lod::Subject& subject) const override {
    return sight_of(viewer, subject, &obstacles_) == lod::Sight::visible;
  }
  [[nodiscard]] bool is_hidden(Float3 eye, Float3 point, std::uint32_t& /*hint*/) const override {
    return obstacles_.first_in_the_way(eye.xy(), point.xy()).has_value();
  }

  [[nodiscard]] std::vector<Wall> walls() const override {
    std::vector<Wall> all;
    for (std::size_t obstacle = 0; obstacle < obstacles_.obstacle_count(); ++obstacle) {
      for (const lod::ObstacleMap::Edge& edge : obstacles_.edges_of(obstacle))
        all.push_back({lod::on_ground(edge.from), lod::on_ground(edge.to)});
    }
    return all;
  }
  [[nodiscard]] float wall_clearance(float radius) const override { return radius; }

 private:
  const lod::ObstacleMap& obstacles_;
  std::optional<lod::WaypointGraph> graph_;
  lod::Route route_;
};

}  // namespace

std::unique_ptr<Terrain> polygon_terrain(const Layout& layout) {
  return std::make_unique<PolygonTerrain>(layout.obstacles);
}

}  // namespace lodbench::crowd
