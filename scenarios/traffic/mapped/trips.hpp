// Demand for a network that has none: trips by the quickest route between roads that are drawn at random.
#pragma once

#include "scenarios/traffic/town/town.hpp"

namespace lodbench::traffic::town {

struct TripPlan {
  std::size_t count = 0;
  /// They leave at random times up to this one.
  double over_s = 0;
  /// The chance that a trip starts at the map's edge, and likewise that it ends there.
  double edge_share = 0;
  std::uint64_t seed = 0;
};

/// Whether a passenger car can turn onto this road or off it. Every such road can be part of a trip.
bool is_of_use(const Network& network, Index road);

/// Adds the trips to a town with a finished network and one type of passenger car. Their ids count from 0, in the order
/// of departure. Throws std::runtime_error, with a message for the user, if there can be none or they are too many.
void add_trips(Town& town, const TripPlan& plan);

}  // namespace lodbench::traffic::town
