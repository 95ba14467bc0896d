// Reads a road network from a file of any supported format, which is told from its content.
#pragma once

#include <optional>
#include <string>

#include "lodbench/problems.hpp"
#include "scenarios/traffic/network/road_map.hpp"

namespace lodbench::traffic {

/// `path` is absolute. Nothing is returned if any problem was found.
std::optional<RoadMap> read_network(const std::string& path, Problems& problems);

/// False too if the file cannot be read.
bool is_sumo_network(const std::string& path);

}  // namespace lodbench::traffic
