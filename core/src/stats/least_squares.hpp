// Least squares with no coefficient below 0, such as the costs of kinds of work from the times of frames that mix them.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace lodbench::stats {

class NonNegativeLeastSquares {
 public:
  explicit NonNegativeLeastSquares(std::size_t columns);

  /// `row` has a number for each column. The row's squared error counts `weight` times.
  void add(std::span<const double> row, double value, double weight = 1);

  /// A coefficient for each column; NaN for one that was 0 in every row. If some columns add up to others, many answers
  /// fit equally well, and this is one of them.
  [[nodiscard]] std::vector<double> solve() const;

 private:
  /// The weighted sums of the products of each two columns, and of each column and the value.
  std::vector<std::vector<double>> products_;
  std::vector<double> targets_;
};

}  // namespace lodbench::stats
