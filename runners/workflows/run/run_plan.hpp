// Takes one plan through the stages: looks until every check is decided, the timing pass, and the baseline's checks.
#pragma once

#include <vector>

#include "runners/model/result.hpp"
#include "runners/trials/observe.hpp"

namespace lodbench::runner {

struct RunSettings {
  Resources resources;
  ObserveSettings observing;
  /// Takes no further look once a check has failed, and explains none. A search has no use for more.
  bool stops_at_failure = false;
};

/// Runs what the store lacks. The result has one experiment for each of the plan's points.
std::vector<Experiment> run_plan(const PreparedPlan& prepared, const RunSettings& settings, TrialStore& store,
                                 Progress& progress);

/// Judges what the store holds in the same way, and runs nothing. `machine` is that of its timings.
std::vector<Experiment> judge_stored(const Plan& plan, const TrialStore& store, const Record& machine);

/// Runs exactly these seeds, and neither times nor judges them: seeds picked by hand prove nothing.
std::vector<Experiment> run_seeds(const PreparedPlan& prepared, const std::vector<Seed>& seeds,
                                  const RunSettings& settings, TrialStore& store, Progress& progress);

}  // namespace lodbench::runner
