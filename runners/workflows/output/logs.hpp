// The logs of the trials that someone will want to look into. All others are dropped with the run.
#pragma once

#include <filesystem>

#include "lodbench/problems.hpp"
#include "runners/model/result.hpp"

namespace lodbench::runner {

/// Copies the logs that failed trials and checks refer to into `folder`/logs, and points them there. An earlier
/// run's logs are removed.
void keep_logs(const std::filesystem::path& folder, Result& result, Problems& problems);

}  // namespace lodbench::runner
