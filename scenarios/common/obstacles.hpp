// Obstacles as they stand in configs.
#pragma once

#include <vector>

#include "lodbench/figures.hpp"
#include "lodbench/obstacles.hpp"
#include "lodbench/parameter.hpp"
#include "lodbench/problems.hpp"

namespace lodbench {

Parameter obstacles_parameter();

/// The user's obstacles, which keep their numbers, and then a layout's own.
lod::ObstacleMap read_obstacles(const Record& params, const std::vector<lod::Obstacle>& generated, Problems& problems);

/// Their edges, for a replay.
std::vector<Segment> walls_of(const lod::ObstacleMap& obstacles);

}  // namespace lodbench
