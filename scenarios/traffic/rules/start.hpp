// Where the cars stand at time 0. It depends on the seed alone, so every method starts from the same state.
#pragma once

#include <cstdint>
#include <vector>

#include "lodbench/scenario.hpp"
#include "scenarios/traffic/rules/city.hpp"

namespace lodbench::traffic {

struct Start {
  std::uint32_t car = 0;
  std::uint32_t lane = 0;
  float remaining_m = 0;
};

/// Random places out of `city.places`, which are spread evenly along each lane. Sorted by lane, front car first.
std::vector<Start> scatter_cars(const City& city, std::uint32_t cars, Seed seed);

}  // namespace lodbench::traffic
