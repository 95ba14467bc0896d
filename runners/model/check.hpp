// A check is one gate applied to one variant at one point, with what was found and the verdict.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/support/text/words.hpp"
#include "lodbench/scenario.hpp"
#include "runners/model/gate.hpp"

namespace lodbench::runner {

/// In rising order of how much they say against a run.
enum class Verdict : std::uint8_t { none, skipped, pass, inconclusive, fail, error };
std::string verdict_name(Verdict verdict);

/// Checks share their chance of a false failure within a family.
enum class Family : std::uint8_t { fidelity, timing, baseline };
std::string family_name(Family family);

/// What --inconclusive makes of such a check.
enum class Inconclusive : std::uint8_t { as_usual, pass, fail };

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
    return ratio_interval && gate.margin().absolute == 0 && gate.margin().geh == 0 && reference_mean > 0;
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

/// A number that a kind of gate defines for itself, and holds against the gate's `min` or `max`.
struct Score {
  /// Such as "advantage". It is the key of the estimate in result.json.
  std::string name;
  double estimate = 0;
  stats::Interval interval;
  double confidence = 0;
};

/// One group of rows, in a check that is made group by group.
struct GroupFinding {
  /// The column's value, or a window such as "300 to 600".
  std::string name;
  Verdict verdict = Verdict::inconclusive;
  /// The means over the runs that have the group. NaN for a side that never has it, or that the gate does not read.
  double mean = 0;
  double reference_mean = 0;
  /// The difference as a share of the margin, with its sign: beyond 1 either way it lies outside. NaN without a margin.
  double margin_share = 0;
};

struct Groups {
  /// The column that makes them.
  std::string column;
  std::size_t count = 0;
  /// So many must pass.
  std::size_t needed = 0;
  std::size_t passed = 0;
  std::size_t failed = 0;
  /// The worst first, and at most a thousand.
  std::vector<GroupFinding> ranked;
};

/// Selects the rows whose cell in `column` is one of `values`; or, if there are none, lies from `min` to `max`.
struct RowCondition {
  std::string column;
  List values;
  double min = 0;
  double max = 0;
};

/// Rows in which the two sides of a check differ.
struct RowFinding {
  /// The rows meet all of these. With none, it is about every row.
  std::vector<RowCondition> where;
  /// Such as "zone = harbour: 12% of trips, with time_s 64% higher (210 against 128)".
  std::string text;
};

struct TrialLog {
  std::string variant;
  Seed seed = 0;
  std::string file;
};

/// The two ends of the range in which a drift from a baseline came about. Either is empty if it is not known.
struct Revisions {
  std::string accepted;
  std::string tested;
};

/// A note that reports do not stress: other metrics vary, so this is no sign that the seed is ignored.
inline constexpr std::string_view constant_metric_note = "no variation in this metric";

struct Check {
  Gate gate;
  Family family = Family::fidelity;
  Verdict verdict = Verdict::inconclusive;
  /// The seeds, or the pairs of timings, on which the verdict rests.
  std::size_t count = 0;

  /// What was found has one of a few shapes, which reports show whatever the kind of gate.
  std::optional<Comparison> comparison;
  std::optional<Speed> speed;
  std::optional<Exponent> exponent;
  std::optional<Score> score;
  std::optional<Groups> groups;
  /// For a speed-up that is held against a baseline.
  std::optional<double> accepted_ratio;
  /// For a limit: the lowest and the highest value.
  std::optional<stats::Interval> range;
  std::optional<stats::Evidence> evidence;
  /// What the two p-values were held against.
  ErrorRates levels;

  /// For a timing: one figure is fast enough, but another is far short, so that this is more than noise.
  bool is_contradicted = false;

  /// Against a baseline whose world was allowed to differ.
  bool is_across_worlds = false;
  Words notes;
  /// For a check on records that did not pass: where the rows differ, most telling first.
  std::optional<std::vector<RowFinding>> explanation;
  /// The same in space, for the page, as docs/results.md describes it. Empty if the rows have no places.
  Record difference_map;
  std::vector<Seed> worst_seeds;
  /// A command that runs the worst seeds again.
  std::string repeat;
  /// For a check against a baseline, the commands that make today's results the baseline.
  std::string accept;
  Revisions revisions;
  std::vector<TrialLog> logs;
  /// The folders in which the outputs of the worst seeds were kept.
  Words outputs;

  [[nodiscard]] bool is_against_baseline() const { return family == Family::baseline || accepted_ratio.has_value(); }
  /// Whether it is an inconclusive timing, which noise can cause, and which by default does not count against the run.
  [[nodiscard]] bool only_warns() const {
    return verdict == Verdict::inconclusive && family == Family::timing && !is_contradicted;
  }
  /// Whether it is inconclusive, and that counts against the run.
  [[nodiscard]] bool is_open(Inconclusive inconclusive) const {
    return verdict == Verdict::inconclusive &&
           (inconclusive == Inconclusive::fail || (inconclusive == Inconclusive::as_usual && !only_warns()));
  }
};

/// The harm that the check found, as a multiple of what its gate allows: above 1 it lies outside. It is an estimate,
/// and says nothing of how sure it is. 0 for a gate without a margin.
double margins_used(const Check& check);

}  // namespace lodbench::runner
