// What is wrong with a level or its settings, in words. Each function returns nothing if all is well.
#pragma once

#include "core/src/navmesh/bounds.hpp"
#include "lodbench/navmesh.hpp"

namespace lodbench::navigation {

std::string fault_of_settings(const MeshSettings& settings);
/// Also gives the box round the triangles, with y up. The settings must have no fault.
std::string fault_of_level(const Level& level, const MeshSettings& settings, Bounds& box);

}  // namespace lodbench::navigation
