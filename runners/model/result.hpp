// Everything that a run found. An experiment holds each stage's value for one point, and reports read nothing else.
#pragma once

#include <span>
#include <vector>

#include "runners/model/check.hpp"
#include "runners/model/observation.hpp"
#include "runners/model/samples.hpp"
#include "runners/model/setup.hpp"

namespace lodbench::runner {

struct Experiment {
  Setup setup;
  /// Its variants are those of `setup`, in the same order.
  Samples samples;
  Observation observation;
  std::vector<Check> checks;
  /// What the judge has to say of the point as a whole.
  Words remarks;
  /// What the page draws of its records, as docs/results.md describes it.
  List pictures;

  /// These two gather what the stages said.
  [[nodiscard]] Words notes() const;
  [[nodiscard]] Trouble trouble() const;
  /// The worst of its checks, in which one that `only_warns` counts only if nothing passed.
  [[nodiscard]] Verdict verdict() const;
};

struct Result {
  Record context;
  std::vector<Experiment> experiments;
  Words warnings;
  /// What `tune` tried; empty for other commands.
  Record tuning;
  /// What `hunt` tried, as docs/hunt.md describes it; empty for other commands.
  Record hunt;

  [[nodiscard]] Verdict verdict() const;
};

/// The trouble of them all.
Trouble trouble_of(std::span<const Experiment> experiments);

}  // namespace lodbench::runner
