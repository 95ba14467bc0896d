#include "runners/gates/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "runners/gates/judge.hpp"
#include "runners/gates/kinds.hpp"

namespace lodbench::runner {
namespace {

/// Between separate runs of one build, an interleaved ratio moves by up to a tenth.
constexpr double usual_speed_share = 0.9;

/// A metric keeps the margin that the config gives it. Work may fall, but not grow.
Gate usual_gate(const Config& config, const std::string& variant, const std::string& metric, bool is_counter) {
  Gate gate{.kind = is_counter ? &no_higher_gate() : &equivalent_gate(), .settings = {{"rel", usual_margin}}};
  // A gate that names the metric goes before a pattern, and this variant's before another's.
  const auto fit = [&](const Gate& other) {
    const bool is_named = lower_case(other.metric) == lower_case(metric);
    if (is_counter || !other.has_margin() || other.is_grouped() || !pattern_matches(other.metric, metric, false))
      return 0;
    return 2 + (is_named ? 4 : 0) + (other.metric != every_metric ? 2 : 0) + (other.variant == variant ? 1 : 0);
  };
  if (const auto own = std::ranges::max_element(config.gates, {}, fit); own != config.gates.end() && fit(*own) > 0)
    gate = *own;
  gate.metric = metric;
  gate.variant = variant;
  gate.against = baseline_name;
  return gate;
}

/// One variant's samples beside those that were accepted, rounded alike.
Experiment side_by_side(const Samples& rerun, const VariantSamples& now, const BaselineVariant& before,
                        const Config& config) {
  Samples samples{.seeds = rerun.seeds,
                  .variants = {{.name = std::string(baseline_name)}, {.name = now.name, .logs = now.logs}}};
  std::vector<Check> checks;
  for (const BaselineSeries& accepted : before.metrics) {
    const Series* current = now.metrics.find(accepted.name);
    const bool is_counter = current != nullptr && current->is_counter;
    samples.variants[0].metrics.add({accepted.name, accepted.values, is_counter});
    if (!config.baseline_gates) checks.push_back(open_check(usual_gate(config, now.name, accepted.name, is_counter)));
    if (current == nullptr) continue;
    Series rounded = *current;
    for (double& value : rounded.values) value = round_to_digits(value, accepted.digits);
    samples.variants[1].metrics.add(std::move(rounded));
  }
  for (const Gate& gate : config.baseline_gates.value_or(std::vector<Gate>())) {
    if (gate.variant == now.name && !gate.is_timed()) checks.push_back(open_check(gate));
  }
  for (Check& check : checks) check.family = Family::baseline;
  return {.samples = std::move(samples), .checks = std::move(checks)};
}

Words changes_in(const VariantSetup& setup, const VariantSamples& now, const BaselineVariant* before) {
  if (before == nullptr) return {fmt::format("{} is not in the baseline, and was not held against it", now.name)};
  Words changes;
  for (const std::string& change : differences(before->settings, setup.settings))
    changes.push_back(fmt::format("since the baseline, in {}: {}", now.name, change));
  std::set<std::string_view> known;
  for (const BaselineSeries& series : before->metrics) known.insert(series.name);
  for (const Series& series : now.metrics) {
    if (!known.contains(series.name))
      changes.push_back(fmt::format("{} of {} is not in the baseline", series.name, now.name));
  }
  return changes;
}

/// The timings of a point, with a check for each accepted speed-up.
Experiment speed_checks(const Experiment& experiment, const BaselineExperiment& accepted, const Config& config,
                        const Record& machine) {
  Experiment timed;
  if (accepted.was_timed_on(machine)) timed.observation.variants = experiment.observation.variants;
  for (const BaselineVariant& before : accepted.variants) {
    std::optional<double> share = config.baseline_gates ? std::nullopt : std::optional(usual_speed_share);
    for (const Gate& gate : config.baseline_gates.value_or(std::vector<Gate>())) {
      if (gate.kind == &speedup_gate() && gate.variant == before.name) share = gate.number("min");
    }
    if (!share || !before.speedup || find_named(experiment.setup.variants, before.name) == nullptr) continue;
    // It is held against a ratio that was taken in this way.
    Check& check = timed.checks.emplace_back(
        open_check({.kind = &speedup_gate(),
                    .variant = before.name,
                    .against = accepted.variants[0].name,
                    .settings = {{"min", *share * *before.speedup}, {"clock", "cpu"}, {"of", "typical"}}}));
    check.accepted_ratio = before.speedup;
    if (!accepted.was_timed_on(machine))
      check.notes.push_back("the baseline was timed elsewhere: " +
                            joined(differences(accepted.machine, machine), "; "));
  }
  return timed;
}

}  // namespace

std::vector<Experiment> judge_baseline(std::vector<Experiment> experiments, std::span<const BaselineRerun> reruns,
                                       const Plan& plan, const Record& machine) {
  std::vector<Experiment> pairs;
  std::vector<std::size_t> points_of_pairs;
  std::vector<Experiment> timings;
  for (const auto& [point, rerun] : reruns) {
    Experiment& experiment = experiments[point];
    const BaselineExperiment& accepted = *plan.points[point].accepted;
    timings.push_back(speed_checks(experiment, accepted, plan.config, machine));
    experiment.samples.trouble.add(rerun.trouble);
    for (const std::string& change : plan.points[point].world_changes)
      experiment.remarks.push_back("since the baseline, in the world: " + change);
    if (rerun.seeds != accepted.seeds) continue;

    for (std::size_t i = 0; i < rerun.variants.size(); ++i) {
      const BaselineVariant* before = find_named(accepted.variants, rerun.variants[i].name);
      std::ranges::move(changes_in(experiment.setup.variants[i], rerun.variants[i], before),
                        std::back_inserter(experiment.remarks));
      if (before == nullptr) continue;
      pairs.push_back(side_by_side(rerun, rerun.variants[i], *before, plan.config));
      points_of_pairs.push_back(point);
    }
    for (const BaselineVariant& before : accepted.variants) {
      if (find_named(rerun.variants, before.name) == nullptr)
        experiment.remarks.push_back(fmt::format("{} is in the baseline, but no longer in the config", before.name));
    }
  }

  pairs = judge_once(std::move(pairs), plan.config.error_rates);
  timings = judge_timings(std::move(timings), plan.config.error_rates);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const std::size_t point = points_of_pairs[i];
    for (Check& check : pairs[i].checks) check.is_across_worlds = !plan.points[point].world_changes.empty();
    std::ranges::move(pairs[i].checks, std::back_inserter(experiments[point].checks));
  }
  for (std::size_t i = 0; i < reruns.size(); ++i)
    std::ranges::move(timings[i].checks, std::back_inserter(experiments[reruns[i].point].checks));
  return experiments;
}

}  // namespace lodbench::runner
