// Runs one seed once more, to keep what a report can show of it. The samples come from other runs, and cannot change.
#pragma once

#include "runners/model/config.hpp"
#include "runners/model/samples.hpp"
#include "runners/trials/trial_source.hpp"

namespace lodbench::runner {

/// Of the first of the samples' seeds, as docs/results.md describes it. Empty if there is nothing to show, or no time
/// left. What a simulation throws is passed on.
Record record_point(const Sources& sources, const Samples& samples, const ReplaySettings& settings,
                    std::size_t most_bytes, const Resources& resources);

}  // namespace lodbench::runner
