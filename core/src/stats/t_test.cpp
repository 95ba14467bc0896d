#include "core/src/stats/t_test.hpp"

#include <cmath>

#include "core/src/stats/distributions.hpp"

namespace lodbench::stats {

double Difference::p_value() const {
  return 2 * t_upper_tail(std::abs(t()), degrees_of_freedom);
}

Interval Difference::interval(double confidence) const {
  const double reach = varies() ? standard_error * t_upper_quantile((1 - confidence) / 2, degrees_of_freedom) : 0;
  return {estimate - reach, estimate + reach};
}

Difference t_test(Sample x, Sample y, Pairing pairing) {
  if (pairing == Pairing::welch) return welch_contrast(x, y, 1);
  const std::vector<double> gaps = differences(x, y);
  const auto count = static_cast<double>(gaps.size());
  return {.estimate = mean(gaps), .standard_error = std::sqrt(variance(gaps) / count), .degrees_of_freedom = count - 1};
}

Difference welch_contrast(Sample x, Sample y, double y_factor) {
  const auto x_count = static_cast<double>(x.size());
  const auto y_count = static_cast<double>(y.size());
  const double x_part = variance(x) / x_count;
  const double total = x_part + y_factor * y_factor * variance(y) / y_count;
  // Working with the share keeps the squares in range for values as large as 1e100 or as small as 1e-100.
  const double share = total > 0 ? x_part / total : 0.5;
  return {.estimate = mean(x) - y_factor * mean(y),
          .standard_error = std::sqrt(total),
          .degrees_of_freedom = 1 / (share * share / (x_count - 1) + (1 - share) * (1 - share) / (y_count - 1))};
}

}  // namespace lodbench::stats
