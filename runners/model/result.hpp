// Everything that a run found, as plain data. Gates fill in the checks, and reports read nothing else.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/src/stats/sign_test.hpp"
#include "lodbench/scenario.hpp"
#include "runners/model/gate.hpp"

namespace lodbench::runner {

/// In rising order of how much they say against a run.
enum class Verdict : std::uint8_t { none, skipped, pass, inconclusive, fail, error };
std::string verdict_name(Verdict verdict);

/// Checks share their chance of a false failure within a family, and an inconclusive timing only warns.
enum class Family : std::uint8_t { fidelity, timing, baseline };
std::string family_name(Family family);

/// What --inconclusive makes of such a check.
enum class Inconclusive : std::uint8_t { as_usual, pass, fail };

/// Whether it counts against the run.
inline bool counts(Inconclusive inconclusive, Family family) {
  return inconclusive == Inconclusive::fail || (inconclusive == Inconclusive::as_usual && family != Family::timing);
}

/// One value for each seed. A trial that failed leaves a NaN.
struct Series {
  std::string name;
  std::vector<double> values;
  bool is_counter = false;
};

/// The names under which timings stand beside metrics.
inline constexpr std::string_view time_name = "CPU time";
inline constexpr std::string_view memory_name = "peak memory";

/// The same slices as in `cpu_s`, with one trial handed so many threads.
struct ThreadTiming {
  std::size_t threads = 1;
  std::vector<double> wall_s;
};

struct VariantResult {
  std::string name;
  std::string method;
  /// The method and the variant's own parameters, as a baseline sees them.
  Record settings;
  std::vector<Series> metrics;
  /// From the timing pass: the i-th timings of all variants were taken together.
  std::vector<double> cpu_s;
  /// One for each timing, if the scenario declares its costs.
  std::vector<double> cost_units;
  /// The most that a timed trial held at the end of a slice; 0 if that is not known.
  double peak_bytes = 0;
  std::vector<ThreadTiming> thread_timings;
  /// How long a trial took on average, with others running beside it. It is for planning, and is never gated.
  double trial_s = 0;
  /// By seed, temporary files. Those that a check or a failure refers to are kept.
  std::map<Seed, std::string> logs;
};

/// The candidate's sample beside the reference's.
struct Comparison {
  stats::Pairing pairing = stats::Pairing::paired;
  double mean = 0;
  double reference_mean = 0;
  stats::Difference t_test;
  stats::Difference welch_test;
  double confidence = 0;
  stats::Interval interval;
  std::optional<stats::Interval> ratio_interval;

  /// Whether it is the interval of the ratio that the gate's test agrees with, and that reports show.
  [[nodiscard]] bool is_relative_for(const Gate& gate) const {
    return ratio_interval && gate.abs.value_or(0) == 0 && reference_mean > 0;
  }
};

struct Speed {
  /// The reference's total time over the candidate's.
  double ratio = 0;
  double median_ratio = 0;
  std::size_t pairs_faster = 0;
  std::size_t pairs_slower = 0;
};

/// The k of "cost grows as size to the k".
struct Exponent {
  double estimate = 0;
  /// Nothing with a single run.
  std::optional<stats::Interval> interval;
  double confidence = 0;
  /// Between the two largest sizes.
  double last_slope = 0;
  stats::Interval sizes;
};

struct Scaling {
  std::string name;
  std::string variant;
  std::string quantity;
  std::string over;
  Record held;
  Exponent exponent;
};

struct TrialLog {
  std::string variant;
  Seed seed = 0;
  std::string file;
};

struct Check {
  Gate gate;
  Family family = Family::fidelity;
  Verdict verdict = Verdict::inconclusive;
  /// The seeds, or the pairs of timings, on which the verdict rests. A check keeps the first look that decides it.
  std::size_t count = 0;

  std::optional<Comparison> comparison;
  std::optional<Speed> speed;
  std::optional<Exponent> exponent;
  /// For a speed-up that is held against a baseline.
  std::optional<double> accepted_ratio;
  /// For a limit: the lowest and the highest value.
  std::optional<stats::Interval> range;
  std::optional<stats::Evidence> evidence;
  /// What the two p-values were held against.
  ErrorRates levels;

  Words notes;
  std::vector<Seed> worst_seeds;
  /// A command that runs the worst seeds again.
  std::string repeat;
  /// For a check against a baseline, the commands that make today's results the baseline.
  std::string accept;
  std::vector<TrialLog> logs;

  [[nodiscard]] bool is_against_baseline() const { return family == Family::baseline || accepted_ratio.has_value(); }
};

/// For a trial that was another program.
struct TrialOrigin {
  std::string command;
  std::string stderr_end;
  std::string log;
};

struct TrialFailure {
  std::string variant;
  Seed seed = 0;
  std::string message;
  TrialOrigin origin;
};

struct Experiment {
  std::string name;
  /// The name with the point, which is unique in a result.
  std::string label;
  Record point;
  Record config;
  /// The scenario and its parameters, as a baseline sees them.
  Record world;
  Record facts;
  Words notes;
  /// Empty if the variants' runs are not paired.
  std::vector<Seed> seeds;
  std::vector<VariantResult> variants;
  /// The simulated time in each timing.
  std::optional<double> slice_s;
  std::vector<Check> checks;
  std::vector<TrialFailure> failures;
  /// The time limit was reached before all was done.
  bool cut_short = false;
  /// The swept numbers along which charts are drawn, their units, and the metrics that the scenario wants drawn.
  Words axes;
  Record units;
  Words headlines;
  /// In a merged result, the machine of its timings.
  Record timed_on;
  /// The figures and the replay of one seed.
  Record recording;

  /// Null if the variant or the metric is not there. Tables lose the case of their names, so case only breaks ties.
  [[nodiscard]] const Series* series(const std::string& variant, const std::string& metric) const;
  /// The worst of its checks, in which an inconclusive timing counts only if nothing passed.
  [[nodiscard]] Verdict verdict() const;
};

struct Result {
  Record context;
  std::vector<Experiment> experiments;
  Words warnings;
  /// What `tune` tried; empty for other commands.
  Record tuning;

  [[nodiscard]] Verdict verdict() const;
};

}  // namespace lodbench::runner
