// What GMNS tables say about right of way.
#pragma once

#include <string_view>

#include "scenarios/traffic/network/road_map.hpp"

namespace lodbench::traffic {

/// By the ctrl_type of a node or a movement.
Control control_of_type(std::string_view type);

/// By a link's facility_type. The specification leaves its words open, so a link with another word, or none, is ranked
/// by its speed and lanes.
Rank rank_of_facility(std::string_view type, const Road& road);

}  // namespace lodbench::traffic
