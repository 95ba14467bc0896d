// The sign test on interleaved pairs of timings. It assumes nothing about the shape of the noise.
#pragma once

#include <cstddef>

#include "core/src/stats/equivalence.hpp"

namespace lodbench::stats {

struct SignTest {
  /// The pairs with x below, and above, `limit` times y. A tie counts for neither.
  std::size_t below = 0;
  std::size_t above = 0;
  /// The median of x / y, taken on logs. NaN if no pair has two positive times.
  double median_ratio = 0;
  Evidence evidence;
};

/// Is x usually below `limit` times y?
SignTest sign_test(Sample x, Sample y, double limit);

/// The fewest pairs with which a p-value can reach `alpha`.
std::size_t pairs_needed(double alpha);

}  // namespace lodbench::stats
