// How a cost grows along a sweep. A line is fitted to the logarithms for each seed, or each timing, by itself: one
// regression over all of them would give an interval that is far too narrow.
#pragma once

#include <span>

#include "runners/model/result.hpp"
#include "runners/model/sweep_lines.hpp"

namespace lodbench::runner {

/// Of an exponent that is only reported.
inline constexpr double usual_confidence = 0.95;

/// A metric's values, or with no metric the CPU time of each timing for a simulated second or a run.
std::vector<double> costs_of(const Experiment& experiment, const std::string& variant, const std::string& metric);

struct Fit {
  /// One for each seed or timing.
  std::vector<double> slopes;
  Exponent exponent;
};

/// `costs` has a row for each size, of which as many are used as every row has. Nothing if there are none, or if any
/// is not above 0.
std::optional<Fit> fit_exponent(std::span<const double> sizes, std::span<const std::vector<double>> costs,
                                double confidence);

/// The experiments of each config, which stand together in a result.
std::vector<std::span<const Experiment>> sweeps_of(const Result& result);
std::vector<SweepLine> lines_of(std::span<const Experiment> sweep, const std::string& over);

/// The exponents of time, memory and the work counters, for every line of a sweep that can be fitted.
std::vector<Scaling> scaling_of(const Result& result);

/// Adds a check to the largest point of each of the gate's lines, and judges them as a family. Metrics are fitted on
/// the first `seeds`, which every point has whatever its other checks did.
void judge_exponents(std::span<Experiment> sweep, std::span<const Gate> gates, std::size_t seeds,
                     const ErrorRates& rates);

}  // namespace lodbench::runner
