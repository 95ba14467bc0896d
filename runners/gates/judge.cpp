#include "runners/gates/judge.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "core/src/stats/holm.hpp"
#include "runners/gates/groups.hpp"
#include "runners/model/gate_kind.hpp"
#include "runners/model/scaling.hpp"

namespace lodbench::runner {
namespace {

bool is_sequential(const Check& check) {
  return check.gate.kind->judged == Judged::look_by_look;
}

bool is_open(const Check& check) {
  return is_sequential(check) && check.verdict == Verdict::inconclusive;
}

bool is_due(const Check& check, const Samples& samples) {
  const Judged judged = check.gate.kind->judged;
  // A look that the time limit cut short was not planned, and may lack just the slow seeds.
  if (samples.trouble.cut_short) return judged == Judged::on_any_seeds && !samples.seeds.empty();
  // A pass has to hold on every seed that the point goes on to run. A failure stands.
  if (judged == Judged::look_by_look) return check.verdict < Verdict::fail;
  return judged == Judged::on_any_seeds || judged == Judged::on_whole_looks;
}

std::vector<TrialLog> logs_of(const Check& check, const Samples& samples) {
  std::vector<TrialLog> logs;
  for (const Seed seed : check.worst_seeds) {
    for (const VariantSamples& variant : samples.variants) {
      const bool is_involved = variant.name == check.gate.variant || variant.name == check.gate.against;
      if (is_involved && variant.logs.contains(seed)) logs.push_back({variant.name, seed, variant.logs.at(seed)});
    }
  }
  return logs;
}

/// A margin that a pattern gives yields to one that a metric has of its own, and that of "*" to any other pattern's.
bool goes_before(const Gate& other, const Gate& pattern) {
  return pattern.has_margin() && other.has_margin() && !other.is_grouped() && other.variant == pattern.variant;
}

void add_matching_checks(const Check& pattern, const std::vector<Check>& others, const Samples& samples,
                         std::vector<Check>& checks) {
  const Gate& gate = pattern.gate;
  std::set<std::string> taken;
  Words narrower;
  for (const Check& other : others) {
    if (!goes_before(other.gate, gate) || other.gate.metric == gate.metric) continue;
    taken.insert(lower_case(other.gate.metric));
    if (gate.metric == every_metric && is_metric_pattern(other.gate.metric)) narrower.push_back(other.gate.metric);
  }
  bool has_match = gate.metric == every_metric;
  for (const VariantSamples& variant : samples.variants) {
    if (variant.name != gate.variant && variant.name != gate.against) continue;
    for (const Series& series : variant.metrics) {
      const auto matches = [&series](const std::string& one) {
        return pattern_matches(one, series.name, series.is_counter);
      };
      if (!matches(gate.metric)) continue;
      has_match = true;
      if (std::ranges::none_of(narrower, matches) && taken.insert(lower_case(series.name)).second)
        checks.emplace_back(pattern).gate.metric = series.name;
    }
  }
  // It is then judged as a metric that is missing.
  if (!has_match) checks.push_back(pattern);
}

void decide(Check& check, bool is_shown_outside) {
  // A p-value that is NaN meets neither test.
  if (check.evidence->p_pass <= check.levels.false_pass) {
    check.verdict = Verdict::pass;
  } else {
    check.verdict = is_shown_outside ? Verdict::fail : Verdict::inconclusive;
  }
}

/// Decides checks that have their evidence and are looked at once. A failure must survive Holm's correction over all
/// `family_size` checks. Passing needs no correction, since every check has to pass.
void decide_together(const std::vector<Check*>& checks, std::size_t family_size, const ErrorRates& rates) {
  std::vector<double> p_fail(family_size, 1);
  for (std::size_t i = 0; i < checks.size(); ++i) {
    if (checks[i]->evidence->p_fail < 1) p_fail[i] = checks[i]->evidence->p_fail;
  }
  const std::vector<double> adjusted = stats::holm_adjust(p_fail);
  std::size_t failures = 0;
  for (std::size_t i = 0; i < checks.size(); ++i) failures += adjusted[i] <= rates.false_fail ? 1U : 0U;
  for (std::size_t i = 0; i < checks.size(); ++i) {
    // The level at which Holm's steps stopped, which separates the failures from the rest.
    const double level = rates.false_fail / static_cast<double>(std::max<std::size_t>(family_size - failures, 1));
    checks[i]->levels = {rates.false_pass, level};
    decide(*checks[i], adjusted[i] <= rates.false_fail);
  }
}

std::vector<SeedRequest> wanted_next(const Judgement& judgement, std::span<const Samples> samples) {
  const std::vector<std::size_t>& looks = judgement.rules.looks;
  std::vector<SeedRequest> wanted;
  if (judgement.looks_taken == looks.size()) return wanted;
  const std::size_t done = judgement.looks_taken == 0 ? 0 : looks[judgement.looks_taken - 1];
  for (std::size_t point = 0; point < judgement.checks.size(); ++point) {
    if (judgement.looks_taken == 0 ||
        (!samples[point].trouble.any() && std::ranges::any_of(judgement.checks[point], is_open)))
      wanted.push_back({point, seeds_from(judgement.rules.first_seed + done, looks[judgement.looks_taken] - done)});
  }
  return wanted;
}

}  // namespace

Check open_check(const Gate& gate) {
  return {.gate = gate, .family = gate.is_timed() ? Family::timing : Family::fidelity};
}

std::vector<Check> with_wildcards_expanded(const std::vector<Check>& checks, const Samples& samples) {
  std::vector<Check> expanded;
  for (const Check& check : checks) {
    // A metric may have a star in its own name, as "A* nodes" has.
    if (is_metric_pattern(check.gate.metric) && samples.series(check.gate.variant, check.gate.metric) == nullptr) {
      add_matching_checks(check, checks, samples, expanded);
    } else {
      expanded.push_back(check);
    }
  }
  // If nothing is left to check, the wildcard stays, and is judged as a metric that is missing.
  return expanded.empty() ? checks : expanded;
}

Judgement open_judgement(LookRules rules, std::vector<std::vector<Check>> checks) {
  Judgement judgement{.rules = std::move(rules), .checks = std::move(checks)};
  judgement.wanted = wanted_next(judgement, {});
  return judgement;
}

Judgement open_judgement(const Config& config, std::size_t points) {
  std::vector<Check> checks;
  for (const Gate& gate : config.gates) {
    if (gate.kind->judged != Judged::along_sweep) checks.push_back(open_check(gate));
  }
  return open_judgement({config.seed, config.replicates.looks(), config.error_rates}, std::vector(points, checks));
}

Judgement judge_look(Judgement judgement, std::span<const Samples> samples) {
  const ErrorRates rates = judgement.rules.rates;
  const std::size_t looks = judgement.rules.looks.size();
  std::size_t family_size = 0;
  for (std::size_t point = 0; point < samples.size(); ++point) {
    std::vector<Check>& checks = judgement.checks[point];
    if (judgement.looks_taken == 0) checks = with_wildcards_expanded(checks, samples[point]);
    family_size += static_cast<std::size_t>(std::ranges::count_if(checks, is_sequential));
  }
  const ErrorRates levels{rates.false_pass / static_cast<double>(looks),
                          rates.false_fail / static_cast<double>(looks * std::max<std::size_t>(family_size, 1))};

  const auto data_of = [&judgement](const Samples& own) {
    return Measured{.samples = &own, .shared_seeds = judgement.rules.looks[0]};
  };
  std::vector<std::pair<Check*, const Samples*>> measured;
  std::vector<Check*> weighed;
  for (std::size_t point = 0; point < samples.size(); ++point) {
    for (Check& check : judgement.checks[point]) {
      if (!is_due(check, samples[point])) continue;
      const Check blank{.gate = check.gate, .family = check.family, .levels = levels};
      check = blank.gate.is_grouped() ? measure_groups(blank, samples[point])
                                      : blank.gate.kind->measure(blank, data_of(samples[point]));
      measured.emplace_back(&check, &samples[point]);
      if (check.evidence) weighed.push_back(&check);
    }
  }

  if (looks == 1) {
    decide_together(weighed, family_size, rates);
  } else {
    for (Check* check : weighed) decide(*check, check->evidence->p_fail <= levels.false_fail);
  }
  for (const auto& [check, own_samples] : measured) {
    const GateKind& kind = *check->gate.kind;
    if (check->evidence && !check->groups) *check = kind.explain(std::move(*check), data_of(*own_samples));
    check->logs = logs_of(*check, *own_samples);
  }
  ++judgement.looks_taken;
  judgement.wanted = wanted_next(judgement, samples);
  return judgement;
}

std::vector<Experiment> judge_once(std::vector<Experiment> experiments, const ErrorRates& rates) {
  Judgement judgement{.rules = {.looks = {0}, .rates = rates}};
  std::vector<Samples> samples;
  for (Experiment& experiment : experiments) {
    judgement.checks.push_back(std::move(experiment.checks));
    samples.push_back(std::move(experiment.samples));
  }
  judgement = judge_look(std::move(judgement), samples);
  for (std::size_t i = 0; i < experiments.size(); ++i) {
    experiments[i].checks = std::move(judgement.checks[i]);
    experiments[i].samples = std::move(samples[i]);
  }
  return experiments;
}

std::vector<Experiment> judge_timings(std::vector<Experiment> experiments, const ErrorRates& rates) {
  std::vector<Check*> weighed;
  for (Experiment& experiment : experiments) {
    for (Check& check : experiment.checks) {
      if (check.gate.kind->judged != Judged::on_timings) continue;
      check = check.gate.kind->measure(check, {.observation = &experiment.observation});
      if (check.evidence) weighed.push_back(&check);
    }
  }
  decide_together(weighed, weighed.size(), rates);
  return experiments;
}

std::vector<Experiment> judge_sweep(std::vector<Experiment> sweep, const Config& config) {
  // Timings are a family of their own, so that --no-timing changes no other verdict.
  for (const bool is_timed : {false, true}) {
    std::vector<std::pair<std::size_t, Check>> checks;
    for (const Gate& gate : config.gates) {
      if (gate.kind->judged != Judged::along_sweep || gate.is_timed() != is_timed) continue;
      Check open = open_check(gate);
      open.levels = config.error_rates;
      for (const SweepLine& line : lines_of(sweep, gate.text("over"))) {
        const Measured data{.sweep = sweep, .line = &line, .shared_seeds = config.replicates.first};
        checks.emplace_back(line.points.back(), gate.kind->measure(open, data));
      }
    }
    std::vector<Check*> weighed;
    for (auto& [point, check] : checks) {
      if (check.evidence) weighed.push_back(&check);
    }
    decide_together(weighed, weighed.size(), config.error_rates);
    for (auto& [point, check] : checks) sweep[point].checks.push_back(std::move(check));
  }
  return sweep;
}

}  // namespace lodbench::runner
