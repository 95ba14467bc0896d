// Times the variants on one thread with nothing else running, a slice of simulated time each in turn, so that whatever
// disturbs the machine meets them all alike.
#pragma once

#include "runners/execute/fidelity_pass.hpp"

namespace lodbench::runner {

/// Fills in each variant's `cpu_s`, on seeds that the fidelity pass ran. Advances `progress` by one for each pair.
void run_timing(Running& running, const TimingSettings& settings, Progress& progress);

}  // namespace lodbench::runner
