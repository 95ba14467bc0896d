// Samples from runs that are JSON objects, which may be runs of several things.
#pragma once

#include <string>
#include <vector>

#include "lodbench/value.hpp"
#include "runners/formats/samples/sample_set.hpp"

namespace lodbench::runner {

struct RunObject {
  Record fields;
  /// Such as "line 7".
  std::string place;
};

/// Fields of text tell runs apart and give units, as columns of text do in a table.
SampleSet samples_of_objects(const std::vector<RunObject>& runs, const SampleInput& input);

}  // namespace lodbench::runner
