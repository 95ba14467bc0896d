// Runs one seed once more, to keep what a report can show of it. The samples come from other runs, and cannot change.
#pragma once

#include "runners/trials/plan.hpp"
#include "runners/trials/progress.hpp"

namespace lodbench::runner {

/// Sets the experiment's `recording`, which docs/results.md describes, or adds a note that says why not.
void record_point(const PlannedPoint& point, const ReplaySettings& settings, std::size_t most_bytes,
                  std::size_t threads, const Deadline& deadline, Experiment& experiment);

}  // namespace lodbench::runner
