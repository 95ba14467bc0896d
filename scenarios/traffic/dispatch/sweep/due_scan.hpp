// Picks out the junctions that have something to do in a window of time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "scenarios/traffic/dispatch/sweep/districts.hpp"

namespace lodbench::traffic {

/// How many entries beyond its result `find_due` may overwrite.
inline constexpr std::size_t due_scan_slack = 8;

/// Writes to `due` each junction of `runs` whose entry in `ticks` is `last` or earlier, in order, and returns how many
/// there were. `due` has room for all of them, and for the slack. No other entry is read.
std::size_t find_due(std::span<const JunctionRun> runs, const Tick* ticks, Tick last, std::uint32_t* due);

/// Its plain twin, for one run.
inline std::size_t find_due_scalar(JunctionRun run, const Tick* ticks, Tick last, std::uint32_t* due) {
  std::size_t count = 0;
  for (std::uint32_t junction = run.first; junction < run.end; ++junction) {
    due[count] = junction;
    count += ticks[junction] <= last ? 1U : 0U;
  }
  return count;
}

}  // namespace lodbench::traffic
