// From parameters to a scene.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/support/text/numbers.hpp"
#include "core/support/text/words.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/common/record_tables.hpp"
#include "scenarios/crowd/crowd.hpp"
#include "scenarios/crowd/ground/terrain.hpp"
#include "scenarios/crowd/measure/logbook.hpp"
#include "scenarios/crowd/proxy/atlas.hpp"

namespace lodbench::crowd {
namespace {

using lod::Float3;

constexpr double open_ended_s = 60;
/// Jams seldom make a trip even four times as long.
constexpr double trip_allowance = 10;
/// Its events count frames in 32 bits.
constexpr std::uint64_t most_proxy_frames = 1'000'000'000;

class CrowdWorld final : public World {
 public:
  CrowdWorld(Scene scene, const Timeline& timeline) : scene_(std::move(scene)), timeline_(timeline) {}

  [[nodiscard]] Timeline timeline() const override { return timeline_; }
  [[nodiscard]] Record facts() const override {
    Record facts{{"agents", scene_.layout.members.size()},
                 {"obstacles", scene_.layout.obstacles.obstacle_count()},
                 {"duration_s", timeline_.duration_s}};
    if (scene_.layout.level) facts.append("mesh_polygons", scene_.layout.level->mesh.polygons().size());
    return facts;
  }
  [[nodiscard]] double memory_bytes(std::string_view method) const override {
    return (method == "proxy" ? 2000 : 700) * static_cast<double>(scene_.layout.members.size());
  }
  [[nodiscard]] std::vector<std::string> notes() const override { return scene_.layout.notes; }
  [[nodiscard]] std::string why_not_measured(std::string_view metric) const override {
    if (metric.starts_with("view_") && scene_.viewers.paths.empty()) return "there is no viewer; set viewers to 1";
    if (metric.starts_with("corridor_") && scene_.layout.loop_m == 0) return "the layout is not a corridor";
    const bool is_of_trips = metric.find("arriv") != std::string_view::npos || metric.ends_with("path_mean_m");
    return is_of_trips && std::ranges::none_of(scene_.layout.members, &Member::has_goal) ? "no agent has a goal" : "";
  }
  [[nodiscard]] std::string why_not_run(std::string_view method) const override {
    const Layout& layout = scene_.layout;
    if (method == "density" && layout.level) return "its long steps cannot follow a level's floors; use proxy";
    if (method != "proxy") return {};
    if (layout.has_height) return "it needs agents who walk on a floor, and these are 3D";
    if (!scene_.uses_waypoints) return "it follows routes; leave waypoints on";
    if (scene_.end_frames > most_proxy_frames)
      return "it runs at most a billion frames; raise time_step_s, or lower duration_s";
    const bool has_work =
        std::ranges::any_of(layout.members, [&layout](const Member& one) { return layout.can_travel_unseen(one); });
    return has_work ? "" : "it stands in for agents who walk to a goal, and there are none";
  }
  void get_ready(std::string_view method, const ParallelFor& parallel_for) override {
    if (method == "proxy" && !scene_.atlas) scene_.atlas = std::make_shared<const Atlas>(scene_, parallel_for);
  }
  [[nodiscard]] std::string why_not_recorded(std::string_view table, std::string_view /*method*/) const override {
    static_assert(most_agents <= most_kept_rows);
    if (table == "agents") return {};
    if (scene_.viewers.paths.empty()) return "there is no viewer; set viewers to 1";
    return why_too_many_rows(most_sightings(scene_), "raise overlap_every, or lower duration_s");
  }
  [[nodiscard]] std::unique_ptr<Simulation> start(std::string_view method, Seed seed) const override {
    return start_simulation(scene_, method, seed);
  }

 private:
  Scene scene_;
  Timeline timeline_;
};

lod::Avoidance read_avoidance(const std::string& name, bool has_height, Problems& problems) {
  if (name == "orca") return has_height ? lod::Avoidance::orca_3d : lod::Avoidance::orca;
  if (has_height) problems.add("avoidance", fmt::format("{} is 2D and the agents are 3D; use orca", name));
  if (name == "hrvo") return lod::Avoidance::hrvo;
  return name == "rvo" ? lod::Avoidance::rvo : lod::Avoidance::vo;
}

lod::RatePolicy read_rates(const Record& params, Problems& problems) {
  const Value& given = params["lod"];
  lod::RatePolicy policy{.occluded_level = float_of(given["occluded"]),
                         .outside_frustum_level = float_of(given["outside_frustum"]),
                         .halving_distance = float_of(given["halving_distance"]),
                         .approaching_factor = float_of(given["approaching_factor"]),
                         .receding_factor = float_of(given["receding_factor"]),
                         .min_rate = float_of(given["min_rate"]),
                         .margin = float_of(given["margin"]),
                         .hysteresis = float_of(given["hysteresis"])};
  for (const Value& ring : params["lod_rings"].items()) {
    if (!policy.rings.empty() && float_of(ring["radius"]) <= policy.rings.back().radius)
      problems.add(field_place(item_place("lod_rings", policy.rings.size()), "radius"),
                   "this is no larger than the ring before it; list the rings from the inside out");
    policy.rings.push_back({float_of(ring["radius"]), float_of(ring["rate"])});
  }
  return policy;
}

ViewerPlan viewers_over(const Layout& layout, const Record& params, Problems& problems) {
  Box box{layout.members[0].start.position, layout.members[0].start.position};
  for (const Member& member : layout.members) {
    box.cover(member.start.position);
    if (member.has_goal) box.cover(member.target);
  }
  check_viewer_paths(params, layout.has_height || layout.level ? 3 : 2, layout.level ? "a level is" : "the agents are",
                     problems);
  ViewerPlan plan = read_viewers(params, box.low, box.high);
  for (std::vector<Float3>& path : plan.paths) {
    if (layout.level) std::ranges::transform(path, path.begin(), navigation::from_y_up);
  }
  return plan;
}

double length_of_way_m(const Member& member, const Kind& kind, Terrain& terrain) {
  Way way;
  terrain.find_way(member.start.position, member.target, kind.settings.radius, navigation::DoorStates(), way);
  double way_m = kind.wander_distance;
  for (std::size_t i = way.points.size() - 1; i > 0; --i) way_m += length(way.points[i] - way.points[i - 1]);
  return way_m;
}

/// By when every agent should long have arrived, or nothing if the run never ends by itself. Without routes, only
/// which of the two it is counts.
std::optional<double> time_for_all_trips_s(const Layout& layout, bool plans_routes) {
  std::optional<double> latest_s;
  const std::unique_ptr<Terrain> terrain = terrain_of(layout);
  const double last_door_s = layout.door_moves.empty() ? 0 : layout.door_moves.back().time_s;
  for (const Member& member : layout.members) {
    const Kind& kind = layout.kinds[member.kind];
    if (kind.wander_distance > 0 && !kind.leaves_on_arrival) return {};
    if (!member.has_goal) continue;
    const double speed = kind.free_speed();
    const double way_m = plans_routes ? length_of_way_m(member, kind, *terrain) : 0;
    const double trip_s = speed > 0 ? std::min(trip_allowance * way_m / speed, 1e7) : 0;
    latest_s = std::max(latest_s.value_or(0),
                        std::max(kind.start_s, last_door_s) + std::max(std::round(trip_s), open_ended_s));
  }
  return latest_s;
}

Timeline read_timeline(const Record& params, const Scene& scene, Problems& problems) {
  const std::optional<double> trips_s = time_for_all_trips_s(scene.layout, params["duration_s"].is_null());
  Timeline timeline{
      scene.step_s, params["warmup_s"].number(),
      params["duration_s"].optional_number().value_or(std::max(trips_s.value_or(open_ended_s), scene.step_s))};
  if (scene.frames_in(timeline.end_s()) == scene.frames_in(timeline.warmup_s))
    problems.add("duration_s", fmt::format("found {} s, which holds no step of {} s", exact_text(timeline.duration_s),
                                           exact_text(scene.step_s)));
  for (const Kind& kind : scene.layout.kinds) {
    if (kind.start_s > 0 && scene.start_frame(kind) >= scene.frames_in(timeline.end_s()))
      problems.add(kind.place, fmt::format("start_s is {} s, and the run ends at {} s; raise duration_s",
                                           exact_text(kind.start_s), exact_text(timeline.end_s())));
  }
  // A run that ends by itself has no slices that are alike.
  const double longest_period = std::max(1.0 / scene.rates.min_rate, static_cast<double>(scene.density.step_frames));
  timeline.shortest_slice_s = trips_s ? 0 : longest_period * scene.step_s;
  return timeline;
}

}  // namespace

std::unique_ptr<World> CrowdScenario::prepare(const Record& params, SharedInputs& shared, Problems& problems) const {
  const std::size_t earlier_problems = problems.reports();
  Scene scene{.layout = read_layout(params, shared, problems), .step_s = params["time_step_s"].number()};
  scene.rates = read_rates(params, problems);
  if (problems.reports() > earlier_problems) return nullptr;

  scene.avoidance = read_avoidance(params["avoidance"].text(), scene.layout.has_height, problems);
  scene.uses_waypoints = params["waypoints"].boolean();
  scene.overlap_every = params["overlap_every"].integer<std::uint64_t>();
  scene.viewers = viewers_over(scene.layout, params, problems);
  const Value& density = params["density"];
  scene.density = {std::max<std::uint64_t>(scene.frames_in(density["step_s"].number()), 1),
                   float_of(density["cell_radii"]), float_of(density["jam_coverage"]),
                   float_of(density["slowest_share"])};
  const Value& proxy = params["proxy"];
  scene.proxy = {float_of(proxy["place_radii"]), proxy["crowding"].boolean(), proxy["queues"].boolean()};
  const Timeline timeline = read_timeline(params, scene, problems);
  if (problems.reports() > earlier_problems) return nullptr;

  scene.warmup_frames = scene.frames_in(timeline.warmup_s);
  scene.end_frames = scene.frames_in(timeline.end_s());
  add_warnings(scene.layout, scene.step_s);
  return std::make_unique<CrowdWorld>(std::move(scene), timeline);
}

}  // namespace lodbench::crowd
