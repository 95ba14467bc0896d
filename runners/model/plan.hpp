// A plan is a config with its sweep written out. It says what to run, and holds no results.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "runners/model/baseline.hpp"
#include "runners/model/config.hpp"
#include "runners/model/setup.hpp"

namespace lodbench::runner {

struct PlannedPoint {
  /// Its place among the config's points.
  std::size_t index = 0;
  Setup setup;
  /// What its baseline holds, if it has one.
  std::optional<BaselineExperiment> accepted;
  /// How its world differs from that of its baseline, where that is allowed.
  Words world_changes;
};

struct Plan {
  Config config;
  /// All of the config's points, or the one that was asked for.
  std::vector<PlannedPoint> points;
};

/// One of `count` parts of a run.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;
};

}  // namespace lodbench::runner
