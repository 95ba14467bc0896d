// The General Modeling Network Specification: a folder of CSV tables.
#pragma once

#include <string>

#include "lodbench/problems.hpp"
#include "scenarios/traffic/network/road_map.hpp"

namespace lodbench::traffic {

/// Reads node.csv and link.csv, and config.csv, geometry.csv, movement.csv and use_group.csv if they are there.
RoadMap read_gmns(const std::string& folder, Problems& problems);

}  // namespace lodbench::traffic
