// The first pass: trials run side by side for their metrics.
#pragma once

#include <span>

#include "runners/trials/prepare.hpp"
#include "runners/trials/progress.hpp"
#include "runners/trials/store.hpp"

namespace lodbench::runner {

/// Runs the requested trials that the store and the cache lack, and adds them to both. Some may be left out: a request
/// is given up after a few failed launches, and all are when time runs out. `stage` names the work in the progress.
void run_trials(const PreparedPlan& prepared, std::span<const SeedRequest> requests, const std::string& stage,
                const Resources& resources, TrialStore& store, Progress& progress);

}  // namespace lodbench::runner
