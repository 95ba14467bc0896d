// The folder that a run writes to.
#pragma once

#include <filesystem>

#include "lodbench/problems.hpp"
#include "runners/model/result.hpp"
#include "runners/report/page/page.hpp"

namespace lodbench::runner {

/// Whether the file is absent, or says at its start that lodbench wrote it.
bool may_replace(const std::filesystem::path& file);

/// Makes the folder, before any time is spent. It is a problem if it cannot be written, or if the reports would
/// replace files that lodbench did not write.
void prepare_output_folder(const std::filesystem::path& folder, Problems& problems);

/// These write as many files as they can, and give a problem for each of the others. Charts from
/// an earlier run are removed.
void write_result(const std::filesystem::path& folder, const Result& result, Problems& problems);
void write_reports(const std::filesystem::path& folder, const Result& result, Inconclusive inconclusive,
                   Problems& problems);
void write_charts(const std::filesystem::path& folder, const std::vector<SavedChart>& charts, Problems& problems);

/// On GitHub Actions, adds summary.md to the page of the job.
void add_to_step_summary(const Result& result, Problems& problems);

}  // namespace lodbench::runner
