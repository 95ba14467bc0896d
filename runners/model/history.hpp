// The series that many runs make, and the steps in them.
#pragma once

#include <string>
#include <vector>

#include "core/src/stats/steps.hpp"
#include "core/support/text/words.hpp"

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
  std::vector<stats::Step> steps;
};

struct History {
  /// By time.
  std::vector<PastRun> runs;
  std::vector<Trend> trends;
  /// Of lines that could not be read.
  Words warnings;
};

}  // namespace lodbench::runner
