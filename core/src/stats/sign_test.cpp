#include "core/src/stats/sign_test.hpp"

#include <cassert>
#include <cmath>
#include <limits>

#include "core/src/stats/distributions.hpp"

namespace lodbench::stats {

SignTest sign_test(Sample x, Sample y, double limit) {
  assert(x.size() == y.size());
  SignTest test;
  std::vector<double> log_ratios;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (x[i] < limit * y[i]) ++test.below;
    if (x[i] > limit * y[i]) ++test.above;
    if (x[i] > 0 && y[i] > 0) log_ratios.push_back(std::log(x[i] / y[i]));
  }
  test.median_ratio =
      log_ratios.empty() ? std::numeric_limits<double>::quiet_NaN() : std::exp(quantile(log_ratios, 0.5));
  test.evidence = {.p_pass = fair_coin_upper_tail(test.below, x.size()),
                   .p_fail = fair_coin_upper_tail(test.above, x.size())};
  return test;
}

std::size_t pairs_needed(double alpha) {
  return static_cast<std::size_t>(std::ceil(-std::log2(alpha)));
}

}  // namespace lodbench::stats
