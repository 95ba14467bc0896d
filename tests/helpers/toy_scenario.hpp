// A scenario whose truth is known. `score` is 100 x (1 + bias) + shared noise + noise of the method's own. The bias,
// the own noise and the faults apply to the method `cheap` only. Its table `trips` has 40 rows in four zones, whose
// `time_s` is about 100, and in the harbour `harbour_bias` more.
#pragma once

#include <string>
#include <vector>

#include "lodbench/scenario.hpp"

namespace lodbench {

std::shared_ptr<const Scenario> toy_scenario();

/// A standard normal number that depends on its arguments alone.
double normal_draw(std::uint64_t seed, std::uint32_t stream, std::uint64_t counter = 0);

struct ToyLog {
  std::size_t worlds = 0;
  /// The method and the time of each call of `advance_to`, if the parameter `log` is set.
  std::vector<std::pair<std::string, double>> advances;
};
ToyLog& toy_log();

}  // namespace lodbench
