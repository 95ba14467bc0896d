#include "scenarios/market/people.hpp"

#include "scenarios/market/tour.hpp"

namespace lodbench::market {
namespace {

using lod::Float2;

constexpr float cell_m = 10;
constexpr float arrival_m = 1;
constexpr double browsing_s = 4;
/// For the places of those who do not exist: how long an errand takes, and how often they move.
constexpr double errand_s = 15;
constexpr std::uint32_t drift_frames = 16;
/// How long before walking on someone counts as moving: the longest wait for an update, and a few frames for a trade.
constexpr std::uint32_t notice_frames = 12;
constexpr std::uint32_t parked_per_viewer = 6;
/// How far from its last place someone may turn up, and a parked thing.
constexpr float return_reach_m = 1;
constexpr float bay_reach_m = 1;

lod::CellLayout cells_for(const Grounds& grounds) {
  const auto side = static_cast<std::int16_t>(std::ceil(grounds.side_m() / cell_m));
  return {{}, cell_m, side, side};
}

lod::AgentSettings settings_for(Locomotion locomotion) {
  constexpr std::array<std::uint16_t, 4> neighbors{10, 3, 0, 0};
  return {.radius = body_radius_m,
          .max_speed = 1.6F,
          .preferred_speed = walking_speed,
          .horizon_s = 2,
          .obstacle_horizon_s = 0.5F,
          .neighbor_distance = locomotion == Locomotion::orca ? 5.0F : 3.0F,
          .max_neighbors = neighbors[static_cast<std::size_t>(locomotion)],
          .is_scripted = locomotion == Locomotion::none};
}

Float2 direction_of(Float2 offset) {
  return length(offset) > 1e-4F ? (1 / length(offset)) * offset : Float2{1, 0};
}

}  // namespace

People::People(const Scene& scene, Seed seed)
    : scene_(scene),
      seed_(seed),
      records_(scene.entities()),
      positions_(scene.entities()),
      motions_(scene.entities(), 1),
      grid_(cells_for(*scene.grounds), scene.entities()),
      // Nobody here stays stuck, as people give up a goal that takes too long.
      crowd_({.obstacles = &scene.grounds->stalls(), .breaks_deadlocks = false}),
      graph_(scene.grounds->stalls(), lod::TightEnds::refused) {
  levels_.reserve(scene.entities());
  for (std::uint32_t entity = 0; entity < scene.entities(); ++entity) levels_.push_back(absent(is_person(entity)));
  standing_work_[Work::frames] = 1;
  place_everyone();
}

void People::place_everyone() {
  for (std::uint32_t entity = 0; entity < scene_.entities(); ++entity) {
    Draws draws = draws_of(entity);
    Float2& home = records_[entity].home = scene_.grounds->draw_place(draws);
    if (entity < scene_.viewers) {
      const Aisle aisle = aisle_of(scene_, seed_, entity);
      home = aisle.at(leader_goal_m);
      put(entity, aisle.at(leader_start_m));
    } else if (is_person(entity)) {
      put(entity, scene_.grounds->draw_errand(home, draws));
    } else {
      const std::uint32_t viewer = (entity - scene_.people) / parked_per_viewer;
      const std::uint32_t bay = (entity - scene_.people) % parked_per_viewer;
      if (viewer < scene_.viewers)
        home = aisle_of(scene_, seed_, viewer)
                   .at(tour_start_m + 7 + 1.5F * static_cast<float>(bay), bay % 2 == 0 ? 2 : -2);
      put(entity, home);
    }
  }
}

std::uint32_t People::frame_after(double seconds) const {
  return frame_ + static_cast<std::uint32_t>(seconds / scene_.timeline.step_s);
}

void People::put(std::uint32_t entity, Float2 position) {
  positions_[entity] = lod::on_ground(position);
  grid_.assign(entity, grid_.layout().under(position, 0));
}

/// Somewhere that it could have walked to. The draw never takes it into or out of view.
void People::draw_return(std::uint32_t entity, std::span<const lod::Viewer> viewers) {
  Record& record = records_[entity];
  if (record.incarnation++ == 0) return;
  const auto is_seen = [&](Float2 point) {
    return std::ranges::any_of(viewers, [&](const lod::Viewer& viewer) {
      return sight_of(viewer, {lod::on_ground(point), {}, body_radius_m}, &scene_.grounds->stalls()) ==
             lod::Sight::visible;
    });
  };
  const Float2 last = positions_[entity].xy();
  const float walked_m = walking_speed * static_cast<float>((frame_ - record.left_frame) * scene_.timeline.step_s);
  Draws draws = draws_of(entity);
  for (int attempt = 0; attempt < 3; ++attempt) {
    const Float2 point = is_person(entity) ? last + draws.offset(0.7F * std::min(walked_m, return_reach_m))
                                           : record.home + draws.offset(bay_reach_m);
    if (!scene_.grounds->is_blocked(point, body_radius_m) && is_seen(point) == is_seen(last)) return put(entity, point);
  }
}

/// If these stood still, people would walk out of view and none would walk in, and the view would empty unscored.
void People::drift_empty_places(std::span<const lod::Viewer> viewers) {
  due_.clear();
  for (const lod::Viewer& viewer : viewers) {
    grid_.each_object_under(viewer.position.xy(), viewer.range(), [this](std::uint32_t entity) {
      if (levels_[entity].existence == Existence::absent_person) due_.push_back(entity);
    });
  }
  if (viewers.size() > 1) {
    std::ranges::sort(due_);
    due_.erase(std::ranges::unique(due_).begin(), due_.end());
  }
  pending_work_[Work::places_moved] += static_cast<double>(due_.size());
  const auto stride_m = static_cast<float>(walking_speed * drift_frames * scene_.timeline.step_s);
  for (const std::uint32_t entity : due_) {
    // Each errand has draws of its own, far from those of a person who exists.
    const auto errand = static_cast<std::uint32_t>(frame_ * scene_.timeline.step_s / errand_s + (entity % 16) / 16.0);
    std::uint32_t counter = (1U << 31U) + (errand << 12U);
    Draws draws{seed_, entity, counter};
    const Float2 place = positions_[entity].xy();
    const Float2 way = scene_.grounds->draw_errand(records_[entity].home, draws) - place;
    if (length(way) < arrival_m) continue;
    const Float2 step = stride_m * direction_of(way);
    // It skips a stall in the way. Its goal is in the open.
    Float2 next = place + step;
    while (scene_.grounds->is_blocked(next, body_radius_m) && length(next - place) < length(way)) next = next + step;
    put(entity, length(next - place) < length(way) ? next : place + way);
  }
}

void People::add_walker(std::uint32_t entity) {
  records_[entity].walker = static_cast<std::uint32_t>(walkers_.size());
  Walker& walker = walkers_.emplace_back(Walker{.entity = entity});
  const Float2 position = positions_[entity].xy();
  pick_goal(walker, position);
  if (entity < scene_.viewers && records_[entity].incarnation == 1) {
    walker.route.goal = records_[entity].home;
    walker.goal_until = frame_after(60);
  }
  walker.heading = direction_of(walker.route.goal - position);
  walker.agent =
      crowd_.add({positions_[entity], lod::on_ground(walking_speed * walker.heading)}).value_or(lod::AgentId());
}

void People::remove_walker(std::uint32_t entity) {
  Walker& walker = walkers_[records_[entity].walker];
  crowd_.remove(walker.agent);
  motions_[entity] = 1;
  records_[walkers_.back().entity].walker = records_[entity].walker;
  std::swap(walker, walkers_.back());
  walkers_.pop_back();
}

void People::set_levels(std::uint32_t entity, Levels levels, std::span<const lod::Viewer> viewers) {
  const Levels before = std::exchange(levels_[entity], levels);
  const bool is_created = levels.exists() && !before.exists();
  const Usage cost = scene_.terms.cost_of(levels);
  const Usage cost_before = scene_.terms.cost_of(before);
  for (std::size_t k = 0; k < cost.size(); ++k) {
    steady_usage_[k] += cost[k] - cost_before[k];
    if (is_created) creation_usage_[k] += scene_.terms.creation_cost(is_person(entity))[k];
  }
  if (before.exists()) --standing_work_[standing_work_of(before)];
  if (levels.exists()) ++standing_work_[standing_work_of(levels)];
  ++pending_work_[Work::level_changes];
  if (is_created) ++pending_work_[is_person(entity) ? Work::people_created : Work::parked_created];
  if (is_created) draw_return(entity, viewers);
  if (before.exists() && !levels.exists()) records_[entity].left_frame = frame_;
  if (!is_person(entity)) return;

  if (is_created) add_walker(entity);
  if (before.exists() && !levels.exists()) remove_walker(entity);
  if (!levels.exists()) return;
  Walker& walker = walkers_[records_[entity].walker];
  if (levels.locomotion != before.locomotion) crowd_.set_settings(walker.agent, settings_for(levels.locomotion));
  if (levels.goals != before.goals) walker.route.waypoints.clear();
}

void People::pick_goal(Walker& walker, Float2 position) {
  Draws draws = draws_of(walker.entity);
  walker.route.goal = scene_.grounds->draw_errand(records_[walker.entity].home, draws);
  walker.route.waypoints.clear();
  walker.goal_until = frame_after(2 * browsing_s + 1.5 * length(walker.route.goal - position) / walking_speed);
}

/// On errands a person finds a way round the stalls, and browses on arriving. On a beeline they do neither.
Float2 People::walk_to_goal(Walker& walker, Float2 position, bool runs_errands) {
  if (length(walker.route.goal - position) < arrival_m || frame_ >= walker.goal_until) {
    pick_goal(walker, position);
    if (runs_errands) walker.browses_until = frame_after(browsing_s);
  }
  if (frame_ < walker.browses_until) return {};
  // Someone whom a cheap level has left in a stall first walks out of it.
  if (runs_errands && !scene_.grounds->is_blocked(position, 0)) graph_.follow(position, body_radius_m, walker.route);
  const Float2 next = walker.route.waypoints.empty() ? walker.route.goal : walker.route.waypoints.back();
  walker.heading = direction_of(next - position);
  return walking_speed * walker.heading;
}

Float2 People::wander(Walker& walker, Float2 position) {
  if (frame_ >= walker.turns_at) {
    Draws draws = draws_of(walker.entity);
    walker.heading =
        direction_of(0.5F * walker.heading + draws.offset(1) + 0.02F * (records_[walker.entity].home - position));
    walker.turns_at = frame_after(1);
  }
  return walking_speed * walker.heading;
}

void People::animate(std::uint32_t entity, Bones level) {
  // A stride takes 32 frames, and people are out of step.
  const float phase = static_cast<float>((frame_ * 8 + entity * 37) % 256) / 256;
  if (makes_poses_) scene_.skeleton->pose(level, phase, posed_);
  ++pending_work_[work_of(level)];
}

void People::step(std::span<const lod::Viewer> viewers, const ParallelFor& parallel_for) {
  const auto step_s = static_cast<float>(scene_.timeline.step_s);
  due_.clear();
  for (std::uint32_t index = 0; index < walkers_.size(); ++index) {
    Walker& walker = walkers_[index];
    const Levels levels = levels_[walker.entity];
    if (((frame_ + walker.entity) & (levels.period() - 1)) != 0) continue;
    const Float2 position = crowd_.state(walker.agent).position.xy();
    const Float2 velocity = levels.goals == Goals::wander
                                ? wander(walker, position)
                                : walk_to_goal(walker, position, levels.goals == Goals::errands);
    const bool stays = levels.goals != Goals::wander && walker.browses_until > frame_ + notice_frames;
    motions_[walker.entity] = stays ? 0 : 1;
    crowd_.set_preferred_velocity(walker.agent, lod::on_ground(velocity));
    crowd_.wake(walker.agent, step_s * static_cast<float>(levels.period()));
    due_.push_back(index);
    ++pending_work_[work_of(levels.locomotion)];
    ++pending_work_[work_of(levels.goals)];
    if (levels.bones != Bones::unused) animate(walker.entity, levels.bones);
  }
  crowd_.step_woken(step_s, parallel_for);
  for (const std::uint32_t index : due_) put(walkers_[index].entity, crowd_.state(walkers_[index].agent).position.xy());

  updates_ += due_.size();
  if (frame_ % drift_frames == drift_frames - 1) drift_empty_places(viewers);
  ++frame_;
  std::ranges::transform(pending_work_.values, standing_work_.values, work_.values.begin(), std::plus());
  pending_work_ = {};
  for (std::size_t k = 0; k < usage_.size(); ++k) usage_[k] = steady_usage_[k] + std::exchange(creation_usage_[k], 0);
}

}  // namespace lodbench::market
