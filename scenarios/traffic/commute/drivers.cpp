#include "scenarios/traffic/commute/drivers.hpp"

#include <cassert>
#include <cmath>
#include <numbers>

#include "core/support/portable_math.hpp"
#include "core/support/random.hpp"
#include "scenarios/traffic/draws.hpp"

namespace lodbench::traffic::town {
namespace {

/// In each of its steps, SUMO takes a random part of sigma x acceleration x step off a driver's speed, so its answers
/// move with its step. Here a driver loses the mean of that all the time, as for a step halfway from 0.2 s to 1 s.
constexpr double dawdling_step_s = 0.6;

double draw_speed_factor(const VehicleType& type, const Departure& departure, std::uint64_t seed) {
  double factor = type.factor_mean;
  for (std::uint32_t attempt = 0; attempt < 32 && type.factor_sd > 0; attempt += 2) {
    // Box and Muller's method.
    const double radius = std::sqrt(-2 * portable::log(1 - draw_for(seed, departure, Trait::speed_factor, attempt)));
    const double angle = 2 * std::numbers::pi * draw_for(seed, departure, Trait::speed_factor, attempt + 1);
    factor = type.factor_mean + type.factor_sd * radius * portable::cos(angle);
    if (factor >= type.factor_min && factor <= type.factor_max) break;
  }
  return std::clamp(factor, type.factor_min, type.factor_max);
}

Index draw_type(const Fleet& fleet, const Departure& departure, std::uint64_t seed) {
  assert(!fleet.types.empty() && fleet.types.size() == fleet.weights_so_far.size());
  if (fleet.types.size() == 1) return fleet.types[0];
  const double weight = draw_for(seed, departure, Trait::type) * fleet.weights_so_far.back();
  const auto drawn = std::ranges::lower_bound(fleet.weights_so_far, weight);
  return fleet.types[static_cast<std::size_t>(drawn - fleet.weights_so_far.begin())];
}

}  // namespace

double draw_for(std::uint64_t seed, const Departure& departure, Trait trait, std::uint32_t attempt) {
  const std::uint64_t counter =
      std::uint64_t{departure.number} << 32U | std::uint64_t{attempt} << 4U | static_cast<std::uint64_t>(trait);
  return to_unit_interval(random_bits(seed, departure.source, draw::driver, counter));
}

double picked_place_m(const Pick& pick, double length_m, double chance) {
  if (pick.kind == Pick::Kind::random) return chance * length_m;
  return std::clamp(pick.value < 0 ? length_m + pick.value : pick.value, 0.0, length_m);
}

const Option& draw_option(const Town& town, const Departure& departure, std::uint64_t seed) {
  const std::vector<Option>& options = town.options[town.sources[departure.source].options];
  assert(!options.empty());
  if (options.size() == 1) return options[0];
  const double weight = draw_for(seed, departure, Trait::option) * options.back().weight_so_far;
  return *std::ranges::lower_bound(options, weight, {}, &Option::weight_so_far);
}

Driver draw_driver(const Town& town, std::span<const Departure> timetable, Index journey, std::uint64_t seed) {
  const Departure& departure = timetable[journey];
  const Source& source = town.sources[departure.source];
  const Option& option = draw_option(town, departure, seed);
  const VehicleType& type = town.types[draw_type(town.fleets[option.fleet], departure, seed)];
  const Itinerary& itinerary = town.itineraries[option.itinerary];

  // The share of the acceleration that is lost: half of sigma on average, and a little more or less for each driver.
  const double lost = type.dawdling * (0.4 + 0.2 * draw_for(seed, departure, Trait::dawdling));
  Driver driver{.journey = journey};
  driver.dawdling_speed = lost * type.acceleration * dawdling_step_s;
  driver.acceleration = type.acceleration * (1 - lost);
  // To stay that far below the safe speed is to keep this much more time.
  driver.headway_s = type.headway_s + driver.dawdling_speed / type.braking;
  driver.length_m = type.length_m;
  driver.gap_m = type.gap_m;
  driver.braking = type.braking;
  driver.per_twice_braking = 0.5 / type.braking;
  driver.per_twice_acceleration = 0.5 / driver.acceleration;
  driver.impatience = type.impatience;
  driver.speed_factor = source.speed_factor ? *source.speed_factor : draw_speed_factor(type, departure, seed);
  // As in SUMO, a driver who is told to enter at some speed is one who would drive that fast there.
  if (source.speed.kind == Pick::Kind::given && type.factor_sd > 0 && !source.speed_factor) {
    const double limit = town.network.tracks[itinerary.at(0).back().lane].speed_limit;
    driver.speed_factor = std::max(driver.speed_factor, source.speed.value / limit);
  }
  driver.max_speed = std::min(type.max_speed, type.desired_speed * driver.speed_factor);
  driver.itinerary = &itinerary;
  driver.stops = option.stops;

  const double last_m = town.network.tracks[itinerary.at(itinerary.hops() - 1).front().lane].length_m;
  const Pick& arrival = source.arrival_place;
  driver.arrival_m = arrival.kind == Pick::Kind::best ? last_m / 2 : last_m;
  if (arrival.kind == Pick::Kind::given || arrival.kind == Pick::Kind::random)
    driver.arrival_m = picked_place_m(arrival, last_m, draw_for(seed, departure, Trait::arrival_place));
  return driver;
}

}  // namespace lodbench::traffic::town
