// Coordinate descent on the normal equations. Unlike an active-set method, it does not mind dependent columns.
#include "core/src/stats/least_squares.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <numeric>

namespace lodbench::stats {

NonNegativeLeastSquares::NonNegativeLeastSquares(std::size_t columns)
    : products_(columns, std::vector<double>(columns)), targets_(columns) {}

void NonNegativeLeastSquares::add(std::span<const double> row, double value, double weight) {
  assert(row.size() == targets_.size() && weight >= 0);
  for (std::size_t i = 0; i < row.size(); ++i) {
    targets_[i] += weight * row[i] * value;
    for (std::size_t j = 0; j < row.size(); ++j) products_[i][j] += weight * row[i] * row[j];
  }
}

std::vector<double> NonNegativeLeastSquares::solve() const {
  constexpr int most_sweeps = 200'000;
  constexpr double least_gain = 1e-20;
  std::vector<double> coefficients(targets_.size());
  for (int sweep = 0; sweep < most_sweeps; ++sweep) {
    double gain = 0;
    for (std::size_t i = 0; i < coefficients.size(); ++i) {
      if (products_[i][i] == 0) continue;
      const double fitted = std::inner_product(coefficients.begin(), coefficients.end(), products_[i].begin(), 0.0);
      const double step = std::max((targets_[i] - fitted) / products_[i][i], -coefficients[i]);
      coefficients[i] += step;
      gain += step * step * products_[i][i];
    }
    if (gain <= least_gain * std::inner_product(coefficients.begin(), coefficients.end(), targets_.begin(), 0.0)) break;
  }
  for (std::size_t i = 0; i < coefficients.size(); ++i) {
    if (products_[i][i] == 0) coefficients[i] = std::numeric_limits<double>::quiet_NaN();
  }
  return coefficients;
}

}  // namespace lodbench::stats
