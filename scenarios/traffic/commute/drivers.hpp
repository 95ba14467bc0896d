// What is drawn for a vehicle: its type, its route and its driver's habits. A draw depends on the seed and the vehicle
// alone, so every method meets the same drivers.
#pragma once

#include "scenarios/traffic/commute/car.hpp"
#include "scenarios/traffic/town/timetable.hpp"

namespace lodbench::traffic::town {

enum class Trait : std::uint8_t { option, dawdling, lane, place, speed, arrival_place, speed_factor, type };

/// A number from 0 up to 1. `attempt` tells apart the draws for one trait.
double draw_for(std::uint64_t seed, const Departure& departure, Trait trait, std::uint32_t attempt = 0);

/// A vehicle that is on no track yet.
Car make_car(const Town& town, const Departure& departure, std::uint64_t seed);

/// The place along a lane of this length that a pick of the kind `given` or `random` stands for.
double picked_place_m(const Pick& pick, double length_m, double chance);

}  // namespace lodbench::traffic::town
