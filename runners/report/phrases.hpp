// What every report says about checks and experiments, before any layout.
#pragma once

#include <string>
#include <vector>

#include "runners/model/result.hpp"
#include "runners/model/value_text.hpp"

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
/// Its row of the table in a few words, such as "+0.2% [-0.1, +0.5]; allowed ±1%".
std::string check_finding(const Check& check, const Experiment& experiment);
/// The estimate with its interval and margin, then any notes, and the worst seeds.
Words check_story(const Check& check);
/// Whether a report should give the check's story.
bool needs_telling(const Check& check, const Experiment& experiment);
Words failure_story(const TrialFailure& failure);

/// The facts on one line.
std::string facts_line(const Experiment& experiment);
/// Such as "1.02 [0.98, 1.06]".
std::string exponent_text(const Exponent& exponent);
/// What each variant costs; empty if it was not timed.
std::string cost_line(const Experiment& experiment);
/// Lines on wall time where it tells another story, on the threads, and on how well declared costs predict the time;
/// none if those were not measured.
Words timing_lines(const Experiment& experiment);
/// The exponents of a result's sweeps. It has only its header if there are none.
Table scaling_table(const Result& result);
/// Such as "version 1.0.0; compiler GNU 12.2.0".
std::string context_line(const Result& result);
/// Such as "5 passed, 1 failed".
std::string tally_line(const Result& result);
/// What the verdicts do not prove, and the result's warnings.
Words caveats(const Result& result);

}  // namespace lodbench::runner
