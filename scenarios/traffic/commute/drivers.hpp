// What is drawn for a vehicle: its type, its route and its driver's habits. A draw depends on the seed and the vehicle
// alone, so every method meets the same drivers.
#pragma once

#include <algorithm>

#include "scenarios/traffic/town/timetable.hpp"

namespace lodbench::traffic::town {

/// A vehicle and its journey, without its place on the road. Units are metres and seconds.
struct Driver {
  const Itinerary* itinerary = nullptr;
  /// The stops that are left.
  std::span<const Stop> stops{};
  /// Along the last road.
  double arrival_m = 0;
  double speed_factor = 1;
  double max_speed = 0;
  /// How far the driver stays below the speed that is allowed.
  double dawdling_speed = 0;
  double impatience = 0;

  // Its type's, with the driver's dawdling worked in.
  double length_m = 0;
  double gap_m = 0;
  double acceleration = 0;
  double braking = 0;
  double per_twice_acceleration = 0;
  double per_twice_braking = 0;
  double headway_s = 0;
  /// Its row in the timetable.
  Index journey = 0;

  [[nodiscard]] double top_speed_on(const Track& where) const {
    const double allowed = std::min(where.speed_limit * speed_factor, max_speed);
    return std::max(allowed - dawdling_speed, allowed / 2);
  }
  /// The next stop, if it is on the road of this choice.
  [[nodiscard]] const Stop* stop_on(const LaneChoice& lane) const {
    return !stops.empty() && stops.front().hop == lane.hop ? &stops.front() : nullptr;
  }
};

enum class Trait : std::uint8_t { option, dawdling, lane, place, speed, arrival_place, speed_factor, type };

/// A number from 0 up to 1. `attempt` tells apart the draws for one trait.
double draw_for(std::uint64_t seed, const Departure& departure, Trait trait, std::uint32_t attempt = 0);

/// Its class and its route.
const Option& draw_option(const Town& town, const Departure& departure, std::uint64_t seed);
/// For that row of the timetable.
Driver draw_driver(const Town& town, std::span<const Departure> timetable, Index journey, std::uint64_t seed);

/// The place along a lane of this length that a pick of the kind `given` or `random` stands for.
double picked_place_m(const Pick& pick, double length_m, double chance);

/// The lane that a pick stands for, of the `lanes` of one road. `emptiness(lane)` is greatest for the emptiest.
template <typename Emptiness>
const LaneChoice& picked_lane(const Pick& pick, std::span<const LaneChoice> lanes, const Departure& departure,
                              std::uint64_t seed, const Emptiness& emptiness) {
  if (pick.kind == Pick::Kind::given) return lanes[static_cast<std::size_t>(pick.value)];
  return *std::ranges::max_element(lanes, {}, [&](const LaneChoice& lane) -> double {
    if (!lane.is_allowed || (pick.kind == Pick::Kind::best && lane.to_best != 0)) return -endless;
    if (pick.kind == Pick::Kind::usual) return 0;
    if (pick.kind == Pick::Kind::random) return draw_for(seed, departure, Trait::lane, lane.lane - lanes[0].lane);
    return emptiness(lane.lane);
  });
}

/// The time of the run before which a vehicle of this departure may not leave the stop.
inline double timetabled_s(const Town& town, const Departure& departure, const Stop& stop) {
  return stop.until_s + departure.time_s - town.sources[departure.source].begin_s;
}

}  // namespace lodbench::traffic::town
