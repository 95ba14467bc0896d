// Running one shard of a run.
#pragma once

#include <span>

#include "runners/workflows/session.hpp"

namespace lodbench::runner {

/// Adds the shard's trials and observations to the stores, of which there is one for each plan. All trials come before
/// any timing, so that ranks on one machine can take turns.
Trouble run_shard(Session& session, std::span<const PreparedPlan> plans, Shard shard, const RunSettings& settings,
                  std::span<TrialStore> stores, Progress& progress);

}  // namespace lodbench::runner
