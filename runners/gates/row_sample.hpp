// The rows of each run that a learner gets to see.
#pragma once

#include <cstddef>
#include <deque>
#include <span>
#include <vector>

#include "core/src/stats/binning.hpp"
#include "runners/model/extract.hpp"

namespace lodbench::runner {

/// No run has more rows in its sample, so that a long run does not outweigh the others.
inline constexpr std::size_t most_sampled_rows = 2000;

/// Keeps these columns of all the rows of a short run. A longer run is cut into `most_sampled_rows` equal stretches,
/// and one row is drawn from each. The draws depend on the run's rows alone.
Recipe row_sample_recipe(const Words& columns);

/// Shows samples to a learner, for which a column is text in all runs or in none. A run's own table need not agree:
/// a column of names reads as numbers in a run where they all happen to be digits.
class SampledCells {
 public:
  /// A column is text if it is so in most of those of these samples in which it has any cells.
  explicit SampledCells(std::span<const RecordTable* const> training);

  /// Points into `sample` and into this object. In a column of numbers, text that is no number counts as missing.
  stats::RunCells of(const RecordTable& sample);

 private:
  std::vector<bool> is_text_;
  std::deque<RecordColumn> converted_;
};

}  // namespace lodbench::runner
