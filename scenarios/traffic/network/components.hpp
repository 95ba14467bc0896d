// The strongly connected components of the turn graph: the sets of roads in which each can be reached from each.
#pragma once

#include <cstdint>
#include <vector>

#include "scenarios/traffic/network/road_map.hpp"

namespace lodbench::traffic {

/// For each road, the number of its component, which is below the number of roads.
std::vector<std::uint32_t> turn_components(const RoadMap& map);

}  // namespace lodbench::traffic
