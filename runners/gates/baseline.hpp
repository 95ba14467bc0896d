// Holding a run against its baseline. These checks are a family of their own, judged once, on the baseline's seeds.
#pragma once

#include <span>

#include "runners/config/fingerprints.hpp"
#include "runners/formats/stored/baseline_json.hpp"

namespace lodbench::runner {

/// The baseline's experiment that has the world of this point. If there is none, the nearest one's differences are
/// reported, with `remedy`.
const BaselineExperiment* find_accepted(const Baseline& baseline, const Config& config, const Record& point,
                                        Fingerprints& fingerprints, const Source& baseline_file,
                                        const std::string& remedy);

/// Whether the baseline has a speed-up that can be checked on this machine.
bool can_check_speed(const BaselineExperiment& accepted, const Record& machine);

struct BaselineRun {
  const BaselineExperiment* accepted = nullptr;
  /// Today's samples on the baseline's seeds.
  Experiment rerun;
  /// Receives the checks, the notes and any failed trials.
  Experiment* experiment = nullptr;
};

/// `runs` are the points of one config.
void judge_baseline(std::span<BaselineRun> runs, const Config& config, const Record& machine);

}  // namespace lodbench::runner
