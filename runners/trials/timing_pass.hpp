// The second pass. It times the variants on one thread with nothing else running, a slice of simulated time each in
// turn, so that whatever disturbs the machine meets them all alike.
#pragma once

#include "runners/model/config.hpp"
#include "runners/model/observation.hpp"
#include "runners/model/samples.hpp"
#include "runners/trials/progress.hpp"
#include "runners/trials/trial_source.hpp"

namespace lodbench::runner {

/// Times each source with every pair, or none of them. `samples` name the variants, and give the seeds and the rough
/// cost of a trial. Advances `progress` by one for each pair.
Observation run_timing(const Sources& sources, const Samples& samples, const TimingSettings& settings,
                       const Deadline& deadline, Progress& progress);

}  // namespace lodbench::runner
