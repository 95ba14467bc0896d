// Runs trials in parallel, and files their metrics in seed order, so that the thread count changes no sample.
#pragma once

#include <span>
#include <vector>

#include "runners/trials/plan.hpp"
#include "runners/trials/progress.hpp"

namespace lodbench::runner {

/// Seeds to run at a point, and the experiment that gathers their samples.
struct Assignment {
  const PlannedPoint* point = nullptr;
  Experiment* experiment = nullptr;
  std::vector<Seed> seeds;
};

struct Resources {
  std::size_t threads = 1;
  std::size_t most_trials = 1;
  Deadline deadline;
};

/// Adds the seeds to each experiment, for every variant. An experiment may end up without some: it stops after a few
/// failed trials, and is marked as cut short when time runs out. A trial fails if it lacks a metric that `gates` name.
void run_seeds(std::span<const Assignment> assignments, std::span<const Gate> gates, const Resources& resources,
               Progress& progress);

}  // namespace lodbench::runner
