// Turns a network as it was mapped into one on which cars can wander for ever.
#pragma once

#include <cstddef>

#include "scenarios/traffic/network/road_map.hpp"

namespace lodbench::traffic {

struct Tally {
  std::size_t roads = 0;
  double km = 0;
};

struct CleanUpReport {
  Tally closed;
  /// Outside the largest part in which every road leads to every other by allowed turns.
  Tally cut_off;
  /// Shorter than a queued car, and now part of a junction.
  Tally too_short;
  /// Points where one road merely continued as another, and no car stops any more.
  std::size_t joints_merged = 0;
};

/// Afterwards every road is at least `car_length_m` long and can be reached from every other. There may be none left.
CleanUpReport clean_up(RoadMap& map, double car_length_m);

/// For trips, which may begin and end anywhere. It drops only the closed roads, and those that no turn leads onto or
/// off.
CleanUpReport clean_up_for_trips(RoadMap& map);

/// Keeps U-turns only at dead ends, and where some road could not be reached without them.
void drop_needless_u_turns(RoadMap& map);

}  // namespace lodbench::traffic
