// The vehicles of one run, with their planned departures. Only random flows make it depend on the seed.
#pragma once

#include <string>
#include <vector>

#include "scenarios/traffic/town/town.hpp"

namespace lodbench::traffic::town {

struct Departure {
  /// From the start of the run.
  double time_s = 0;
  Index source = 0;
  /// Counts the vehicles of that source, from 0.
  Index number = 0;
};

/// Those that leave in the first `length_s` of the run, by time and then in the order of the input. `scale` multiplies
/// the demand: flows get denser or thinner, and single vehicles are repeated or left out, evenly.
std::vector<Departure> make_timetable(const Town& town, double scale, double length_s, std::uint64_t seed);

/// As in SUMO: a vehicle's own id, or that of its flow and its number, such as "f3.17".
std::string id_of(const Town& town, const Departure& departure);

/// The time of the clock by which every vehicle is due to have left.
double last_departure_s(const Town& town);

}  // namespace lodbench::traffic::town
