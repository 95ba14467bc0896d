// The series that many runs make, and the steps in them.
#pragma once

#include <string>
#include <vector>

#include "core/src/stats/steps.hpp"
#include "core/support/text/words.hpp"
#include "runners/model/observation.hpp"

namespace lodbench::runner {

struct PastRun {
  std::string time;
  std::string revision;
  std::string verdict;
};

/// One quantity of one variant in one world, and for a timing on one machine.
struct Trend {
  std::string experiment;
  std::string variant;
  std::string quantity;
  /// Empty unless it is a timing.
  std::string machine;
  /// It is gated, or is a timing.
  bool is_prominent = false;
  /// Indices of the runs that have it, and its mean in each.
  std::vector<std::size_t> runs;
  std::vector<double> values;
  /// Of each mean, from its run's seeds or timings. 0 where it had only one.
  std::vector<double> standard_errors;
  std::vector<stats::Step> steps;
  /// The latest run of all shows the last of those steps, and the runs before it did not.
  bool has_new_step = false;

  /// Whether it has a new step that is worth an alarm: in a gated metric, or for the worse in a timing.
  [[nodiscard]] bool is_alarming() const {
    if (!has_new_step || !is_prominent) return false;
    return machine.empty() || (steps.back().after > steps.back().before) == (quantity == time_name);
  }
};

struct History {
  /// By time.
  std::vector<PastRun> runs;
  std::vector<Trend> trends;
  /// Of lines that could not be read.
  Words warnings;
};

}  // namespace lodbench::runner
