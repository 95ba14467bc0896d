// The search for a slice: the rows with certain values in one column, in which the two sides differ more than in the
// others. It scores as a causal tree does (Athey and Imbens, 2016). What it finds is only a guess until it is
// confirmed.
#pragma once

#include "runners/gates/explain/questions.hpp"

namespace lodbench::runner {

struct Slice {
  const Question* question = nullptr;
  RowCondition condition;
  /// 1 if the candidate's answer is the higher there, and else -1.
  double direction = 0;
  /// The share of the variance of the question's values that the slice's own difference would explain.
  double score = 0;
};

class SliceSearch {
 public:
  /// `rows` must outlast this.
  explicit SliceSearch(const PooledRows& rows);

  /// The best slice of `among` for each column that has one.
  [[nodiscard]] std::vector<Slice> best_slices(const Question& question, const RowSet& among) const;

  /// One way to cut a column into bins: by size, or with a bin for each value.
  struct Binning {
    const RecordColumn* column = nullptr;
    bool is_ordered = false;
    /// The lowest and the highest cell of each bin, in rising order.
    std::vector<std::array<double, 2>> bins;
    /// For each pooled row. A cell that is NaN has the place after the last bin.
    std::vector<std::uint32_t> bin_of;
  };

 private:
  const PooledRows& rows_;
  std::vector<Binning> binnings_;
};

}  // namespace lodbench::runner
