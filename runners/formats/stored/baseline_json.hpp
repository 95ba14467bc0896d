// A result that was accepted, cut down to what later runs are held against. docs/results.md describes the file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lodbench/problems.hpp"
#include "runners/model/result.hpp"

namespace lodbench::runner {

inline constexpr std::string_view baseline_format = "lodbench-baseline";
inline constexpr int baseline_format_version = 1;

struct BaselineSeries {
  std::string name;
  /// The values are rounded to this many significant digits, which is far finer than their spread.
  int digits = 17;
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
};

using Baseline = std::vector<BaselineExperiment>;

/// `experiment` has no failed trial.
BaselineExperiment to_baseline(const Experiment& experiment, const Record& context);

/// The parts of a result's context on which a speed-up depends.
Record machine_of(const Record& context);
double round_to_digits(double value, int digits);

Record baseline_to_record(const Baseline& baseline);
std::optional<Baseline> baseline_from_json(const Value& document, const std::string& path, Problems& problems);
std::optional<Baseline> read_baseline(const std::string& path, Problems& problems);

}  // namespace lodbench::runner
