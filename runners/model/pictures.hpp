// What the page draws of the gated columns of records. The rows are gone by then, so each run leaves a small extract,
// and those of all the runs are boiled down to a few plain records. docs/results.md describes them.
#pragma once

#include <vector>

#include "core/support/text/words.hpp"
#include "lodbench/value.hpp"
#include "runners/model/extract.hpp"
#include "runners/model/samples.hpp"

namespace lodbench::runner {

/// What each run must keep for the pictures of `columns`, which are as a user wrote them and may repeat. Only the first
/// six different ones are drawn. Every recipe is optional, and that of a column of text makes an empty table.
std::vector<Recipe> picture_recipes(const Words& columns);

/// For each of those columns that has numbers, its distribution in each variant. For `frame_ms` or `TABLE.frame_ms`,
/// also the frame times over time in each variant's worst run. Runs without an extract are passed over.
List pictures_of(const Samples& samples, const Words& columns);

}  // namespace lodbench::runner
