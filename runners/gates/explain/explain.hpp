// Says in which rows a check on records went wrong. Slices of the rows are searched for on half of the runs and tested
// on the other half, so noise gets a story less than one time in a hundred. docs/failures.md gives the method.
#pragma once

#include "runners/model/check.hpp"
#include "runners/model/samples.hpp"

namespace lodbench::runner {

/// Gives each check on records that failed, or is inconclusive, its explanation, which may be empty, and its map.
std::vector<Check> with_explanations(std::vector<Check> checks, const Samples& samples);

}  // namespace lodbench::runner
