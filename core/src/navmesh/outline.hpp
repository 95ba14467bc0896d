// A mesh's walls and closed doors, as obstacles that a Crowd keeps clear of.
#pragma once

#include "core/src/navmesh/surface.hpp"
#include "lodbench/obstacles.hpp"

namespace lodbench::navigation {

/// Each is one-sided, and holds only the agents on its own floor.
lod::ObstacleMap outline_of(const Surface& surface);

}  // namespace lodbench::navigation
