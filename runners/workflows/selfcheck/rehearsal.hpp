// Rehearses a config's gates on resampled runs whose true drift is known, through the real judge.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runners/model/result.hpp"

namespace lodbench::runner {

/// The share of runs that must get a verdict for it to count as reliable.
inline constexpr double reliable_share = 0.9;

/// Checks that are judged together, with the samples to draw from.
struct Stage {
  /// Only their checks with a margin are used. One that is against itself has no candidate's samples.
  std::vector<Experiment> experiments;
  std::vector<std::size_t> looks;
  ErrorRates rates;
};

struct Outcomes {
  std::size_t tries = 0;
  std::size_t passed = 0;
  std::size_t failed = 0;
};

struct CheckPower {
  std::string label;
  Gate gate;
  double reference_mean = 0;
  /// The standard deviation of one run's difference.
  double noise = 0;
  Outcomes without_drift;
  /// The smallest difference that fails reliably. Nothing if none could be found.
  std::optional<double> smallest_caught;
};

struct Rehearsal {
  /// Of all checks together: with the reference on other seeds as the candidate, and with each real candidate less
  /// its mean difference, which keeps its noise and its pairing.
  Outcomes against_itself;
  std::optional<Outcomes> without_drift;
  std::vector<CheckPower> checks;
};

Rehearsal rehearse(const Stage& stage, const ParallelFor& parallel_for);

/// The narrowest margin that a candidate without drift passes reliably on `seeds`, at `level` a look.
double provable_margin(double noise, double seeds, double level);

}  // namespace lodbench::runner
