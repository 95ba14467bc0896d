// The logs and outputs of the trials that someone will want to look into. All others are dropped with the run.
#pragma once

#include <filesystem>

#include "runners/model/result.hpp"
#include "runners/workflows/options.hpp"

namespace lodbench::runner {

/// Copies the logs that failed trials and checks refer to into `folder`/logs, moves the `{out}` folders that --keep
/// asks for into `folder`/outputs, and points the result there. An earlier run's are removed. Outputs that are not
/// kept, for lack of room, give the result a warning.
void keep_evidence(const std::filesystem::path& folder, Result& result, const Options& options, Problems& problems);

}  // namespace lodbench::runner
