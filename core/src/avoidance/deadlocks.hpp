// Ways out of the deadlocks that veering cannot break, as there is no room to veer: two agents head-on in a door, an
// arch of agents across one, and an agent wedged against another that cannot move.
//
// An agent that has long been stalled in such a place insists for a while. It draws a rank, and presses a little into
// the neighbours of lower rank, whose own avoidance then takes them out of its way. Those that cannot move, it walks
// round. This replaces its decision after either kernel has made one.
#pragma once

#include "core/src/avoidance/decide.hpp"

namespace lodbench::lod {

/// Edits the decisions of the packets from `first` up to `last`. Other jobs read who insists meanwhile, so changes to
/// that go to the workspace, and are adopted when the agents move.
void break_deadlocks(const Step& step, std::uint32_t first, std::uint32_t last, Workspace& workspace);

}  // namespace lodbench::lod
