#include "scenarios/traffic/driving/move_up.hpp"

#include <cassert>

namespace lodbench::traffic {
namespace {

/// The tick at which `follower` stops on the line, where a leader stands until `leader_leaves`, which may be negative.
std::int64_t two_car_run(const Vehicle& vehicle, float speed_limit, Motion follower, std::int64_t leader_leaves) {
  assert(speed_limit > 0);
  constexpr float open_road_m = 2000;
  const DrivingLaw law(vehicle);
  const float gap_m = static_cast<float>(vehicle.spacing_m) - open_road_m;
  Motion leader{.remaining_m = open_road_m};
  std::int64_t tick = std::min<std::int64_t>(0, leader_leaves);
  for (; follower.remaining_m > at_line_m; ++tick) {
    if (tick >= 0) follower = law.step(follower, speed_limit, law.stopping_point(leader) + gap_m);
    if (tick >= leader_leaves) leader = law.step(leader, speed_limit, no_gap_m);
  }
  return tick;
}

}  // namespace

MoveUp::MoveUp(const Vehicle& vehicle, double speed_limit)
    : from_rest_(static_cast<Tick>(
          two_car_run(vehicle, static_cast<float>(speed_limit), {static_cast<float>(vehicle.spacing_m), 0}, 0))) {
  const auto limit = static_cast<float>(speed_limit);
  const double out_of_reach_m =
      vehicle.spacing_m + speed_limit * (vehicle.reaction_time_s + tick_s + speed_limit / (2 * vehicle.braking));
  const Motion cruising{.remaining_m = static_cast<float>(out_of_reach_m), .speed = limit};
  const std::int64_t free_arrival = two_car_run(vehicle, limit, cruising, -entries * ticks_per_entry);

  // The two ends stay zero: they stand for a car at rest in the queue, and for one far behind.
  for (std::int64_t entry = 1; entry < entries - 1; ++entry) {
    const std::int64_t moved_up = free_arrival - (entry - entries / 2) * ticks_per_entry - ticks_per_entry / 2;
    const std::int64_t arrival = two_car_run(vehicle, limit, cruising, moved_up - from_rest_);
    excess_[static_cast<std::size_t>(entry)] =
        static_cast<std::uint16_t>(std::max<std::int64_t>(0, arrival - std::max(free_arrival, moved_up)));
  }
}

Tick MoveUp::reach() const {
  std::int64_t end = entries;
  while (end > entries / 2 && excess_[static_cast<std::size_t>(end - 1)] == 0) --end;
  return from_rest_ + static_cast<Tick>((end - entries / 2) * ticks_per_entry);
}

}  // namespace lodbench::traffic
