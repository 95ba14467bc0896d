#include "scenarios/crowd/measure/meter.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "scenarios/common/distribution.hpp"

namespace lodbench::crowd {
namespace {

constexpr float stalled_speed_share = 0.1F;

double ratio(double sum, double count) {
  return count > 0 ? sum / count : 0;
}

}  // namespace

std::vector<Metric> meter_metrics() {
  std::vector<Metric> metrics{
      {.name = "arrival_mean_s",
       .help = "Time from an agent's start to its first arrival, capped at the end of the run",
       .finished_share = "arrived_share"},
      {.name = "arrival_p95_s", .help = "95th percentile of those times", .finished_share = "arrived_share"},
      {.name = "path_mean_m", .help = "Distance walked in that time", .finished_share = "arrived_share"},
      {"speed_mean", "Speed, over agents and frames"},
      {"acceleration_mean", "Change of velocity in a frame over its length. Lower is smoother"},
      {"stalled_share", "Share of the agents that are on their way, but below a tenth of their preferred speed"},
      {"overlaps_per_agent", "Others that an agent overlaps at a time, by more than 1% of the smaller radius"},
      {"overlap_depth_mean_m", "Depth of those overlaps"},
      {"overlap_depth_max_m", "The deepest of them"}};
  const std::size_t shared = metrics.size();
  for (std::size_t i = 0; i < shared; ++i)
    metrics.push_back(
        {"view_" + metrics[i].name, i < 3 ? "The same, of the agents that arrived in view" : "The same, in view"});
  metrics.push_back({"view_agents", "Agents in view at a time. Where this is 0, so are the other figures in view"});
  metrics.push_back(
      {"view_proxy_share", "Share of the agents in view that proxy has not yet handed to the full model"});
  metrics.push_back({"arrived_share", "Share of the agents with a goal that have arrived"});
  metrics.push_back(
      {"obstacle_depth_max_m",
       "The farthest that any part of an agent was inside an obstacle; on a level, that its centre was off the mesh"});
  metrics.push_back({"corridor_speed_mean", "Speed along a corridor, each agent's own way, without its sway"});
  metrics.push_back(
      {"corridor_lane_order",
       "Of the pairs in line along a corridor, the share that walk the same way: 0.5 if mixed, 1 in lanes"});
  metrics.push_back(
      {"arrival_flow_per_s",
       "Arrivals a second, without the first and the last tenth. Behind a jammed door, it is the door's flow"});
  return metrics;
}

Meter::Meter(const Scene& scene, const Population& population)
    : scene_(scene),
      population_(population),
      tracks_(scene.layout.members.size()),
      finder_(scene.layout),
      lanes_(scene.layout) {
  for (std::size_t member = 0; member < tracks_.size(); ++member)
    tracks_[member].velocity = scene.layout.members[member].start.velocity;
}

void Meter::observe_member(std::uint32_t member, const lod::AgentState& state, std::span<const lod::Viewer> viewers,
                           std::uint64_t frames_done) {
  const Kind& kind = scene_.layout.kind_of(member);
  Track& track = tracks_[member];
  const float speed = length(state.velocity);
  const float change = length(state.velocity - std::exchange(track.velocity, state.velocity));
  track.was_in_view =
      is_in_view(population_.terrain(), viewers, {state.position, state.velocity, kind.settings.radius});
  const std::uint64_t arrival_frame = population_.arrival_frame(member);
  if (arrival_frame >= frames_done) track.path_m += speed * scene_.step_s;
  if (arrival_frame == frames_done) track.arrived_in_view = track.was_in_view;
  if (frames_done <= scene_.warmup_frames) return;

  const Member& planned = scene_.layout.members[member];
  const bool is_on_its_way = arrival_frame > frames_done || kind.wander_distance > 0;
  const bool is_stalled = is_on_its_way && speed < stalled_speed_share * population_.free_speed_of(member);
  if (scene_.layout.loop_m > 0) progress_ += planned.target.x < 0 ? -state.velocity.x : state.velocity.x;
  const auto count = [&](Tally& tally) {
    tally.agent_frames += 1;
    tally.speed += speed;
    tally.acceleration += change;
    tally.stalls += is_stalled ? 1 : 0;
  };
  count(all_);
  if (track.was_in_view) count(in_view_);
  if (logbook_) logbook_->note_step(member, {state.position.xy(), speed, change, is_stalled, track.was_in_view});
}

void Meter::observe(const Mover& mover, std::span<const lod::Viewer> viewers, std::uint64_t frames_done) {
  bodies_.clear();
  for (std::uint32_t member = 0; member < tracks_.size(); ++member) {
    if (!population_.is_present(member)) continue;
    const lod::AgentState state = mover.state(member);
    observe_member(member, state, viewers, frames_done);
    if (frames_done > scene_.warmup_frames && tracks_[member].was_in_view && mover.level(member) == 0)
      ghosts_in_view_ += 1;
    bodies_.push_back({state.position, member});
  }
  if (frames_done <= scene_.warmup_frames) return;
  ++measured_frames_;
  if ((frames_done - scene_.warmup_frames - 1) % scene_.overlap_every != 0) return;
  sample_overlaps();
  if (scene_.layout.loop_m > 0) lanes_.add(bodies_);
  if (logbook_) logbook_->note_sample(bodies_, frames_done);
}

void Meter::sample_obstacles(const Body& body) {
  const lod::ObstacleMap& obstacles = scene_.layout.obstacles;
  const lod::AgentSettings& own = scene_.layout.kind_of(body.member).settings;
  if (own.is_scripted) return;
  if (scene_.layout.level) {
    const float off_m = length((scene_.layout.level->place_of(body.position).point - body.position).xy());
    deepest_in_wall_m_ = std::max(deepest_in_wall_m_, off_m);
    return;
  }
  bool& may_be_inside = tracks_[body.member].may_be_in_obstacle;
  float depth_m = own.radius - obstacles.distance_to_edge(body.position.xy(), own.radius);
  if ((may_be_inside || depth_m > own.radius / 2) && obstacles.obstacle_at(body.position.xy()))
    depth_m = own.radius + obstacles.distance_to_edge(body.position.xy(), 1e6F);
  may_be_inside = depth_m > own.radius / 2;
  deepest_in_wall_m_ = std::max(deepest_in_wall_m_, depth_m);
}

void Meter::sample_overlaps() {
  all_.sampled_agent_frames += static_cast<double>(bodies_.size());
  for (const Body& body : bodies_) {
    in_view_.sampled_agent_frames += tracks_[body.member].was_in_view ? 1 : 0;
    if (scene_.layout.level || !scene_.layout.obstacles.empty()) sample_obstacles(body);
  }
  finder_.find(bodies_, [this](const Overlap& overlap) {
    const auto count = [&overlap](Tally& tally) {
      tally.overlaps += 1;
      tally.overlap_depth_m += overlap.depth_m;
      tally.deepest_overlap_m = std::max<double>(tally.deepest_overlap_m, overlap.depth_m);
    };
    for (const std::uint32_t body : {overlap.first, overlap.second}) {
      count(all_);
      if (tracks_[bodies_[body].member].was_in_view) count(in_view_);
      if (logbook_) logbook_->note_overlap(bodies_[body].member);
    }
  });
}

void Meter::add_motion(const Tally& tally, const std::string& prefix, Record& metrics) const {
  metrics.set(prefix + "speed_mean", ratio(tally.speed, tally.agent_frames));
  metrics.set(prefix + "acceleration_mean", ratio(tally.acceleration / scene_.step_s, tally.agent_frames));
  metrics.set(prefix + "stalled_share", ratio(tally.stalls, tally.agent_frames));
  metrics.set(prefix + "overlaps_per_agent", ratio(tally.overlaps, tally.sampled_agent_frames));
  metrics.set(prefix + "overlap_depth_mean_m", ratio(tally.overlap_depth_m, tally.overlaps));
  metrics.set(prefix + "overlap_depth_max_m", tally.deepest_overlap_m);
}

double Meter::trip_s(std::uint32_t member) const {
  const std::uint64_t last = std::min(population_.arrival_frame(member), scene_.end_frames);
  const std::uint64_t first = std::min(scene_.start_frame(scene_.layout.kind_of(member)), last);
  return static_cast<double>(last - first) * scene_.step_s;
}

double Meter::arrival_flow_per_s() const {
  std::vector<std::uint64_t> frames;
  for (std::uint32_t member = 0; member < tracks_.size(); ++member) {
    if (population_.arrival_frame(member) != Population::never) frames.push_back(population_.arrival_frame(member));
  }
  if (frames.size() < 2) return 0;
  std::ranges::sort(frames);
  const std::size_t first = frames.size() / 10;
  const std::size_t last = frames.size() - 1 - first;
  // Those who all arrive in one frame count as spread over it.
  const std::uint64_t span = std::max<std::uint64_t>(frames[last] - frames[first], 1);
  return static_cast<double>(last - first) / (static_cast<double>(span) * scene_.step_s);
}

void Meter::add_trips(bool only_in_view, const std::string& prefix, Record& metrics) const {
  Distribution times_s;
  double path_m = 0;
  for (std::uint32_t member = 0; member < tracks_.size(); ++member) {
    if (!scene_.layout.members[member].has_goal || (only_in_view && !tracks_[member].arrived_in_view)) continue;
    times_s.add(trip_s(member));
    path_m += tracks_[member].path_m;
  }
  metrics.set(prefix + "arrival_mean_s", times_s.mean());
  metrics.set(prefix + "arrival_p95_s", times_s.percentile(0.95));
  metrics.set(prefix + "path_mean_m", ratio(path_m, times_s.count()));
}

Record Meter::metrics() const {
  if (measured_frames_ == 0)
    throw std::runtime_error("every agent arrived during the warm-up, so nothing was measured; lower warmup_s");
  Record metrics{{"view_agents", ratio(in_view_.agent_frames, measured_frames_)},
                 {"view_proxy_share", ratio(ghosts_in_view_, in_view_.agent_frames)},
                 {"arrived_share", population_.arrived_share()},
                 {"obstacle_depth_max_m", deepest_in_wall_m_},
                 {"corridor_speed_mean", ratio(progress_, all_.agent_frames)},
                 {"corridor_lane_order", lanes_.order()},
                 {"arrival_flow_per_s", arrival_flow_per_s()}};
  add_trips(false, "", metrics);
  add_trips(true, "view_", metrics);
  add_motion(all_, "", metrics);
  add_motion(in_view_, "view_", metrics);
  return metrics;
}

void Meter::keep_records(std::string_view table) {
  if (!logbook_) logbook_.emplace(scene_);
  logbook_->keep(table);
}

RecordTable Meter::records(std::string_view table) const {
  if (!logbook_) return {};
  if (table == "sightings") return logbook_->sightings();
  return logbook_->agents([this](std::uint32_t member) -> std::optional<Logbook::Trip> {
    if (!scene_.layout.members[member].has_goal) return std::nullopt;
    return Logbook::Trip{trip_s(member), tracks_[member].path_m,
                         population_.arrival_frame(member) != Population::never};
  });
}

}  // namespace lodbench::crowd
