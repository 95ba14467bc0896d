// Where in the world the two sides of a check differ. docs/results.md describes the record.
#pragma once

#include "runners/gates/explain/questions.hpp"

namespace lodbench::runner {

/// By road if the rows name one, and else in the squares of a grid over their positions. A difference that the noise
/// between runs could explain is given as 0. Empty if the rows have no places, or if no place differs.
Record map_of_rows(const PooledRows& rows, const Question& question);

/// The same for a check that compares road by road, from its groups that did not pass.
Record map_of_groups(const Groups& groups, const std::string& metric);

}  // namespace lodbench::runner
