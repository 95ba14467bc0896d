// How a command with a verdict ends: the reports, the table and the exit code.
#pragma once

#include <filesystem>

#include "runners/workflows/session.hpp"

namespace lodbench::runner {

/// Settles where the reports go, and makes sure that they can. `name` is the folder under results/runs by default.
std::filesystem::path claim_output_folder(Session& session, const std::string& name);

ExitCode conclude(Session& session, Result& result, const std::filesystem::path& folder);

/// Reads the result that the first path names, and warns if a later run in its folder has not finished.
std::optional<Result> read_given_result(Session& session);

}  // namespace lodbench::runner
