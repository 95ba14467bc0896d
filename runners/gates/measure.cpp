#include "runners/gates/measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/src/stats/fieller.hpp"
#include "core/support/text/numbers.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t worst_seeds_kept = 3;

stats::Sample values_of(const Experiment& experiment, const std::string& variant, const std::string& metric) {
  const Series* series = experiment.series(variant, metric);
  return series != nullptr ? stats::Sample(series->values) : stats::Sample();
}

/// Why the sample cannot be judged, or nothing if it can. Runs are never dropped.
std::optional<std::string> flaw_in(const Experiment& experiment, const std::string& variant, const Gate& gate) {
  if (gate.metric == every_metric)
    return fmt::format("{} has only work counters, which \"*\" leaves out; gate one by name", variant);
  if (experiment.series(variant, gate.metric) == nullptr)
    return fmt::format("{} has no metric {}", variant, gate.metric);
  const stats::Sample values = values_of(experiment, variant, gate.metric);
  // Beyond this, squares overflow.
  const auto bad = std::ranges::find_if(values, [](double value) { return !(std::abs(value) < 1e150); });
  if (bad != values.end()) {
    const auto index = static_cast<std::size_t>(bad - values.begin());
    return fmt::format("{} of {} is {} {}", gate.metric, variant,
                       std::isnan(*bad) ? "missing or NaN" : exact_text(*bad),
                       experiment.seeds.empty() ? fmt::format("in run {}", index + 1)
                                                : fmt::format("on seed {}", experiment.seeds[index]));
  }
  const auto is_tiny = [](double value) { return std::abs(value) < 1e-140; };
  if (gate.compares_samples() && !stats::is_constant(values) && std::ranges::all_of(values, is_tiny))
    return fmt::format("{} of {} is too small for its spread to be computed; scale it up", gate.metric, variant);
  const std::size_t fewest = gate.compares_samples() ? 2 : 1;
  if (values.size() >= fewest) return std::nullopt;
  return fmt::format("{} of {} has {}, and needs at least {}", gate.metric, variant, counted(values.size(), "run"),
                     fewest);
}

/// The seeds with the highest `badness`, of those where it is positive.
std::vector<Seed> worst_seeds(const Experiment& experiment, const std::function<double(std::size_t)>& badness) {
  std::vector<std::pair<double, Seed>> ranked;
  for (std::size_t i = 0; i < experiment.seeds.size(); ++i) {
    if (badness(i) > 0) ranked.emplace_back(-badness(i), experiment.seeds[i]);
  }
  const std::size_t kept = std::min(worst_seeds_kept, ranked.size());
  std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(kept));
  std::vector<Seed> seeds(kept);
  for (std::size_t i = 0; i < kept; ++i) seeds[i] = ranked[i].second;
  return seeds;
}

/// The seeds that differ most in the direction that the gate objects to.
std::vector<Seed> most_different_seeds(const Experiment& experiment, const Gate& gate, stats::Sample x,
                                       stats::Sample y) {
  const bool higher_is_worse =
      gate.type == GateType::no_higher || (gate.type != GateType::no_lower && stats::mean(x) >= stats::mean(y));
  return worst_seeds(experiment, [&](std::size_t i) { return higher_is_worse ? x[i] - y[i] : y[i] - x[i]; });
}

stats::Pairing pairing_of(const Experiment& experiment) {
  return experiment.seeds.empty() ? stats::Pairing::welch : stats::Pairing::paired;
}

Comparison compare(stats::Sample x, stats::Sample y, stats::Pairing pairing, double confidence) {
  const stats::Difference t_test = stats::t_test(x, y, pairing);
  return {.pairing = pairing,
          .mean = stats::mean(x),
          .reference_mean = stats::mean(y),
          .t_test = t_test,
          .welch_test = stats::t_test(x, y, stats::Pairing::welch),
          .confidence = confidence,
          .interval = t_test.interval(confidence),
          .ratio_interval = stats::ratio_interval(x, y, pairing, confidence)};
}

void judge_limit(Check& check, const Experiment& experiment, stats::Sample values) {
  const auto excess = [&](std::size_t i) {
    return std::max(check.gate.min.value_or(values[i]) - values[i], values[i] - check.gate.max.value_or(values[i]));
  };
  std::size_t outside = 0;
  for (std::size_t i = 0; i < values.size(); ++i) outside += excess(i) > 0 ? 1U : 0U;
  check.range = {std::ranges::min(values), std::ranges::max(values)};
  check.verdict = outside == 0 ? Verdict::pass : Verdict::fail;
  check.worst_seeds = worst_seeds(experiment, excess);
  if (outside > 0) check.notes.push_back(fmt::format("broken in {} of {}", outside, counted(values.size(), "run")));
}

void judge_t_test(Check& check, const Experiment& experiment, stats::Sample x, stats::Sample y) {
  const double alpha = check.gate.alpha.value_or(usual_alpha);
  const stats::Difference& test = check.comparison.emplace(compare(x, y, pairing_of(experiment), 1 - alpha)).t_test;
  const bool differs = test.varies() ? test.p_value() < alpha : test.estimate != 0;
  check.verdict = differs ? Verdict::fail : Verdict::pass;
  if (differs) check.worst_seeds = most_different_seeds(experiment, check.gate, x, y);
  check.notes.emplace_back(
      differs ? "a t-test finds any difference, however small; an equivalent gate asks whether it matters"
              : "a t-test that finds no difference has not shown that there is none");
}

}  // namespace

bool measure_samples(Check& check, const Experiment& experiment) {
  check = {.gate = check.gate, .family = check.family, .levels = check.levels};
  const Gate& gate = check.gate;
  std::optional<std::string> flaw = flaw_in(experiment, gate.variant, gate);
  if (!flaw && gate.compares_samples()) flaw = flaw_in(experiment, gate.against, gate);
  if (flaw) {
    check.verdict = Verdict::error;
    check.notes = {*flaw};
    return false;
  }

  const stats::Sample x = values_of(experiment, gate.variant, gate.metric);
  const stats::Sample y = values_of(experiment, gate.against, gate.metric);
  check.count = gate.compares_samples() ? std::min(x.size(), y.size()) : x.size();
  if (gate.type == GateType::limit) {
    judge_limit(check, experiment, x);
  } else if (gate.type == GateType::t_test) {
    judge_t_test(check, experiment, x, y);
  } else {
    check.comparison = compare(x, y, pairing_of(experiment), 1 - 2 * check.levels.false_pass);
    // A run that repeats its baseline on every seed has not drifted, however rare the events that it counts.
    const bool is_unchanged = check.family == Family::baseline && std::ranges::equal(x, y);
    check.evidence = is_unchanged ? stats::Evidence{0, 1}
                                  : stats::test_equivalence(x, y, pairing_of(experiment), gate.margin()).evidence;
  }
  return true;
}

void explain_margin_check(Check& check, const Experiment& experiment) {
  const stats::Sample x = values_of(experiment, check.gate.variant, check.gate.metric);
  const stats::Sample y = values_of(experiment, check.gate.against, check.gate.metric);
  const stats::Margin margin = check.gate.margin();
  if (stats::is_constant(x) && stats::is_constant(y) && check.family != Family::baseline) {
    const auto varies = [](const Series& series) { return !stats::is_constant(series.values); };
    const VariantResult* variant = find_named(experiment.variants, check.gate.variant);
    if (variant != nullptr && std::ranges::any_of(variant->metrics, varies)) {
      check.notes.emplace_back(constant_metric_note);
    } else {
      check.notes.emplace_back(experiment.seeds.empty() ? "no variation" : "no variation: the seed may be ignored");
    }
  }

  if (check.verdict == Verdict::pass && check.comparison) {
    const double allowed = margin.around(check.comparison->reference_mean);
    const stats::Interval interval = check.comparison->interval;
    if ((margin.sides != stats::Sides::not_lower && interval.high > allowed) ||
        (margin.sides != stats::Sides::not_higher && interval.low < -allowed)) {
      check.notes.emplace_back(
          "the interval of the difference crosses the margin, but that of the ratio, which decides "
          "a relative margin, does not");
    }
    return;
  }
  check.worst_seeds = most_different_seeds(experiment, check.gate, x, y);
  if (check.verdict != Verdict::inconclusive) return;

  const stats::Evidence plain = stats::test_equivalence(x, y, pairing_of(experiment), margin).without_skew_correction;
  if (plain.p_pass <= check.levels.false_pass || plain.p_fail <= check.levels.false_fail) {
    check.notes.emplace_back(
        "only the correction for skewed differences withheld a verdict; the interval ignores skew");
  }
  const std::optional<double> needed =
      stats::runs_needed(x, y, pairing_of(experiment), margin, check.levels.false_pass);
  if (needed) {
    const double runs = std::max(*needed, 1.5 * static_cast<double>(check.count));
    check.notes.push_back(
        fmt::format("about {} runs would show it within the margin", rounded_text(std::ceil(runs), 3)));
  } else {
    check.notes.emplace_back("the estimate is not inside the margin, so more runs are unlikely to pass it");
  }
}

bool measure_speed(Check& check, const Experiment& experiment) {
  const VariantResult* candidate = find_named(experiment.variants, check.gate.variant);
  const VariantResult* reference = find_named(experiment.variants, check.gate.against);
  if (candidate == nullptr || reference == nullptr || candidate->cpu_s.empty()) {
    check.verdict = Verdict::skipped;
    return false;
  }
  const stats::SignTest test = stats::sign_test(candidate->cpu_s, reference->cpu_s, 1 / check.gate.min.value_or(1));
  const auto total = [](const VariantResult* variant) {
    return std::reduce(variant->cpu_s.begin(), variant->cpu_s.end());
  };
  check.count = candidate->cpu_s.size();
  check.evidence = test.evidence;
  check.speed = {.ratio = total(reference) / total(candidate),
                 .median_ratio = 1 / test.median_ratio,
                 .pairs_faster = test.below,
                 .pairs_slower = test.above};
  const double least = check.gate.min.value_or(1);
  if ((check.speed->ratio >= least) != (check.speed->median_ratio >= least)) {
    check.notes.emplace_back(
        "the total and the typical pair disagree: the sign test judges typical pairs, and is blind to rare spikes");
  }
  return true;
}

}  // namespace lodbench::runner
