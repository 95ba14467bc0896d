// From the journals of all shards to plans that look their trials up, so that the usual code replays the looks.
#pragma once

#include "runners/trials/journal.hpp"

namespace lodbench::runner {

/// Missing, doubled, unfinished and foreign shards are problems. The shards are put in order, and emptied of trials.
std::vector<Plan> merged_plans(std::vector<JournalContents>& shards, Problems& problems);

/// The shard that times the plan at this place.
inline std::size_t timing_shard(std::size_t place, std::size_t shards) {
  return place % shards;
}

}  // namespace lodbench::runner
