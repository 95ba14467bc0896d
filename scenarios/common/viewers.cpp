#include "scenarios/common/viewers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "core/support/portable_math.hpp"
#include "core/support/random.hpp"
#include "core/support/text/words.hpp"
#include "lodbench/waypoints.hpp"
#include "scenarios/common/points.hpp"

namespace lodbench {
namespace {

using lod::Float3;

constexpr std::uint32_t path_purpose = 0x76696577;
constexpr float body_radius_m = 0.5F;
/// A viewer faces the point this far along its path, which rounds its turns.
constexpr double look_ahead_m = 4;
constexpr double look_around_period_s = 20;
constexpr double radians_per_degree = std::numbers::pi / 180;

/// Points in the middle of the area, so that there is something to see.
std::vector<Float3> draw_path(const ViewerPlan& plan, const lod::ObstacleMap& obstacles, lod::WaypointGraph& graph,
                              Seed seed, std::uint32_t viewer, double length_m) {
  constexpr std::uint64_t most_draws = 1000;
  std::vector<Float3> points;
  lod::Route route;
  const Float3 middle = 0.5F * (plan.low + plan.high);
  for (std::uint64_t draw = 0; draw < most_draws && length_m > 0; ++draw) {
    const auto offset = [&](std::uint64_t axis) {
      return static_cast<float>(0.8 *
                                (to_unit_interval(random_bits(seed, viewer, path_purpose, 2 * draw + axis)) - 0.5));
    };
    const Float3 next =
        middle + Float3{offset(0) * (plan.high.x - plan.low.x), offset(1) * (plan.high.y - plan.low.y), 0};
    if (obstacles.obstacle_at(next.xy())) continue;
    if (!points.empty()) {
      route.goal = next.xy();
      if (!graph.plan(points.back().xy(), body_radius_m, route)) continue;
      length_m -= length(next - points.back());
      std::transform(route.waypoints.rbegin(), route.waypoints.rend(), std::back_inserter(points), lod::on_ground);
    }
    points.push_back(next);
  }
  return points.empty() ? std::vector{middle} : points;
}

}  // namespace

std::vector<Parameter> viewer_parameters() {
  const lod::Viewer lens;
  Parameter path = Parameter::list("path", "Points to walk along, there and back", point_parameter("point", "", "m", 3))
                       .between(1, 1e5);
  return {Parameter::one_of("viewers", "How many viewers walk on seeded paths; or a path of points for each",
                            {Parameter::integer("viewers", "").between(0, 1000),
                             Parameter::list("viewers", "", std::move(path)).at_most(1000)})
              .with_default(1),
          Parameter::record(
              "view", "What the viewers see",
              {Parameter::number("range", "How far").in("m").above(0).at_most(1e6).with_default(lens.view_range),
               Parameter::number("fog_range", "How far in fog, if that is less").in("m").above(0).at_most(1e6),
               Parameter::number("angle_deg", "The full angle of the view cone").between(1, 360).with_default(90),
               Parameter::number("speed", "How fast they walk").in("m/s").between(0, 1000).with_default(1.4),
               Parameter::number("look_around_deg", "How far they look to each side, every 20 s")
                   .between(0, 180)
                   .with_default(45)})
              .with_default(Record{})};
}

void check_viewer_paths(const Record& params, std::size_t dimensions, std::string_view subject, Problems& problems) {
  const List& paths = params["viewers"].items();
  const auto is_foreign = [dimensions](const Value& point) { return point.list().size() != dimensions; };
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (std::ranges::any_of(paths[i].list(), is_foreign))
      problems.add(item_place("viewers", i),
                   fmt::format("{0} {1}D, so each point needs {1} numbers", subject, dimensions));
  }
}

lod::Viewer read_lens(const Value& view) {
  const double half_angle = view["angle_deg"].number() / 2 * radians_per_degree;
  lod::Viewer lens{.half_angle_sine = static_cast<float>(portable::sin(half_angle)),
                   .half_angle_cosine = static_cast<float>(portable::cos(half_angle)),
                   .view_range = float_of(view["range"])};
  if (view["fog_range"].is_number()) lens.fog_range = float_of(view["fog_range"]);
  return lens;
}

ViewerPlan read_viewers(const Record& params, Float3 low, Float3 high) {
  const Value& view = params["view"];
  ViewerPlan plan{.lens = read_lens(view),
                  .speed = view["speed"].number(),
                  .look_around_rad = view["look_around_deg"].number() * radians_per_degree,
                  .low = low,
                  .high = high};
  if (params["viewers"].is_number()) plan.paths.resize(params["viewers"].integer<std::size_t>());
  for (const Value& path : params["viewers"].items()) {
    plan.paths.emplace_back();
    for (const Value& point : path.list()) plan.paths.back().push_back(point_of(point));
  }
  return plan;
}

void Viewers::Path::add(Float3 point) {
  if (!points.empty() && length(point - points.back()) < 1e-3F) return;
  distances.push_back(points.empty() ? 0 : distances.back() + length(point - points.back()));
  points.push_back(point);
}

Float3 Viewers::Path::at(double distance) const {
  if (points.size() == 1) return points[0];
  const double whole = distances.back();
  const double along = whole - std::abs(std::fmod(distance, 2 * whole) - whole);
  const auto end = std::upper_bound(distances.begin() + 1, distances.end() - 1, along);
  const auto leg = static_cast<std::size_t>(end - distances.begin()) - 1;
  const auto share = static_cast<float>((along - distances[leg]) / (*end - distances[leg]));
  return points[leg] + share * (points[leg + 1] - points[leg]);
}

Viewers::Viewers(const ViewerPlan& plan, const lod::ObstacleMap& obstacles, Seed seed, double end_s)
    : plan_(plan), paths_(plan.paths.size()), viewers_(plan.paths.size(), plan.lens) {
  lod::WaypointGraph graph(obstacles);
  for (std::uint32_t viewer = 0; viewer < paths_.size(); ++viewer) {
    const std::vector<Float3>& given = plan.paths[viewer];
    const double length_m = plan.speed * end_s + look_ahead_m;
    for (const Float3 point : given.empty() ? draw_path(plan, obstacles, graph, seed, viewer, length_m) : given)
      paths_[viewer].add(point);
  }
  move_to(0);
}

void Viewers::move_to(double time_s) {
  if (viewers_.empty()) return;
  const double glance = plan_.look_around_rad * portable::sin(2 * std::numbers::pi * time_s / look_around_period_s);
  const auto sine = static_cast<float>(portable::sin(glance));
  const auto cosine = static_cast<float>(portable::cos(glance));
  for (std::size_t i = 0; i < viewers_.size(); ++i) {
    lod::Viewer& viewer = viewers_[i];
    viewer.position = paths_[i].at(plan_.speed * time_s);
    const Float3 way = paths_[i].at(plan_.speed * time_s + look_ahead_m) - viewer.position;
    const bool has_way = length(way) > 1e-3F;
    const Float3 ahead = has_way ? (1 / length(way)) * way : Float3{1, 0, 0};
    viewer.velocity = static_cast<float>(has_way ? plan_.speed : 0) * ahead;
    viewer.facing = {cosine * ahead.x - sine * ahead.y, sine * ahead.x + cosine * ahead.y, ahead.z};
  }
}

List viewers_frame(std::span<const lod::Viewer> viewers, bool has_height) {
  List list;
  list.reserve(viewers.size());
  for (const lod::Viewer& viewer : viewers) {
    list.emplace_back(Record{{"position", point_value(viewer.position, has_height)},
                             {"facing", point_value(viewer.facing, has_height)},
                             {"range", decimal_of(viewer.range())},
                             {"half_angle_cosine", decimal_of(viewer.half_angle_cosine)}});
  }
  return list;
}

}  // namespace lodbench
