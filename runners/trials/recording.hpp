// Runs one seed once more, to keep what a report can show of it. The samples come from other runs, and cannot change.
#pragma once

#include "runners/model/check.hpp"
#include "runners/model/config.hpp"
#include "runners/model/samples.hpp"
#include "runners/trials/trial_source.hpp"

namespace lodbench::runner {

/// What a replay should show.
struct ReplayFocus {
  /// Without one, the first of the samples' seeds.
  std::optional<Seed> seed;
  /// The two variants that a failed check compared, which are shown first. Empty if none failed.
  Words variants;
  /// From when they are known to differ, counted from the start of the warm-up.
  std::optional<double> from_s;
};

/// The worst seed of the first check that did not pass, and the time that its explanation names.
ReplayFocus focus_on(std::span<const Check> checks);

/// Of one seed, as docs/results.md describes it. Empty if there is nothing to show, or no time
/// left. What a simulation throws is passed on.
Record record_point(const Sources& sources, const Samples& samples, const ReplaySettings& settings,
                    const ReplayFocus& focus, std::size_t most_bytes, const Resources& resources);

}  // namespace lodbench::runner
