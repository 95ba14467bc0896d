// From samples to verdicts. Nothing here simulates or reads a clock. docs/verdicts.md gives the reasoning.
#pragma once

#include <cstddef>
#include <span>

#include "runners/model/result.hpp"

namespace lodbench::runner {

/// An undecided check of `gate`.
Check open_check(const Gate& gate);

/// Replaces each check of `every_metric` by one for each metric that the samples turn out to have.
void expand_wildcards(Experiment& experiment);

/// Judges one family: the checks on samples of one config's experiments, on the seeds that they have now. `looks` is
/// how many looks were planned; this may be called no more often than that.
void judge_look(std::span<Experiment> experiments, const ErrorRates& rates, std::size_t looks);

/// Decides checks that have their evidence and are looked at once. A failure must survive Holm's correction over all
/// `family_size` checks. Passing needs no correction, since every check has to pass.
void decide_together(const std::vector<Check*>& checks, std::size_t family_size, const ErrorRates& rates);

/// Whether another look could decide something.
bool wants_more_seeds(const Experiment& experiment);

/// Judges the speed-up gates of one config's experiments. Those that were not timed are skipped.
void judge_timing(std::span<Experiment> experiments, const ErrorRates& rates);

}  // namespace lodbench::runner
