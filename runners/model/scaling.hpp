// How a cost grows along a sweep. A line is fitted to the logarithms for each seed, or each timing, by itself: one
// regression over all of them would give an interval that is far too narrow.
#pragma once

#include <functional>
#include <span>

#include "runners/model/result.hpp"
#include "runners/model/sweep_lines.hpp"

namespace lodbench::runner {

/// Of an exponent that is only reported.
inline constexpr double usual_confidence = 0.95;

/// A metric's values, or with no metric the CPU time of each timing for a simulated second or a run.
std::vector<double> costs_of(const Experiment& experiment, const std::string& variant, const std::string& metric);

/// How one quantity of one variant grows along one line of a sweep.
struct Scaling {
  std::string name;
  std::string variant;
  std::string quantity;
  std::string over;
  Record held;
  Exponent exponent;
};

struct Fit {
  /// One for each seed or timing.
  std::vector<double> slopes;
  Exponent exponent;
};

/// A row for each point of the line.
std::vector<std::vector<double>> rows_along(std::span<const Experiment> sweep, const SweepLine& line,
                                            const std::function<std::vector<double>(const Experiment&)>& row_of);

/// `costs` has a row for each size, of which as many are used as every row has. Nothing if there are none, or if any
/// is not above 0.
std::optional<Fit> fit_exponent(std::span<const double> sizes, std::span<const std::vector<double>> costs,
                                double confidence);

/// The experiments of each config, which stand together in a result.
std::vector<std::span<const Experiment>> sweeps_of(const Result& result);
std::vector<SweepLine> lines_of(std::span<const Experiment> sweep, const std::string& over);

/// The exponents of time, memory and the work counters, for every line of a sweep that can be fitted.
std::vector<Scaling> scaling_of(const Result& result);

}  // namespace lodbench::runner
