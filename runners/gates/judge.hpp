// From samples and timings to verdicts. Nothing here simulates or reads a clock. docs/verdicts.md gives the reasoning.
//
// Seeds are run in batches, called looks, and the judge says after each which seeds it still needs:
//
//     Judgement judgement = open_judgement(config, points);
//     while (!judgement.wanted.empty()) judgement = judge_look(std::move(judgement), samples_with(judgement.wanted));
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "runners/model/config.hpp"
#include "runners/model/result.hpp"

namespace lodbench::runner {

/// An undecided check of `gate`.
Check open_check(const Gate& gate);

/// Replaces each check of a pattern by one for each metric that it turns out to match.
std::vector<Check> with_wildcards_expanded(const std::vector<Check>& checks, const Samples& samples);

struct LookRules {
  Seed first_seed = 0;
  /// The number of seeds that a point has after each look.
  std::vector<std::size_t> looks;
  ErrorRates rates;
};

/// Where the checks of one config stand. They are one family, and share their chance of a false failure.
struct Judgement {
  LookRules rules;
  std::size_t looks_taken = 0;
  /// By point. Those on timings stay open here.
  std::vector<std::vector<Check>> checks;
  /// For the next look. Empty once no further look could decide anything.
  std::vector<SeedRequest> wanted;
};

Judgement open_judgement(LookRules rules, std::vector<std::vector<Check>> checks);
/// With the config's checks at each of so many points, but for those along the sweep.
Judgement open_judgement(const Config& config, std::size_t points);

/// `samples` are by point, and hold all the seeds that have been wanted so far, unless they had trouble.
Judgement judge_look(Judgement judgement, std::span<const Samples> samples);

/// Judges the experiments' open checks as one family, in a single look at the samples that they have.
std::vector<Experiment> judge_once(std::vector<Experiment> experiments, const ErrorRates& rates);

/// Judges the experiments' open checks on timings as one family. Those that were not timed are skipped.
std::vector<Experiment> judge_timings(std::vector<Experiment> experiments, const ErrorRates& rates);

/// Judges the config's gates along its sweep. Each line's check is added to the largest point of that line.
std::vector<Experiment> judge_sweep(std::vector<Experiment> sweep, const Config& config);

}  // namespace lodbench::runner
