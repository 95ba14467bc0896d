// Random cities, and a check that two runs of one are the same.
#pragma once

#include <stdexcept>
#include <string>

#include "scenarios/traffic/network/clean_up.hpp"
#include "scenarios/traffic/network/maze.hpp"
#include "tests/helpers/dice.hpp"
#include "tests/traffic/city_helpers.hpp"

namespace lodbench::traffic {

/// Junctions at random places and numbered in no order, with one-way streets, loops and roads of every length.
inline RoadMap tangle(Dice& dice) {
  std::vector<Vec2> junctions(2 + dice.below(30));
  for (Vec2& junction : junctions) junction = {dice.between(0, 600), dice.between(0, 600)};
  const auto count = static_cast<std::uint32_t>(junctions.size());
  std::vector<Link> streets;
  for (std::uint32_t i = 0; i < 2 * count; ++i) {
    const std::uint32_t from = i % count;
    const std::uint32_t to = i < count ? (i + 1) % count : (from + 1 + dice.below(count - 1)) % count;
    streets.push_back({from, to, dice.between(31, dice.one_in(2) ? 40 : 200), !dice.one_in(3)});
  }
  RoadMap map = map_of(junctions, streets);
  for (Road& road : map.roads) {
    if (dice.one_in(5)) road.lanes = 2 + dice.below(2);
    if (dice.one_in(40)) road.length_m = 2000;
    if (dice.one_in(5)) road.speed_limit = dice.between(2, 12);
  }
  clean_up(map, 30);
  return map;
}

inline Setup random_setup(Dice& dice) {
  Vehicle vehicle;
  if (dice.one_in(2)) {
    vehicle = {dice.between(0.5F, 10), dice.between(1, 12), dice.between(3, 30), dice.between(2, 10),
               dice.one_in(3) ? 0 : dice.between(0, 2.5F)};
  }
  const double shortest_m = dice.one_in(2) ? 10 : 50;
  const RoadMap map = dice.one_in(3) ? tangle(dice)
                                     : generate_maze({.size = 2 + dice.below(9),
                                                      .loops = dice.between(0, 1),
                                                      .shortest_road_m = shortest_m,
                                                      .longest_road_m = shortest_m * (dice.one_in(2) ? 1 : 2.6),
                                                      .lanes = dice.one_in(4) ? 2U : 1U});
  Setup setup = setup_of(map, 0, vehicle, dice.one_in(2) ? 1 : dice.between(0.1F, 1));
  const auto places = static_cast<std::uint32_t>(setup.city->places);
  setup.cars = dice.one_in(8) ? places - dice.below(2) : 1 + dice.below(places);
  setup.warmup_ticks = dice.below(3000);
  setup.districts = dice.one_in(3) ? 1 : 2 + dice.below(7);
  if (dice.one_in(4)) setup.probes = std::make_shared<ProbeRoute>(draw_route(*setup.city, 1 + dice.below(9), 1, 1));
  return setup;
}

inline std::shared_ptr<const Viewing> random_viewing(Dice& dice, const City& city) {
  return std::make_shared<Viewing>(Viewing{.streets = Streets(city),
                                           .viewers = 1 + dice.below(2),
                                           .frame_ticks = 1 + dice.below(dice.one_in(4) ? 600 : 20),
                                           .speed = dice.between(0, 60),
                                           .angle_rad = dice.between(0.1F, 2),
                                           .range_m = dice.between(5, 200),
                                           .spin_rad_per_s = dice.between(-5, 5),
                                           .frames_between_teleports = dice.one_in(2) ? 0 : 1 + dice.below(60),
                                           .replays = dice.one_in(8),
                                           .linger_ticks = dice.one_in(2) ? 0 : dice.below(500)});
}

/// A run in which no probe started has none.
inline Record metrics_if_any(const Simulation& run) {
  try {
    return run.metrics();
  } catch (const std::runtime_error& error) {
    return {{"error", error.what()}};
  }
}

/// Runs `oracle` in one go, and `sweep` in random slices of time with its jobs in a random order. Returns what differs,
/// or nothing.
inline std::string difference(Simulation& oracle, Simulation& sweep, Dice& dice, double duration_s) {
  const bool keeps_passages = dice.one_in(2);
  for (Simulation* run : {&oracle, &sweep}) run->keep_records(keeps_passages ? "passages" : "trips");
  const ParallelFor in_any_order = [&dice](std::size_t count, const std::function<void(std::size_t)>& job) {
    const std::size_t first = dice.below(count);
    for (std::size_t i = count; i > 0; --i) job((first + i) % count);
  };
  oracle.advance_to(duration_s, one_by_one);
  for (double time_s = 0; time_s < duration_s;) {
    time_s = std::min(duration_s, time_s + dice.between(0, dice.one_in(4) ? 20 : 1));
    sweep.advance_to(time_s, in_any_order);
  }
  if (sweep.state_hash() != oracle.state_hash()) return "the state";
  for (const char* table : {"roads", "trips", "passages"}) {
    if (!std::ranges::equal(sweep.records(table).columns, oracle.records(table).columns, {}, &RecordColumn::values,
                            &RecordColumn::values))
      return table;
  }
  const Record swept = metrics_if_any(sweep);
  for (const Field& metric : metrics_if_any(oracle)) {
    if (swept[metric.key] != metric.value) return metric.key;
  }
  return "";
}

}  // namespace lodbench::traffic
