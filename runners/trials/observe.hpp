// What is done once for each point, and with nothing else running: the timing pass, and the recording.
#pragma once

#include <span>

#include "runners/model/samples.hpp"
#include "runners/trials/prepare.hpp"
#include "runners/trials/progress.hpp"
#include "runners/trials/recording.hpp"
#include "runners/trials/store.hpp"

namespace lodbench::runner {

struct ObserveSettings {
  bool timing = true;
  /// For the frames of each config's replay. With 0, nothing is recorded.
  std::size_t replay_bytes = 0;
  /// As a baseline records it.
  Record machine;
  /// By point. Empty where nothing has been judged.
  std::vector<ReplayFocus> focus;
};

/// Adds an observation to the store for each point that has none, and whose samples had no trouble.
void observe(const PreparedPlan& prepared, std::span<const Samples> samples, const ObserveSettings& settings,
             const Resources& resources, TrialStore& store, Progress& progress);

}  // namespace lodbench::runner
