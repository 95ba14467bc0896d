// The statistics of one check. Which of them amount to a verdict depends on the other checks; see judge.hpp.
#pragma once

#include "runners/model/result.hpp"

namespace lodbench::runner {

/// Other metrics vary, so this is no sign that the seed is ignored.
inline constexpr std::string_view constant_metric_note = "no variation in this metric";

/// Replaces what `check` knew with what the experiment's samples show, with intervals at `check.levels`. A limit and
/// a t_test get their verdicts here. On bad data the verdict is `error`, with a note, and the result is false.
bool measure_samples(Check& check, const Experiment& experiment);

/// Adds notes and the worst seeds to a measured check with a margin, once it has its verdict.
void explain_margin_check(Check& check, const Experiment& experiment);

/// The sign test on the timing pass. If there was none, the check is skipped, and the result is false.
bool measure_speed(Check& check, const Experiment& experiment);

}  // namespace lodbench::runner
