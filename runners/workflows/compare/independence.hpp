// Signs that the rows of a table are not independent runs, which every test of `compare` takes them to be.
#pragma once

#include <optional>
#include <string>

#include "runners/model/sample_set.hpp"

namespace lodbench::runner {

struct Dependence {
  /// What was seen, such as `"frame" counts up from row to row`.
  std::string sign;
  /// The column that counts the frames or steps of a run, if there is one. Other signs are only grounds for doubt.
  std::string clock;
};

/// Nothing if the group has seeds or comes from a benchmarking tool, since either says what a run is.
std::optional<Dependence> find_dependence(const Group& group);

}  // namespace lodbench::runner
