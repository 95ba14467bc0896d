// What `run` and `merge` share: from plans to a result that says how to repeat its trouble.
#pragma once

#include "runners/trials/journal.hpp"
#include "runners/workflows/session.hpp"

namespace lodbench::runner {

/// The flags that a journal keeps.
Record options_to_record(const Options& options);

/// Runs the plan, and adds its experiments.
void add_judged_run(Result& result, const Plan& plan, const Options& options, const RunSettings& settings,
                    Progress& progress);

/// Nothing, with problems, if these are not the shards of one run.
std::optional<Result> merge_shards(Session& session, std::vector<JournalContents> shards);

}  // namespace lodbench::runner
