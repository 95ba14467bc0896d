// Steps in a nightly series, by ranks and a permutation test. See docs/history.md.
#pragma once

#include <cstddef>

#include "core/src/stats/describe.hpp"

namespace lodbench::stats {

/// Only so many of the latest values are looked at, and a step needs so many on each side.
inline constexpr std::size_t step_window = 60;
inline constexpr std::size_t least_step_side = 5;

struct Step {
  /// The first value after the step.
  std::size_t index = 0;
  /// The medians on each side, as far as the next step.
  double before = 0;
  double after = 0;
  double p_value = 1;
};

/// In order. All values are finite.
std::vector<Step> find_steps(Sample values);

}  // namespace lodbench::stats
