// Gives a road map the lanes and the paths through junctions that it only implies.
#pragma once

#include "scenarios/traffic/network/road_map.hpp"
#include "scenarios/traffic/town/network.hpp"

namespace lodbench::traffic::town {

/// The direction in which a road leaves its start, and in which it reaches its end.
Vec2 heading_out(const Road& road);
Vec2 heading_in(const Road& road);

/// From -2 to 2, rising with the angle between the two directions: -1 is a right turn, and 1 a left turn.
double turn_between(Vec2 from, Vec2 to);

/// Roads keep their numbers. The paths have no rules and no conflicts yet, and the network is not finished.
Network lay_out(const RoadMap& map);

}  // namespace lodbench::traffic::town
