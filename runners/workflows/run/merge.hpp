// From the journals of a run's shards to its result.
#pragma once

#include "runners/formats/stored/journal_json.hpp"
#include "runners/model/result.hpp"

namespace lodbench::runner {

/// Nothing, with problems, if these are not all the shards of one run.
std::optional<Result> merge_shards(std::vector<JournalContents> shards, Problems& problems);

}  // namespace lodbench::runner
