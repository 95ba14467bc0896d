// SUMO's .net.xml: the edges, lanes and connections that passenger cars may use.
#pragma once

#include <string>

#include "lodbench/problems.hpp"
#include "scenarios/traffic/network/road_map.hpp"

namespace lodbench::traffic {

/// `path` names the file in problems. The map is of no use if any were found.
RoadMap read_sumo(const std::string& path, std::string xml, Problems& problems);

}  // namespace lodbench::traffic
