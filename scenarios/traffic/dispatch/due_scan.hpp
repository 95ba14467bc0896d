// Picks out the junctions that have something to do in a window of time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/support/event_queue.hpp"

namespace lodbench::traffic {

/// How many entries beyond its result `find_due` may overwrite.
inline constexpr std::size_t due_scan_slack = 16;

/// Writes `junctions[i]` to `due` for each i at which `ticks[i]` is `last` or earlier, in order, and returns how many
/// there were. `due` has room for all of them, and for the slack.
std::size_t find_due(std::span<const Tick> ticks, const std::uint32_t* junctions, Tick last, std::uint32_t* due);

/// Its plain twin.
inline std::size_t find_due_scalar(std::span<const Tick> ticks, const std::uint32_t* junctions, Tick last,
                                   std::uint32_t* due) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < ticks.size(); ++i) {
    due[count] = junctions[i];
    count += ticks[i] <= last ? 1U : 0U;
  }
  return count;
}

}  // namespace lodbench::traffic
