// The second half of a step, in which the decisions take effect.
#pragma once

#include "core/src/avoidance/decide.hpp"

namespace lodbench::lod {

/// Moves the agents of some packets, whose arrays `step` reads. Adds arrivals to the workspace, without generations.
void move_packets(const Step& step, Agents& agents, std::uint32_t first, std::uint32_t last, Workspace& workspace);

}  // namespace lodbench::lod
