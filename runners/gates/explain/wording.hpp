// A finding as a sentence.
#pragma once

#include "runners/gates/explain/questions.hpp"

namespace lodbench::runner {

/// Of the rows that meet `where`, or of all if it is empty. The figures are those of the confirming runs, since the
/// runs that were searched flatter what the search picked.
RowFinding finding_for(const PooledRows& rows, const Question& question, std::vector<RowCondition> where);

/// Of a group that a gate with `by` has shown to be outside. `rows` may be null.
RowFinding finding_for(const Check& check, const GroupFinding& group, const PooledRows* rows);

/// Of the run's row that is furthest beyond a limit, which is a fact and needs no confirming. Nothing if the rows have
/// no clock, or none of them is beyond it.
std::optional<RowFinding> finding_for_worst_row(const PooledRows& rows, const Question& question,
                                                const Samples& samples);

}  // namespace lodbench::runner
