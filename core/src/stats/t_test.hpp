// Student's paired test and Welch's test. x is the candidate, y the reference, and differences are x - y.
#pragma once

#include <cstdint>

#include "core/src/stats/describe.hpp"

namespace lodbench::stats {

/// Paired samples share their seeds, run by run. Unrelated ones get Welch's test.
enum class Pairing : std::uint8_t { paired, welch };

/// The estimate of a difference in means.
struct Difference {
  double estimate = 0;
  /// Zero exactly when nothing varies; `t` and `p_value` are then undefined.
  double standard_error = 0;
  double degrees_of_freedom = 0;

  [[nodiscard]] bool varies() const { return standard_error != 0; }
  [[nodiscard]] double t() const { return estimate / standard_error; }
  /// Two-sided.
  [[nodiscard]] double p_value() const;
  [[nodiscard]] Interval interval(double confidence) const;
};

/// Each sample needs at least two values.
Difference t_test(Sample x, Sample y, Pairing pairing);

/// Welch's estimate of mean(x) - y_factor * mean(y).
Difference welch_contrast(Sample x, Sample y, double y_factor);

}  // namespace lodbench::stats
