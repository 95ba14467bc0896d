// Steps in a nightly series: older ones by ranks and a permutation test, and the latest by a t-test. See
// docs/history.md.
#pragma once

#include <cstddef>

#include "core/src/stats/describe.hpp"

namespace lodbench::stats {

/// Only so many of the latest values are looked at, and the test by ranks needs so many on each side.
inline constexpr std::size_t step_window = 60;
inline constexpr std::size_t least_step_side = 5;
/// A step in the latest values needs so many before it.
inline constexpr std::size_t least_before_recent_step = 3;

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

/// What each night's own runs say of its value.
struct NightlyNoise {
  /// One for each value. It is 0 where that is not known.
  Sample standard_errors;
  /// Whether only a change in the simulation can move a value further than its seeds explain. One night is then enough
  /// for a step. That is not so for a timing, as a machine can have a bad night.
  bool is_repeatable = false;
};

/// The same, and also a step in the last few values, as early as its first or second night.
std::vector<Step> find_steps(Sample values, const NightlyNoise& noise);

}  // namespace lodbench::stats
