// The limit on acceleration, which cuts decisions short after either kernel has made them.
#pragma once

#include "core/src/avoidance/decide.hpp"

namespace lodbench::lod {

/// Edits the decisions of the packets from `first` up to `last`.
void limit_accelerations(const Step& step, std::uint32_t first, std::uint32_t last, Workspace& workspace);

}  // namespace lodbench::lod
