// How people walk among others: they step aside for those ahead, and keep a gap that grows with their speed. This only
// changes the velocity that an agent prefers, and avoidance then works as it does for any other.
#pragma once

#include "core/src/avoidance/decide.hpp"

namespace lodbench::lod {

/// What is left of `preferred` for an agent with a headway, among these neighbours.
Float2 keep_headway(const Step& step, Slot slot, Float2 preferred, std::span<const Neighbor> neighbors);

}  // namespace lodbench::lod
