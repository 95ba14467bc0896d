// Runs trials in parallel, and files their metrics in seed order, so that the thread count changes no sample.
#pragma once

#include <span>
#include <vector>

#include "runners/execute/plan.hpp"
#include "runners/execute/progress.hpp"

namespace lodbench::runner {

/// A point that is being run, and the experiment that gathers its samples.
struct Running {
  const PlannedPoint* point = nullptr;
  Experiment* experiment = nullptr;
  /// By variant, the mean cost of a trial.
  std::vector<double> trial_cpu_s;
};

struct Threads {
  std::size_t count = 1;
  std::size_t most_trials = 1;
};

/// Adds `seeds` to every experiment, for every variant.
void run_seeds(std::span<Running* const> running, std::span<const Seed> seeds, const Threads& threads,
               Progress& progress);

}  // namespace lodbench::runner
