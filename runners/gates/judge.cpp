#include "runners/gates/judge.hpp"

#include <algorithm>
#include <set>

#include "core/src/stats/holm.hpp"
#include "runners/gates/measure.hpp"

namespace lodbench::runner {
namespace {

bool is_sequential(const Check& check) {
  return check.gate.has_margin();
}

/// A look that the time limit cut short was not planned, and may lack just the slow seeds. Only a limit can use it.
bool is_due(const Check& check, const Experiment& experiment) {
  if (check.gate.type == GateType::speedup) return false;
  if (experiment.cut_short) return check.gate.type == GateType::limit && !experiment.seeds.empty();
  return !is_sequential(check) || check.verdict == Verdict::inconclusive;
}

void attach_logs(Check& check, const Experiment& experiment) {
  check.logs.clear();
  for (const Seed seed : check.worst_seeds) {
    for (const VariantResult& variant : experiment.variants) {
      const bool is_involved = variant.name == check.gate.variant || variant.name == check.gate.against;
      if (is_involved && variant.logs.contains(seed)) check.logs.push_back({variant.name, seed, variant.logs.at(seed)});
    }
  }
}

std::vector<Check> checks_of_every_metric(const Check& wildcard, const Experiment& experiment) {
  std::set<std::string> taken;
  for (const Check& other : experiment.checks) {
    if (other.gate.has_margin() && other.gate.variant == wildcard.gate.variant)
      taken.insert(lower_case(other.gate.metric));
  }
  std::vector<Check> checks;
  for (const VariantResult& variant : experiment.variants) {
    if (variant.name != wildcard.gate.variant && variant.name != wildcard.gate.against) continue;
    for (const Series& series : variant.metrics) {
      if (!series.is_counter && taken.insert(lower_case(series.name)).second)
        checks.emplace_back(wildcard).gate.metric = series.name;
    }
  }
  return checks;
}

void decide(Check& check, double p_pass, bool is_shown_outside) {
  // A p-value that is NaN meets neither test.
  if (p_pass <= check.levels.false_pass) {
    check.verdict = Verdict::pass;
  } else {
    check.verdict = is_shown_outside ? Verdict::fail : Verdict::inconclusive;
  }
}

}  // namespace
void decide_together(const std::vector<Check*>& checks, std::size_t family_size, const ErrorRates& rates) {
  std::vector<stats::Evidence> evidence;
  std::vector<double> p_fail(family_size, 1);
  for (const Check* check : checks) {
    evidence.push_back(check->evidence.value_or(stats::Evidence()));
    if (evidence.back().p_fail < 1) p_fail[evidence.size() - 1] = evidence.back().p_fail;
  }
  const std::vector<double> adjusted = stats::holm_adjust(p_fail);
  std::size_t failures = 0;
  for (std::size_t i = 0; i < checks.size(); ++i) failures += adjusted[i] <= rates.false_fail ? 1U : 0U;
  for (std::size_t i = 0; i < checks.size(); ++i) {
    // The level at which Holm's steps stopped, which separates the failures from the rest.
    const double level = rates.false_fail / static_cast<double>(std::max<std::size_t>(family_size - failures, 1));
    checks[i]->levels = {rates.false_pass, level};
    decide(*checks[i], evidence[i].p_pass, adjusted[i] <= rates.false_fail);
  }
}

Check open_check(const Gate& gate) {
  return {.gate = gate, .family = gate.is_timed() ? Family::timing : Family::fidelity};
}

void expand_wildcards(Experiment& experiment) {
  std::vector<Check> checks;
  for (const Check& check : experiment.checks) {
    if (check.gate.metric == every_metric) {
      std::ranges::move(checks_of_every_metric(check, experiment), std::back_inserter(checks));
    } else {
      checks.push_back(check);
    }
  }
  // If nothing is left to check, the wildcard stays, and is judged as a metric that is missing.
  if (!checks.empty()) experiment.checks = std::move(checks);
}

void judge_look(std::span<Experiment> experiments, const ErrorRates& rates, std::size_t looks) {
  std::size_t family_size = 0;
  for (const Experiment& experiment : experiments) {
    family_size += static_cast<std::size_t>(std::ranges::count_if(experiment.checks, is_sequential));
  }
  const ErrorRates levels{rates.false_pass / static_cast<double>(looks),
                          rates.false_fail / static_cast<double>(looks * std::max<std::size_t>(family_size, 1))};

  std::vector<Check*> measured;
  std::vector<const Experiment*> owners;
  for (Experiment& experiment : experiments) {
    for (Check& check : experiment.checks) {
      if (!is_due(check, experiment)) continue;
      check.levels = levels;
      if (measure_samples(check, experiment) && is_sequential(check)) {
        measured.push_back(&check);
        owners.push_back(&experiment);
      }
      attach_logs(check, experiment);
    }
  }

  if (looks == 1) decide_together(measured, family_size, rates);
  for (std::size_t i = 0; i < measured.size(); ++i) {
    const stats::Evidence evidence = measured[i]->evidence.value_or(stats::Evidence());
    if (looks > 1) decide(*measured[i], evidence.p_pass, evidence.p_fail <= levels.false_fail);
    explain_margin_check(*measured[i], *owners[i]);
    attach_logs(*measured[i], *owners[i]);
  }
}

bool wants_more_seeds(const Experiment& experiment) {
  return experiment.failures.empty() && !experiment.cut_short &&
         std::ranges::any_of(experiment.checks, [](const Check& check) {
           return is_sequential(check) && check.verdict == Verdict::inconclusive;
         });
}

void judge_timing(std::span<Experiment> experiments, const ErrorRates& rates) {
  std::vector<Check*> measured;
  for (Experiment& experiment : experiments) {
    for (Check& check : experiment.checks) {
      if (check.gate.type == GateType::speedup && measure_speed(check, experiment)) measured.push_back(&check);
    }
  }
  decide_together(measured, measured.size(), rates);
}

}  // namespace lodbench::runner
