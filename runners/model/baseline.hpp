// A baseline is a result that was accepted, cut down to what later runs are held against.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runners/model/result.hpp"

namespace lodbench::runner {

/// Enough to hold any double exactly.
inline constexpr int all_digits = 17;

struct BaselineSeries {
  std::string name;
  /// The values are rounded to this many significant digits, which is far finer than their spread.
  int digits = all_digits;
  std::vector<double> values;
};

struct BaselineVariant {
  std::string name;
  Record settings;
  std::vector<BaselineSeries> metrics;
  /// Against the first variant, in the median pair. Seconds are not kept, since they do not compare across runs.
  std::optional<double> speedup;
};

struct BaselineExperiment {
  std::string name;
  Record world;
  std::vector<Seed> seeds;
  std::vector<BaselineVariant> variants;
  /// Where the speed-ups were measured, and on slices of what length.
  Record machine;
  std::optional<double> slice_s;
  /// Of the run that was accepted. Empty if that is not known.
  std::string revision;

  /// Whether it has speed-ups that can be checked on this machine.
  [[nodiscard]] bool was_timed_on(const Record& this_machine) const { return machine == this_machine; }
};

using Baseline = std::vector<BaselineExperiment>;

/// `experiment` has no failed trial.
BaselineExperiment to_baseline(const Experiment& experiment, const Record& context);

/// The parts of a result's context on which a speed-up depends.
Record machine_of(const Record& context);
/// The revision that a result's context was given, or else the commit that it found. Empty if it has neither.
std::string revision_of(const Record& context);

double round_to_digits(double value, int digits);

/// Such as "cars was 400 and is 800". A key that `before` lacks counts as having had its value in `usual`, so that a
/// parameter added by a later release does not outdate every baseline.
Words differences(const Record& before, const Record& now, const Record& usual = {});

}  // namespace lodbench::runner
