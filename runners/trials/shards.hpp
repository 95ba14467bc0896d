// How a run is split into shards, and whether some journals are all the shards of one run.
#pragma once

#include "runners/formats/stored/journal_json.hpp"
#include "runners/model/plan.hpp"

namespace lodbench::runner {

/// The shard that times the plan at this place in the run, so that a plan's timings come from one machine.
inline std::size_t timing_shard(std::size_t place, std::size_t shards) {
  return place % shards;
}

/// A shard cannot know when the looks will stop, so it runs its share of every seed that they could need. There is a
/// batch for each look, and a last one for the baseline's other seeds: one launch of a program may run many seeds,
/// and a seed that the merge drops must harm no other. Each batch has a request for every point.
std::vector<std::vector<SeedRequest>> share_of(const Plan& plan, std::size_t place, Shard shard);

/// Puts them in order. Missing, doubled, unfinished and foreign shards are problems.
std::vector<JournalContents> whole_set_of_shards(std::vector<JournalContents> shards, Problems& problems);

}  // namespace lodbench::runner
