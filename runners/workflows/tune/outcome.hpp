// What a search amounts to: a winner, a frontier, and a config.
#pragma once

#include "runners/workflows/tune/search.hpp"

namespace lodbench::runner {

/// Of those that passed, the one with least error or least cost. Timings within a tenth of the least are as good as
/// equal, and error decides among them. Null if none passed.
const Candidate* choose_winner(const std::vector<Candidate>& candidates, const TuneSettings& settings);

/// The `tune` field of result.json, with the candidates in order of cost. `winner` may be null.
Record tuning_record(const std::vector<Candidate>& candidates, const Candidate* winner, const TuneSettings& settings);

}  // namespace lodbench::runner
