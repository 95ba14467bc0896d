// Learns to tell a candidate's rows from a reference's, with boosted trees (Friedman, 2001), for a classifier
// two-sample test (Lopez-Paz and Oquab, 2017). docs/indistinguishable.md gives the method.
//
// It uses only arithmetic that IEEE 754 rounds exactly, in a fixed order, so every platform gets the same bits.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/src/stats/binning.hpp"
#include "core/src/stats/tree.hpp"

namespace lodbench::stats {

class Learner {
 public:
  /// Trains on the runs, in time that is linear in their rows, and keeps no pointer into them. Each side needs as many
  /// runs as the other, and at least two. Every run has the same columns, and at least one row. Runs at the same place
  /// may share a seed: they are held out together, so it gains nothing by remembering their rows.
  Learner(std::span<const RunCells> candidate, std::span<const RunCells> reference);

  /// The share of a run's rows that it takes for the candidate's. Only runs that it was not trained on give a fair
  /// figure. The run has the columns of those that it was trained on, and at least one row.
  [[nodiscard]] double flagged_share(const RunCells& run) const;

  /// For each column, its part in what the trees learned. They add up to 1, or are all 0 if nothing was learned.
  [[nodiscard]] std::vector<double> column_shares() const;

 private:
  std::vector<Bins> columns_;
  /// Those of all the folds. A row's score is in proportion to the sum of their values.
  std::vector<Tree> trees_;
  std::size_t folds_ = 0;
  /// Scores are rounded to grades, and a row is flagged from this one up.
  std::size_t lowest_flagged_grade_ = 0;
};

}  // namespace lodbench::stats
