#include "runners/gates/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/numbers.hpp"
#include "runners/gates/judge.hpp"

namespace lodbench::runner {
namespace {

/// Between separate runs of one build, an interleaved ratio moves by up to a tenth.
constexpr double usual_speed_share = 0.9;

/// A metric keeps the margin that the config gives it. Work may fall, but not grow.
Gate usual_gate(const Config& config, const std::string& variant, const std::string& metric, bool is_counter) {
  Gate gate{.type = is_counter ? GateType::no_higher : GateType::equivalent, .rel = usual_margin};
  // A gate that names the metric goes before one on every metric, and this variant's before another's.
  const auto fit = [&](const Gate& other) {
    const bool is_named = lower_case(other.metric) == lower_case(metric);
    if (is_counter || !other.has_margin() || (!is_named && other.metric != every_metric)) return 0;
    return (is_named ? 4 : 2) + (other.variant == variant ? 1 : 0);
  };
  if (const auto own = std::ranges::max_element(config.gates, {}, fit); own != config.gates.end() && fit(*own) > 0)
    gate = *own;
  gate.metric = metric;
  gate.variant = variant;
  gate.against = baseline_name;
  return gate;
}

/// One variant's samples beside those that were accepted, rounded alike.
Experiment side_by_side(const BaselineRun& run, const VariantResult& now, const BaselineVariant& before,
                        const Config& config) {
  Experiment pair{.seeds = run.accepted->seeds,
                  .variants = {{.name = std::string(baseline_name)}, {.name = now.name, .logs = now.logs}}};
  for (const BaselineSeries& accepted : before.metrics) {
    const Series* current = run.rerun.series(now.name, accepted.name);
    const bool is_counter = current != nullptr && current->is_counter;
    pair.variants[0].metrics.push_back({accepted.name, accepted.values, is_counter});
    if (!config.baseline_gates)
      pair.checks.push_back(open_check(usual_gate(config, now.name, accepted.name, is_counter)));
    if (current == nullptr) continue;
    for (double& value : pair.variants[1].metrics.emplace_back(*current).values)
      value = round_to_digits(value, accepted.digits);
  }
  for (const Gate& gate : config.baseline_gates.value_or(std::vector<Gate>())) {
    if (gate.variant == now.name && gate.type != GateType::speedup) pair.checks.push_back(open_check(gate));
  }
  expand_wildcards(pair);
  for (Check& check : pair.checks) check.family = Family::baseline;
  return pair;
}

void note_changes(Experiment& experiment, const VariantResult& now, const BaselineVariant* before) {
  if (before == nullptr) {
    experiment.notes.push_back(fmt::format("{} is not in the baseline, and was not held against it", now.name));
    return;
  }
  for (const std::string& change : differences(before->settings, now.settings))
    experiment.notes.push_back(fmt::format("since the baseline, in {}: {}", now.name, change));
  for (const Series& series : now.metrics) {
    if (find_named(before->metrics, series.name) == nullptr)
      experiment.notes.push_back(fmt::format("{} of {} is not in the baseline", series.name, now.name));
  }
}

/// The timings of a point, with a check for each accepted speed-up.
Experiment speed_checks(const BaselineRun& run, const Config& config, const Record& machine) {
  Experiment timed;
  for (const VariantResult& variant : run.experiment->variants)
    timed.variants.push_back({.name = variant.name, .cpu_s = variant.cpu_s});
  const bool is_comparable = can_check_speed(*run.accepted, machine);
  for (const BaselineVariant& before : run.accepted->variants) {
    std::optional<double> share = config.baseline_gates ? std::nullopt : std::optional(usual_speed_share);
    for (const Gate& gate : config.baseline_gates.value_or(std::vector<Gate>())) {
      if (gate.type == GateType::speedup && gate.variant == before.name) share = gate.min;
    }
    if (!share || !before.speedup || find_named(timed.variants, before.name) == nullptr) continue;
    Check& check = timed.checks.emplace_back(open_check({.type = GateType::speedup,
                                                         .variant = before.name,
                                                         .against = run.accepted->variants[0].name,
                                                         .min = *share * *before.speedup}));
    check.accepted_ratio = before.speedup;
    if (!is_comparable)
      check.notes.push_back("the baseline was timed elsewhere: " +
                            joined(differences(run.accepted->machine, machine), "; "));
  }
  if (!is_comparable) timed.variants.clear();
  return timed;
}

}  // namespace

const BaselineExperiment* find_accepted(const Baseline& baseline, const Config& config, const Record& point,
                                        Fingerprints& fingerprints, const Source& baseline_file,
                                        const std::string& remedy) {
  const std::string label = experiment_label(config.name, point);
  const Record world = fingerprints.world(config, point);
  const Record usual = fingerprints.default_world(*config.scenario);
  // A config that was renamed, or copied, still finds its world.
  const bool knows_name = find_named(baseline, config.name) != nullptr;
  std::optional<Words> nearest;
  for (const BaselineExperiment& accepted : baseline) {
    if (knows_name && accepted.name != config.name) continue;
    Words found = differences(accepted.world, world, usual);
    if (accepted.world["scenario"] != world["scenario"]) found.resize(1);
    const auto is_shared = [&accepted](const Variant& variant) {
      return find_named(accepted.variants, variant.name) != nullptr;
    };
    if (found.empty() && std::ranges::none_of(config.variants, is_shared))
      found.push_back("its variants were " + joined(names_of(accepted.variants), ", "));
    if (found.empty()) return &accepted;
    if (!nearest || found.size() < nearest->size()) nearest = std::move(found);
  }
  baseline_file.complain("", fmt::format("it is of a different world than {}: {}. If that is meant, run: {}", label,
                                         joined(nearest.value_or(Words{"it is empty"}), "; "), remedy));
  return nullptr;
}

bool can_check_speed(const BaselineExperiment& accepted, const Record& machine) {
  return accepted.machine == machine;
}

void judge_baseline(std::span<BaselineRun> runs, const Config& config, const Record& machine) {
  std::vector<Experiment> pairs;
  std::vector<Experiment> timings;
  std::vector<Experiment*> owners;
  for (BaselineRun& run : runs) {
    Experiment& experiment = *run.experiment;
    timings.push_back(speed_checks(run, config, machine));
    experiment.cut_short = experiment.cut_short || run.rerun.cut_short;
    std::ranges::move(run.rerun.failures, std::back_inserter(experiment.failures));
    if (run.rerun.seeds != run.accepted->seeds) continue;

    for (const VariantResult& now : run.rerun.variants) {
      const BaselineVariant* before = find_named(run.accepted->variants, now.name);
      note_changes(experiment, now, before);
      if (before == nullptr) continue;
      pairs.push_back(side_by_side(run, now, *before, config));
      owners.push_back(&experiment);
    }
    for (const BaselineVariant& before : run.accepted->variants) {
      if (find_named(experiment.variants, before.name) == nullptr)
        experiment.notes.push_back(fmt::format("{} is in the baseline, but no longer in the config", before.name));
    }
  }

  judge_look(pairs, config.error_rates, 1);
  judge_timing(timings, config.error_rates);
  for (std::size_t i = 0; i < pairs.size(); ++i)
    std::ranges::move(pairs[i].checks, std::back_inserter(owners[i]->checks));
  for (std::size_t i = 0; i < runs.size(); ++i)
    std::ranges::move(timings[i].checks, std::back_inserter(runs[i].experiment->checks));
}

}  // namespace lodbench::runner
