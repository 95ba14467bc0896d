// Carries out a plan: looks until every check is decided, the timing pass, and then the baseline's checks.
#pragma once

#include <vector>

#include "runners/trials/plan.hpp"
#include "runners/trials/progress.hpp"

namespace lodbench::runner {

struct RunSettings {
  std::size_t threads = 1;
  bool timing = true;
  /// For the frames of each config's replay. With 0, nothing is recorded.
  std::size_t replay_bytes = 0;
  Deadline deadline;
  /// As a baseline records it.
  Record machine;
  /// Takes no further look once a check has failed. A search has no use for the other checks' verdicts.
  bool stops_at_failure = false;
  /// If there are any, exactly these are run, and nothing is judged: seeds picked by hand prove nothing.
  std::vector<Seed> seeds;
  /// Called when a point has been timed and recorded, with its place in the plan.
  std::function<void(std::size_t, const Experiment&)> on_observed;
};

/// The point's experiment, before any trial.
Experiment start_experiment(const Config& config, const PlannedPoint& point);

/// One experiment for each of the plan's points.
std::vector<Experiment> run_plan(const Plan& plan, const RunSettings& settings, Progress& progress);

/// One of `count` parts of a run. The part with index 0 times the plan, so that its timings come from one machine.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;
};

/// A shard cannot know when the looks will stop, so it runs its share of every seed that they could need.
std::vector<Experiment> run_shard_trials(const Plan& plan, Shard shard, const RunSettings& settings,
                                         Progress& progress);
/// Times and records the experiments that `run_shard_trials` gave the part with index 0.
void observe_shard(const Plan& plan, std::vector<Experiment>& experiments, const RunSettings& settings,
                   Progress& progress);

}  // namespace lodbench::runner
