#include "core/src/stats/fieller.hpp"

#include <algorithm>
#include <cmath>

#include "core/src/stats/distributions.hpp"

namespace lodbench::stats {

std::optional<Interval> ratio_interval(Sample x, Sample y, Pairing pairing, double confidence) {
  const double y_mean = mean(y);
  if (y_mean == 0) return std::nullopt;
  const double ratio = mean(x) / y_mean;
  const bool paired = pairing == Pairing::paired;
  const auto x_count = static_cast<double>(x.size());
  const double t =
      t_upper_quantile((1 - confidence) / 2, paired ? x_count - 1 : welch_contrast(x, y, ratio).degrees_of_freedom);

  // The quadratic is solved for the offset from the ratio, in units of mean(y), which avoids cancellation.
  const double scale = t * t / y_mean / y_mean;
  const double y_noise = scale * variance(y) / static_cast<double>(y.size());
  if (y_noise >= 1) return std::nullopt;
  const double shared_noise = paired ? scale * covariance(x, y) / x_count : 0;
  const double residual_noise = scale * variance(x) / x_count - 2 * ratio * shared_noise + ratio * ratio * y_noise;
  const double lean = ratio * y_noise - shared_noise;
  const double reach = std::sqrt(std::max(0.0, lean * lean + (1 - y_noise) * residual_noise));
  return Interval{ratio + (lean - reach) / (1 - y_noise), ratio + (lean + reach) / (1 - y_noise)};
}

}  // namespace lodbench::stats
