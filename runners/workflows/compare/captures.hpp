// Comparing tables of records, such as a game's frame captures, of which each file is one run.
#pragma once

#include "runners/workflows/compare/match.hpp"
#include "runners/workflows/session.hpp"

namespace lodbench::runner {

/// Whether the two paths are records: by --records, or as a known tool's files, or as folders that hold no result.
bool compares_records(const Options& options);

/// Reduces each run, and judges "new" against "old". It is of no use if the session then has problems.
Result compare_records(Session& session, const MatchSettings& settings);

}  // namespace lodbench::runner
