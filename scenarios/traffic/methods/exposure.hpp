// Where the cars of a lane are, when all that is known is when they entered it.
#pragma once

#include "scenarios/traffic/rules/lanes.hpp"

namespace lodbench::traffic {

struct Exposure {
  const City& city;
  const Journeys& journeys;
  const Lanes& lanes;
  std::uint32_t lane;
  Tick now;
};

/// In closed form: each car runs freely to its place in the queue, which moves up behind the latest departures.
void place_cars(const Exposure& exposure, std::vector<Motion>& motions);

/// As in the paper: the lane alone is simulated from the entry of its first car. Returns the car-steps that this took.
std::uint64_t replay_cars(const Exposure& exposure, std::vector<Motion>& motions);

}  // namespace lodbench::traffic
