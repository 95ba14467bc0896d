// Holding a run against its baseline. These checks are a family of their own, judged once, on the baseline's seeds.
#pragma once

#include <span>

#include "runners/model/plan.hpp"

namespace lodbench::runner {

/// Today's samples on the seeds of a point's baseline. They are kept apart from the point's own samples, so that a
/// baseline never changes those or their looks.
struct BaselineRerun {
  /// The point's place in the plan.
  std::size_t point = 0;
  Samples samples;
};

/// Adds checks and remarks to the plan's experiments, with any trouble of the reruns. `machine` is as `machine_of`
/// gives it: speed-ups are checked only if the baseline's were taken on the same.
std::vector<Experiment> judge_baseline(std::vector<Experiment> experiments, std::span<const BaselineRerun> reruns,
                                       const Plan& plan, const Record& machine);

}  // namespace lodbench::runner
