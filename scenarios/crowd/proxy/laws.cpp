#include "scenarios/crowd/proxy/laws.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <functional>
#include <numbers>

#include "scenarios/crowd/proxy/trials.hpp"

namespace lodbench::crowd {
namespace {

/// Shares of the floor that bodies cover.
constexpr std::array corridor_coverages{0.03F, 0.06F, 0.1F, 0.14F, 0.19F, 0.26F, 0.4F};
constexpr std::array square_coverages{0.03F, 0.07F, 0.12F, 0.19F, 0.3F};
/// Room for agents' centres, in radii.
constexpr std::array door_rooms{0.5F, 1.0F,  2.0F,  3.0F,  4.0F,  5.0F,  6.0F,
                                8.0F, 10.0F, 13.0F, 17.0F, 23.0F, 32.0F, widest_neck_radii};
/// Those of them at which the other kinds of door are tried too.
constexpr std::array varied_rooms{1.0F, 3.0F, 6.0F, 13.0F, open_corner_radii};
/// Arrival distances, in radii.
constexpr std::array goal_distances{0.1F, 0.5F, 1.0F, 2.0F, 3.0F, 4.5F, 6.5F, 10.0F, 16.0F};
constexpr std::array corner_turns_rad{1.35F, 3.1F};

using Jobs = std::vector<std::function<void()>>;

/// It ends before the flow falls clearly below its highest.
Curve delays_of(std::span<const Walking> measured, float speed) {
  Curve curve;
  curve.add(0, 0);
  float highest_flow = 0;
  float density = 0;
  for (const Walking& walking : measured) {
    highest_flow = std::max(highest_flow, walking.density * walking.speed_share);
    if (walking.density * walking.speed_share < 0.92F * highest_flow) break;
    if (walking.density <= density) continue;
    density = walking.density;
    curve.add(density, (1 / std::clamp(walking.speed_share, 0.02F, 1.0F) - 1) / speed);
  }
  return curve;
}

/// Those of a table that lie on either side of one of the wanted values.
std::vector<float> those_round(std::span<const float> table, std::span<const float> wanted) {
  std::vector<float> found;
  for (std::size_t i = 0; i < table.size(); ++i) {
    const float low = i > 0 ? table[i - 1] : -1;
    const float high = i + 1 < table.size() ? table[i + 1] : HUGE_VALF;
    if (std::ranges::any_of(wanted, [&](float value) { return low < value && value < high; }))
      found.push_back(table[i]);
  }
  return found;
}

/// One kind of trial at several sizes, each with several seeds. It must stay where it is until its jobs have run.
class Series {
 public:
  template <typename Run>
  Series(std::span<const float> sizes, std::size_t seeds, const Run& run, Jobs& jobs)
      : seeds_(seeds), results_(sizes.size() * seeds) {
    for (std::size_t i = 0; i < results_.size(); ++i)
      jobs.emplace_back([this, i, run, size = sizes[i / seeds]] { results_[i] = run(size, i % seeds_); });
  }

  /// The mean flow by the room, over the flow of `base` if there is one.
  [[nodiscard]] Curve flows(const Curve* base = nullptr) const {
    Curve curve;
    float room_m = -1;
    for (std::size_t first = 0; first < results_.size(); first += seeds_) {
      // A mesh's cells may round two widths to one.
      if (results_[first].size <= room_m) continue;
      room_m = results_[first].size;
      float flow_per_s = 0;
      for (const Passing& passing : std::span(results_).subspan(first, seeds_))
        flow_per_s += passing.flow_per_s / static_cast<float>(seeds_);
      curve.add(room_m, base != nullptr ? std::min(flow_per_s / base->at(room_m), 1.0F) : flow_per_s);
    }
    return curve;
  }
  void add_densities(std::vector<float>& densities) const {
    for (const Passing& passing : results_) densities.push_back(passing.queue_density);
  }

 private:
  std::size_t seeds_;
  std::vector<Passing> results_;
};

/// The median, within what bodies allow.
float queue_density_of(std::vector<float> densities, float radius) {
  const float per_body_m2 = 1 / (std::numbers::pi_v<float> * radius * radius);
  if (densities.empty()) return 0.4F * per_body_m2;
  std::ranges::sort(densities);
  return std::clamp(densities[densities.size() / 2], 0.1F * per_body_m2, 2 * per_body_m2);
}

}  // namespace

NeckLaw Laws::at(const Neck& neck) const {
  if (neck.is_goal()) {
    const float gap_s = 1 / goal_flow.at(neck.room_m);
    return {gap_s, gap_s, 0, gap_s, gap_s};
  }
  const float door_s = 1 / door_flow.at(neck.room_m);
  const float turning_s = door_s / turning_share.at(neck.room_m);
  const float opposed_turning_s = door_s / opposed_turning_share.at(neck.room_m);
  const float corner_gap_s = 1 / corner_flow.at(1);
  const float sharper_s = std::max(1 / corner_flow.at(2) - corner_gap_s, 0.0F);
  // Those who hardly turn at a corner have all the room that they want.
  if (neck.kind == Neck::Kind::corner)
    return {corner_gap_s / 8, corner_gap_s, sharper_s, corner_gap_s / 8, corner_gap_s * opposed_turning_s / turning_s};
  const float straight_s = door_s / (1 + neck.deepness * (passage_share.at(neck.room_m) - 1));
  return {straight_s, std::max(turning_s, straight_s), sharper_s, door_s / opposed_share.at(neck.room_m),
          opposed_turning_s};
}

Kind typical_kind(const Layout& layout) {
  std::vector<const Kind*> kinds;
  double speed_sum = 0;
  double speed_sq_sum = 0;
  for (const Member& member : layout.members) {
    if (!layout.can_travel_unseen(member)) continue;
    const Kind& kind = *kinds.emplace_back(&layout.kinds[member.kind]);
    speed_sum += kind.free_speed();
    speed_sq_sum += double{kind.free_speed()} * kind.free_speed() * (1 + kind.speed_spread * kind.speed_spread);
  }
  assert(!kinds.empty());
  std::ranges::stable_sort(kinds, {},
                           [](const Kind* kind) { return std::pair(kind->settings.radius, kind->free_speed()); });
  Kind typical = *kinds[kinds.size() / 2];
  const double variance_share = speed_sq_sum * static_cast<double>(kinds.size()) / (speed_sum * speed_sum) - 1;
  typical.speed_spread = variance_share > 1e-6 ? static_cast<float>(std::min(std::sqrt(variance_share), 0.35)) : 0;
  return typical;
}

Laws measure_laws(const Scene& scene, const Kind& typical, std::span<const Neck> necks,
                  const ParallelFor& parallel_for) {
  const Trials trials(scene, typical);
  std::vector<float> rooms;
  std::vector<float> distances;
  for (const Neck& neck : necks) (neck.is_goal() ? distances : rooms).push_back(neck.room_m / typical.settings.radius);
  const std::vector<float> varied = those_round(varied_rooms, rooms);
  rooms.insert(rooms.end(), varied.begin(), varied.end());

  Laws laws;
  Jobs jobs{[&] { laws.corner_s = trials.round_a_corner(); }};
  std::array<Walking, corridor_coverages.size()> one_way;
  std::array<Walking, square_coverages.size()> mixed;
  for (std::size_t i = 0; i < one_way.size(); ++i)
    jobs.emplace_back([&, i] { one_way[i] = trials.along_a_corridor(corridor_coverages[i]); });
  for (std::size_t i = 0; i < mixed.size(); ++i)
    jobs.emplace_back([&, i] { mixed[i] = trials.across_a_square(square_coverages[i]); });
  const auto door = [&trials](Door kind) {
    return [&trials, kind](float room, Seed seed) { return trials.through_a_door(kind, room, seed); };
  };
  Series straight(those_round(door_rooms, rooms), 3, door(Door::straight), jobs);
  Series passages(varied, 1, door(Door::passage), jobs);
  Series turns(varied, 2, door(Door::turning), jobs);
  Series opposed(varied, 1, door(Door::opposed), jobs);
  Series opposed_turns(varied, 2, door(Door::opposed_turning), jobs);
  Series goals(
      those_round(goal_distances, distances), 2,
      [&trials](float distance, Seed seed) { return trials.to_one_goal(distance, seed); }, jobs);
  Series corners(
      {corner_turns_rad.data(), rooms.empty() ? 0 : corner_turns_rad.size()}, 2,
      [&trials](float turn_rad, Seed seed) { return trials.round_a_wall(turn_rad, seed); }, jobs);
  parallel_for(jobs.size(), [&jobs](std::size_t job) { jobs[job](); });

  laws.one_way_delay = delays_of(one_way, typical.free_speed());
  laws.mixed_delay = delays_of(mixed, typical.free_speed());
  laws.door_flow = straight.flows();
  laws.passage_share = passages.flows(&laws.door_flow);
  laws.turning_share = turns.flows(&laws.door_flow);
  laws.opposed_share = opposed.flows(&laws.door_flow);
  laws.opposed_turning_share = opposed_turns.flows(&laws.door_flow);
  laws.corner_flow = corners.flows();
  laws.goal_flow = goals.flows();
  std::vector<float> densities;
  (rooms.empty() ? goals : straight).add_densities(densities);
  laws.queue_density = queue_density_of(densities, typical.settings.radius);
  return laws;
}

}  // namespace lodbench::crowd
