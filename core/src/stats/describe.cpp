#include "core/src/stats/describe.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>

namespace lodbench::stats {

bool is_constant(Sample sample) {
  return std::ranges::adjacent_find(sample, std::not_equal_to{}) == sample.end();
}

double mean(Sample sample) {
  assert(!sample.empty());
  if (is_constant(sample)) return sample.front();
  const auto count = static_cast<double>(sample.size());
  const double rough = std::accumulate(sample.begin(), sample.end(), 0.0) / count;
  // A second pass wins back the digits that a large common offset costs the first.
  double residual = 0;
  for (const double value : sample) residual += value - rough;
  return rough + residual / count;
}

double covariance(Sample x, Sample y) {
  assert(x.size() == y.size() && x.size() >= 2);
  const double x_mean = mean(x);
  const double y_mean = mean(y);
  double sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i) sum += (x[i] - x_mean) * (y[i] - y_mean);
  return sum / static_cast<double>(x.size() - 1);
}

double variance(Sample sample) {
  return covariance(sample, sample);
}

double standard_deviation(Sample sample) {
  return std::sqrt(variance(sample));
}

double quantile(Sample sample, double share) {
  assert(!sample.empty() && share >= 0 && share <= 1);
  std::vector<double> values(sample.begin(), sample.end());
  const double rank = share * static_cast<double>(values.size() - 1);
  const auto lower = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::ranges::nth_element(values, lower);
  if (lower + 1 == values.end()) return *lower;
  return *lower + (rank - std::floor(rank)) * (*std::min_element(lower + 1, values.end()) - *lower);
}

std::vector<double> differences(Sample x, Sample y) {
  assert(x.size() == y.size());
  std::vector<double> result(x.size());
  std::ranges::transform(x, y, result.begin(), std::minus{});
  return result;
}

}  // namespace lodbench::stats
