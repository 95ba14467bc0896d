#include "scenarios/crowd/population.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/support/random.hpp"

namespace lodbench::crowd {
namespace {

enum class Purpose : std::uint8_t { jitter, goal };

constexpr double look_every_s = 1;
constexpr int most_goal_draws = 64;

/// A point in the cube from -1 to 1.
lod::Float3 draw_offset(Seed seed, std::uint32_t member, Purpose purpose, std::uint64_t counter) {
  const std::uint64_t bits = random_bits(seed, member, static_cast<std::uint32_t>(purpose), counter);
  const auto part = [bits](unsigned shift) {
    return (static_cast<float>(bits >> shift & 0x1fffffU) + 0.5F) * 0x1p-20F - 1;
  };
  return {part(0), part(21), part(42)};
}

}  // namespace

Population::Population(const Scene& scene, Seed seed, bool uses_simd, bool agents_avoid)
    : scene_(scene),
      seed_(seed),
      agents_avoid_(agents_avoid),
      crowd_({scene.avoidance, &scene.layout.obstacles, uses_simd}),
      ids_(scene.layout.members.size()),
      members_(ids_.size()),
      trips_(ids_.size()),
      entry_order_(ids_.size()) {
  const Layout& layout = scene.layout;
  crowd_.reserve(ids_.size());
  std::iota(entry_order_.begin(), entry_order_.end(), 0);
  std::ranges::stable_sort(entry_order_, {},
                           [&layout](std::uint32_t member) { return layout.kind_of(member).start_s; });
  with_goal_ = static_cast<std::uint32_t>(std::ranges::count(layout.members, true, &Member::has_goal));
  has_wanderers_ = std::ranges::any_of(
      layout.kinds, [](const Kind& kind) { return kind.wander_distance > 0 && !kind.leaves_on_arrival; });
  if (scene.uses_waypoints && !layout.obstacles.empty()) {
    graph_.emplace(layout.obstacles);
    navigators_.resize(ids_.size());
  }
}

std::span<const std::uint32_t> Population::admit(std::uint64_t frames_done) {
  const std::size_t first = admitted_;
  while (admitted_ < entry_order_.size() &&
         scene_.start_frame(scene_.layout.kind_of(entry_order_[admitted_])) <= frames_done)
    add(entry_order_[admitted_++]);
  return std::span(entry_order_).subspan(first, admitted_ - first);
}

void Population::add(std::uint32_t member) {
  const Member& planned = scene_.layout.members[member];
  const Kind& kind = scene_.layout.kind_of(member);
  lod::AgentSettings settings = kind.settings;
  if (!agents_avoid_) settings.max_neighbors = 0;
  const lod::Float3 position = planned.start.position + kind.jitter * draw_offset(seed_, member, Purpose::jitter, 0);
  ids_[member] = crowd_.add({position, planned.start.velocity}, settings).value();
  members_[ids_[member].index] = member;
  if (planned.has_goal) {
    pick_goal(member);
  } else {
    crowd_.set_preferred_velocity(ids_[member], planned.target);
  }
}

void Population::head_for_goal(std::uint32_t member, lod::Float3 goal) {
  const Kind& kind = scene_.layout.kind_of(member);
  if (trips_[member].arrival_frame == never || kind.wander_distance > 0) {
    crowd_.set_goal(ids_[member], goal, kind.arrival_distance);
  } else {
    crowd_.head_for(ids_[member], goal);
  }
}

void Population::pick_goal(std::uint32_t member) {
  const Kind& kind = scene_.layout.kind_of(member);
  const lod::ObstacleMap& obstacles = scene_.layout.obstacles;
  lod::Float3 goal = scene_.layout.members[member].target;
  for (int draws = 0; kind.wander_distance > 0 && draws < most_goal_draws; ++draws) {
    const lod::Float2 offset = draw_offset(seed_, member, Purpose::goal, trips_[member].goals_drawn++).xy();
    const lod::Float2 drawn = goal.xy() + kind.wander_distance * offset;
    if (dot(offset, offset) > 1 || (!obstacles.empty() && obstacles.obstacle_at(drawn))) continue;
    goal = lod::on_ground(drawn);
    break;
  }
  head_for_goal(member, goal);
  if (graph_) navigators_[member] = {.route = {.goal = goal.xy()}};
}

void Population::steer(std::uint32_t member, std::uint64_t frames_done) {
  if (!graph_ || navigators_[member].next_look_frame > frames_done) return;
  Navigator& navigator = navigators_[member];
  const lod::AgentSettings& settings = scene_.layout.kind_of(member).settings;
  if (!scene_.layout.members[member].has_goal || settings.is_scripted) {
    navigator.next_look_frame = never;
    return;
  }
  lod::Route& route = navigator.route;
  const bool has_way = graph_->follow(crowd_.state(ids_[member]).position.xy(), settings.radius, route);
  if (route.waypoints.empty()) {
    head_for_goal(member, lod::on_ground(route.goal));
  } else {
    crowd_.head_for(ids_[member], lod::on_ground(route.waypoints.back()));
  }
  // A search that fails visits the whole graph, so it is repeated less and less often.
  navigator.failures = has_way ? 0 : std::min<std::uint64_t>(navigator.failures + 1, 10);
  const std::uint64_t period = std::max<std::uint64_t>(scene_.frames_in(look_every_s), 1) << (2 * navigator.failures);
  navigator.next_look_frame = frames_done + period - (frames_done + member) % period;
}

void Population::steer_all(std::uint64_t frames_done) {
  for (std::uint32_t member = 0; member < navigators_.size(); ++member) {
    if (is_present(member)) steer(member, frames_done);
  }
}

void Population::note_arrivals(std::uint64_t frames_done) {
  for (const lod::AgentId agent : crowd_.arrivals()) {
    const std::uint32_t member = member_of(agent);
    const Kind& kind = scene_.layout.kind_of(member);
    if (trips_[member].arrival_frame == never) {
      trips_[member].arrival_frame = frames_done;
      ++arrived_;
    }
    if (kind.leaves_on_arrival) {
      leaving_.push_back(member);
    } else if (kind.wander_distance > 0) {
      pick_goal(member);
    }
  }
}

std::span<const std::uint32_t> Population::dismiss() {
  dismissed_.clear();
  dismissed_.swap(leaving_);
  // Later agents inherit their indices, which must not depend on the order in which the crowd reports.
  std::ranges::sort(dismissed_);
  for (const std::uint32_t member : dismissed_) crowd_.remove(std::exchange(ids_[member], {}));
  return dismissed_;
}

double Population::arrived_share() const {
  return with_goal_ > 0 ? static_cast<double>(arrived_) / with_goal_ : 1;
}

}  // namespace lodbench::crowd
