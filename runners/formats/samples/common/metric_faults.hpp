// Faults that spoil only one metric, such as a cell that is not a number.
#pragma once

#include <map>
#include <string>

#include "runners/formats/samples/sample_set.hpp"

namespace lodbench::runner {

/// A fault in a metric that the caller needs is a problem. Any other metric with a fault is left out, with a note.
class MetricFaults {
 public:
  explicit MetricFaults(const SampleInput& input) : input_(input) {}

  void add(const std::string& metric, std::string place, std::string message);
  /// Removes the columns that are left out from `group`, and forgets their faults.
  void leave_out(Group& group, Words& notes);

 private:
  const SampleInput& input_;
  /// The first fault of each metric that is not needed.
  std::map<std::string, Problem> spoiled_;
};

}  // namespace lodbench::runner
