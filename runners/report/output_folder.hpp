// The folder that a run writes to.
#pragma once

#include <filesystem>

#include "lodbench/problems.hpp"
#include "runners/results/result.hpp"

namespace lodbench::runner {

/// Makes the folder, before any time is spent. It is a problem if it cannot be written, or if the reports would
/// replace files that lodbench did not write.
void prepare_output_folder(const std::filesystem::path& folder, Problems& problems);

/// Writes as many of the reports as it can, and gives a problem for each of the others. The result's logs are moved
/// into the folder.
void write_reports(const std::filesystem::path& folder, Result& result, bool inconclusive_passes, Problems& problems);

}  // namespace lodbench::runner
