#include "scenarios/crowd/population.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/support/portable_math.hpp"
#include "core/support/random.hpp"

namespace lodbench::crowd {
namespace {

enum class Purpose : std::uint8_t { jitter, goal, pace };

constexpr int most_goal_draws = 64;

/// A point in the cube from -1 to 1.
lod::Float3 draw_offset(Seed seed, std::uint32_t member, Purpose purpose, std::uint64_t counter) {
  const std::uint64_t bits = random_bits(seed, member, static_cast<std::uint32_t>(purpose), counter);
  const auto part = [bits](unsigned shift) {
    return (static_cast<float>(bits >> shift & 0x1fffffU) + 0.5F) * 0x1p-20F - 1;
  };
  return {part(0), part(21), part(42)};
}

/// The normal distribution's, to within 0.02, by Tukey's lambda distribution. It is cut off at 2.5 either way.
float normal_quantile(double share) {
  const auto power = [](double base) { return portable::exp(0.14 * portable::log(base)); };
  return static_cast<float>(std::clamp(4.91 * (power(share) - power(1 - share)), -2.5, 2.5));
}

std::unique_ptr<Walkers> walkers_of(const Scene& scene, bool uses_simd) {
  if (scene.layout.level) return level_walkers(scene, uses_simd);
  return polygon_walkers(scene, uses_simd);
}

}  // namespace

Population::Population(const Scene& scene, Seed seed, bool uses_simd, bool agents_avoid)
    : scene_(scene),
      seed_(seed),
      agents_avoid_(agents_avoid),
      terrain_(terrain_of(scene.layout)),
      walkers_(walkers_of(scene, uses_simd)),
      trips_(scene.layout.members.size()),
      entry_order_(trips_.size()),
      doors_(scene.layout.level ? scene.layout.level->mesh.door_count() : 0) {
  const Layout& layout = scene.layout;
  walkers_->crowd().reserve(trips_.size());
  std::iota(entry_order_.begin(), entry_order_.end(), 0);
  std::ranges::stable_sort(entry_order_, {},
                           [&layout](std::uint32_t member) { return layout.kind_of(member).start_s; });
  with_goal_ = static_cast<std::uint32_t>(std::ranges::count(layout.members, true, &Member::has_goal));
  has_wanderers_ = std::ranges::any_of(
      layout.kinds, [](const Kind& kind) { return kind.wander_distance > 0 && !kind.leaves_on_arrival; });
  if (std::ranges::any_of(layout.kinds, [](const Kind& kind) { return kind.speed_spread > 0; })) draw_paces();
}

/// The seed deals out evenly spaced quantiles. So even a few agents have the right mean, and one alone has the mean.
void Population::draw_paces() {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> shuffled;
  for (std::uint32_t member = 0; member < size(); ++member) {
    if (scene_.layout.kind_of(member).speed_spread > 0)
      shuffled.emplace_back(random_bits(seed_, member, static_cast<std::uint32_t>(Purpose::pace), 0), member);
  }
  std::ranges::sort(shuffled);
  paces_.assign(size(), 1);
  for (std::size_t rank = 0; rank < shuffled.size(); ++rank) {
    const std::uint32_t member = shuffled[rank].second;
    const double share = (static_cast<double>(rank) + 0.5) / static_cast<double>(shuffled.size());
    paces_[member] = 1 + scene_.layout.kind_of(member).speed_spread * normal_quantile(share);
  }
}

float Population::free_speed_of(std::uint32_t member) const {
  const Member& planned = scene_.layout.members[member];
  const lod::AgentSettings& settings = scene_.layout.kind_of(member).settings;
  return std::min(pace_of(member) * (planned.has_goal ? settings.preferred_speed : length(planned.target)),
                  settings.max_speed);
}

bool Population::move_doors(std::uint64_t frames_done) {
  const std::vector<DoorMove>& moves = scene_.layout.door_moves;
  const std::size_t first = door_moves_done_;
  for (; door_moves_done_ < moves.size() && scene_.first_frame_from(moves[door_moves_done_].time_s) <= frames_done;
       ++door_moves_done_) {
    const DoorMove& move = moves[door_moves_done_];
    doors_.set_open(move.door, move.opens);
    walkers_->set_door_open(move.door, move.opens);
  }
  return door_moves_done_ > first;
}

std::span<const std::uint32_t> Population::admit(std::uint64_t frames_done) {
  const std::size_t first = admitted_;
  for (; admitted_ < size() && scene_.start_frame(scene_.layout.kind_of(entry_order_[admitted_])) <= frames_done;
       ++admitted_) {
    trips_[entry_order_[admitted_]].is_present = true;
    pick_goal(entry_order_[admitted_]);
  }
  return std::span(entry_order_).subspan(first, admitted_ - first);
}

lod::AgentState Population::start_of(std::uint32_t member) const {
  const lod::AgentState& planned = scene_.layout.members[member].start;
  const lod::Float3 offset = scene_.layout.kind_of(member).jitter * draw_offset(seed_, member, Purpose::jitter, 0);
  return {terrain_->shifted(planned.position, offset), planned.velocity};
}

void Population::embody(std::uint32_t member, const lod::AgentState& state, std::optional<lod::Float3> stage) {
  const Member& planned = scene_.layout.members[member];
  lod::AgentSettings settings = scene_.layout.kind_of(member).settings;
  settings.preferred_speed *= pace_of(member);
  if (!agents_avoid_) settings.max_neighbors = 0;
  walkers_->add(member, state, settings);
  if (planned.has_goal) {
    walkers_->set_goal(member, stage.value_or(goal_of(member)));
  } else {
    walkers_->crowd().set_preferred_velocity(walkers_->id_of(member), pace_of(member) * planned.target);
  }
}

void Population::pick_goal(std::uint32_t member) {
  const float wander_distance = scene_.layout.kind_of(member).wander_distance;
  const lod::Float3 home = scene_.layout.members[member].target;
  Trip& trip = trips_[member];
  std::optional<lod::Float3> drawn;
  for (int draws = 0; wander_distance > 0 && !drawn && draws < most_goal_draws; ++draws) {
    const lod::Float2 offset = draw_offset(seed_, member, Purpose::goal, trip.goals_drawn++).xy();
    if (dot(offset, offset) <= 1) drawn = terrain_->goal_at(home + lod::on_ground(wander_distance * offset), home);
  }
  trip.goal = drawn.value_or(home);
}

void Population::steer_all(std::uint64_t frames_done) {
  if (!walkers_->needs_steering()) return;
  for (std::uint32_t member = 0; member < size(); ++member) {
    if (walkers_->contains(member)) walkers_->steer(member, frames_done);
  }
}

void Population::note_arrival(std::uint32_t member, std::uint64_t frames_done) {
  const Kind& kind = scene_.layout.kind_of(member);
  if (trips_[member].arrival_frame == never) {
    trips_[member].arrival_frame = frames_done;
    ++arrived_;
  }
  if (kind.leaves_on_arrival) {
    leaving_.push_back(member);
  } else if (kind.wander_distance > 0) {
    pick_goal(member);
    if (walkers_->contains(member)) walkers_->set_goal(member, goal_of(member));
  }
}

void Population::note_arrivals(std::uint64_t frames_done) {
  for (const lod::AgentId agent : walkers_->arrivals()) note_arrival(walkers_->member_of(agent), frames_done);
}

std::span<const std::uint32_t> Population::dismiss() {
  dismissed_.clear();
  dismissed_.swap(leaving_);
  // Later agents inherit their indices, which must not depend on the order in which the crowd reports.
  std::ranges::sort(dismissed_);
  for (const std::uint32_t member : dismissed_) {
    trips_[member].is_present = false;
    if (walkers_->contains(member)) walkers_->remove(member);
  }
  return dismissed_;
}

double Population::arrived_share() const {
  return with_goal_ > 0 ? static_cast<double>(arrived_) / with_goal_ : 1;
}

}  // namespace lodbench::crowd
