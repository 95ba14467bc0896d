// Carries out a plan: looks until every check is decided, the timing pass, and then the baseline's checks.
#pragma once

#include <vector>

#include "runners/execute/plan.hpp"
#include "runners/execute/progress.hpp"

namespace lodbench::runner {

struct RunSettings {
  std::size_t threads = 1;
  bool timing = true;
  Deadline deadline;
  /// As a baseline records it.
  Record machine;
  /// Takes no further look once a check has failed. A search has no use for the other checks' verdicts.
  bool stops_at_failure = false;
  /// If there are any, exactly these are run, and nothing is judged: seeds picked by hand prove nothing.
  std::vector<Seed> seeds;
};

/// One experiment for each of the plan's points.
std::vector<Experiment> run_plan(const Plan& plan, const RunSettings& settings, Progress& progress);

}  // namespace lodbench::runner
