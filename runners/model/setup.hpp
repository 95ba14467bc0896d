// What is to be run at one point of a sweep, as it is known before any trial.
#pragma once

#include <string>
#include <vector>

#include "core/support/text/words.hpp"
#include "lodbench/value.hpp"

namespace lodbench::runner {

struct VariantSetup {
  std::string name;
  std::string method;
  /// The method and the variant's own parameters, as a baseline sees them.
  Record settings;
};

struct Setup {
  std::string name;
  /// The name with the point, which is unique in a result.
  std::string label;
  /// The swept parameters' paths with their values.
  Record point;
  /// A config that runs this point alone.
  Record config;
  /// The scenario and its parameters, as a baseline sees them.
  Record world;
  /// What the prepared world says of itself.
  Record facts;
  Words notes;
  /// The first is the reference.
  std::vector<VariantSetup> variants;
  /// The swept numbers along which charts are drawn, their units, and the metrics that the scenario wants drawn.
  Words axes;
  Record units;
  Words headlines;
  /// For each capped metric, the name of its `Metric::finished_share`.
  Record finished_shares;
};

}  // namespace lodbench::runner
