// What every report says about checks and experiments, before any layout.
#pragma once

#include <string>
#include <vector>

#include "runners/results/result.hpp"

namespace lodbench::runner {

/// The first row is the header.
using Table = std::vector<Words>;

/// A baseline has a check for every metric of every variant. Those that pass share one line instead of a row each.
bool is_folded(const Check& check);
std::string baseline_line(const Experiment& experiment);

/// A row for each check that is not folded, with the verdict in the first column.
Table check_table(const Experiment& experiment);
/// Each metric's mean and standard deviation for each variant; or its values, if there are only a few seeds.
Table metric_table(const Experiment& experiment);

/// Such as "road_time_mean_s of proxy against full".
std::string check_title(const Check& check);
/// The estimate with its interval and margin, then any notes, and the worst seeds.
Words check_story(const Check& check);
/// Whether a report should give the check's story.
bool needs_telling(const Check& check, const Experiment& experiment);
Words failure_story(const TrialFailure& failure);

/// The facts on one line.
std::string facts_line(const Experiment& experiment);
/// What each variant costs; empty if it was not timed.
std::string cost_line(const Experiment& experiment);
/// Such as "5 passed, 1 failed".
std::string tally_line(const Result& result);
/// What the verdicts do not prove, and the result's warnings.
Words caveats(const Result& result);

}  // namespace lodbench::runner
