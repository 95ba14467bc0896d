// Who gives way to whom on a map, from its signs, its signals and the ranks of its roads.
#pragma once

#include "scenarios/traffic/network/road_map.hpp"
#include "scenarios/traffic/town/network.hpp"

namespace lodbench::traffic::town {

/// A junction is a place where three streets or more meet.
struct JunctionCounts {
  std::size_t signals = 0;
  std::size_t all_way_stops = 0;
  std::size_t roundabouts = 0;
  std::size_t signs = 0;
  std::size_t ranked = 0;
  std::size_t equal = 0;
  /// Signs and signals that stand at no junction, such as those for a pedestrian crossing, for each direction.
  std::size_t stray_controls = 0;
};

/// `network` is `lay_out(map)`, and gets its rules, conflicts and signals. Throws std::runtime_error, with a message
/// for the user, past the limit above.
JunctionCounts settle_right_of_way(const RoadMap& map, double cycle_s, Network& network);

}  // namespace lodbench::traffic::town
