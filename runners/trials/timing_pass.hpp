// Times the variants on one thread with nothing else running, a slice of simulated time each in turn, so that whatever
// disturbs the machine meets them all alike.
#pragma once

#include "runners/trials/plan.hpp"
#include "runners/trials/progress.hpp"

namespace lodbench::runner {

/// Fills in each variant's `cpu_s`, on seeds that the experiment has run: with every pair, or with none.
/// Advances `progress` by one for each pair.
void run_timing(const PlannedPoint& point, Experiment& experiment, const TimingSettings& settings,
                const Deadline& deadline, Progress& progress);

}  // namespace lodbench::runner
