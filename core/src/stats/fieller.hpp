// The confidence interval of a ratio of means (Fieller, 1954).
#pragma once

#include <optional>

#include "core/src/stats/t_test.hpp"

namespace lodbench::stats {

/// For mean(x) / mean(y). Nothing when it is unbounded, because mean(y) cannot be told from zero.
std::optional<Interval> ratio_interval(Sample x, Sample y, Pairing pairing, double confidence);

}  // namespace lodbench::stats
