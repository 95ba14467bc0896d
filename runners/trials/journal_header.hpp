// A journal's first line says what is being run, in enough detail to judge it without the configs.
#pragma once

#include "runners/formats/stored/journal_json.hpp"
#include "runners/trials/prepare.hpp"

namespace lodbench::runner {

/// `shard` is null for a whole run. `options` are the flags that decide what is done, or how it would be repeated.
Record journal_header(std::span<const PreparedPlan> plans, const Record& context, const std::optional<Shard>& shard,
                      const Record& options);

/// In what two headers are not of one run. Where files are, and on what machine, does not count.
Words header_differences(const Record& before, const Record& now);

/// Their configs hold what judging needs, and nothing that would run a trial.
std::vector<Plan> plans_of(const JournalContents& journal, GateKinds kinds, Problems& problems);

}  // namespace lodbench::runner
