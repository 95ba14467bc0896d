#include "runners/workflows/tune/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runners/config/conform.hpp"
#include "runners/config/make_plan.hpp"
#include "runners/model/gate_kind.hpp"
#include "runners/model/paths.hpp"
#include "runners/trials/timing_pass.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t screening_pairs = 8;

/// The config with only what judging the tuned variant needs. That variant comes last.
Config config_for(const Config& base, const Record& setting) {
  Config config = base;
  const std::string& tuned = base.tune->variant;
  std::erase_if(config.gates, [&tuned](const Gate& gate) { return gate.variant != tuned; });
  std::erase_if(config.variants, [&](const Variant& variant) {
    return variant.name != base.variants[0].name &&
           std::ranges::find(config.gates, variant.name, &Gate::against) == config.gates.end();
  });
  config.variants.push_back(variant_with(base, setting));
  return config;
}

void assess(Candidate& candidate) {
  for (const Experiment& experiment : candidate.experiments) {
    candidate.verdict = std::max(candidate.verdict, experiment.verdict());
    for (const Check& check : experiment.checks) {
      if (check.family == Family::timing && check.verdict != Verdict::fail && !check.is_contradicted) continue;
      candidate.error = std::max(candidate.error, margins_used(check));
      const auto weight = [](const Check& one) { return std::pair(one.verdict, margins_used(one)); };
      if (!candidate.deciding || weight(check) > weight(*candidate.deciding)) candidate.deciding = check;
    }
  }
}

void count_cost(Candidate& candidate) {
  const Config& config = candidate.prepared.plan.config;
  double own = 0;
  double reference = 0;
  for (const Experiment& experiment : candidate.experiments) {
    const Series* own_work = experiment.samples.series(config.tune->variant, config.tune->cost_metric);
    const Series* reference_work = experiment.samples.series(config.variants[0].name, config.tune->cost_metric);
    if (own_work == nullptr || own_work->values.empty()) return;
    own += stats::mean(own_work->values);
    if (reference_work != nullptr) reference += stats::mean(reference_work->values);
  }
  candidate.cost = reference > 0 ? own / reference : own;
  candidate.cost_is_share = reference > 0;
}

/// All in one interleaved pass with the reference, at each point. Returns false if one could not be timed, which is
/// then no longer sound.
bool time_costs(const std::vector<Candidate*>& candidates, const RunSettings& settings, Progress& progress) {
  const Plan& first = candidates[0]->prepared.plan;
  std::vector<double> totals_s(candidates.size() + 1);
  progress.begin(fmt::format("{}: timing {}", first.config.name, counted(candidates.size(), "candidate")),
                 static_cast<double>(first.points.size() * screening_pairs));
  for (std::size_t point = 0; point < first.points.size(); ++point) {
    const Samples& sample = candidates[0]->experiments[point].samples;
    Sources sources{candidates[0]->prepared.sources[point][0]};
    Samples together{.seeds = sample.seeds,
                     .variants = {{.name = sample.variants[0].name, .trial_s = sample.variants[0].trial_s}}};
    for (const Candidate* candidate : candidates) {
      sources.push_back(candidate->prepared.sources[point].back());
      together.variants.push_back({.name = experiment_label(first.config.tune->variant, candidate->setting),
                                   .trial_s = candidate->experiments[point].samples.variants.back().trial_s});
    }
    const Observation timed = run_timing(sources, together, {screening_pairs, first.config.timing.slice_s},
                                         settings.resources.deadline, progress);
    if (timed.trouble.any()) {
      // A failure of the reference, or the time limit, is everyone's.
      const std::string culprit = timed.trouble.failures.empty() ? "" : timed.trouble.failures[0].variant;
      for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (!culprit.empty() && culprit != timed.variants[0].name && culprit != timed.variants[i + 1].name) continue;
        Experiment& own = candidates[i]->experiments[point];
        own.observation.trouble = timed.trouble;
        candidates[i]->verdict = own.verdict();
      }
      progress.end();
      return false;
    }
    const double slices = sources[0]->timeline().duration_s / timed.slice_s.value_or(sources[0]->timeline().duration_s);
    for (std::size_t i = 0; i < totals_s.size(); ++i)
      totals_s[i] += slices * stats::quantile(timed.variants[i].cpu_s, 0.5);
  }
  progress.end();
  for (std::size_t i = 0; i < candidates.size(); ++i)
    candidates[i]->cost = totals_s[0] > 0 ? totals_s[i + 1] / totals_s[0] : totals_s[i + 1];
  return true;
}

bool is_unsound(const Candidate* candidate) {
  return candidate->verdict == Verdict::error || trouble_of(candidate->experiments).cut_short;
}

}  // namespace

Variant variant_with(const Config& config, const Record& setting) {
  Variant variant = *find_named(config.variants, config.tune->variant);
  Value params = variant.params;
  for (const auto& [path, value] : setting) {
    const Words steps = path_steps(path);
    // Lists replace each other whole, so the variant needs its own copy before one item can change.
    if (params[steps[0]].is_null() && config.params[steps[0]].is_list())
      params.record().set(steps[0], config.params[steps[0]]);
    if (const Reached reached = reach(params, steps); reached.value != nullptr) {
      merge(*reached.value, value);
    } else {
      config.source.complain(field_place("tune.search", path),
                             fmt::format("{} has no such item; list it in the variant's params", reached.place));
    }
  }
  variant.params = params.record();
  return variant;
}

std::vector<Candidate> prepare_candidates(const Config& base, Catalogue& catalogue, Fingerprints& fingerprints) {
  std::vector<Candidate> candidates;
  for (const Record& setting : base.tune->candidates) {
    candidates.push_back({setting, prepare(make_plan(config_for(base, setting), fingerprints), catalogue)});
    for (const Sources& sources : candidates.back().prepared.sources) {
      for (const Field& field : setting) {
        if (sources.back() == nullptr || !sources.back()->ignores_parameter(field.key)) continue;
        base.source.complain(field_place("tune.search", field.key),
                             "the variant does not use this; put it in the command, in braces");
      }
    }
  }
  return candidates;
}

void screen(std::vector<Candidate>& candidates, const RunSettings& settings, Progress& progress) {
  RunSettings screening = settings;
  screening.observing.timing = false;
  screening.stops_at_failure = true;
  std::vector<Candidate*> sound;
  TrialStore store;
  for (Candidate& candidate : candidates) {
    const Config& config = candidate.prepared.plan.config;
    const PreparedPlan named{
        renamed(candidate.prepared.plan, experiment_label(config.name, candidate.setting), config.seed),
        candidate.prepared.sources};
    store.forget_variant(config.variants.size() - 1);
    store.forget_observations();
    candidate.experiments = run_plan(named, screening, store, progress);
    assess(candidate);
    // Speed-up gates can rule a candidate out too, but are worth their time only once the others have passed.
    if (candidate.verdict == Verdict::pass && settings.observing.timing &&
        std::ranges::any_of(config.gates, &Gate::is_timed)) {
      store.forget_observations();
      candidate.experiments = run_plan(named, settings, store, progress);
      assess(candidate);
    }
    if (!is_unsound(&candidate)) sound.push_back(&candidate);
  }
  if (sound.empty()) return;
  if (!sound[0]->prepared.plan.config.tune->cost_metric.empty()) {
    for (Candidate* candidate : sound) count_cost(*candidate);
  } else if (settings.observing.timing) {
    while (!sound.empty() && !time_costs(sound, settings, progress)) std::erase_if(sound, is_unsound);
  }
}

std::vector<Experiment> confirm(const Candidate& winner, const RunSettings& settings, Progress& progress) {
  const Plan& plan = winner.prepared.plan;
  TrialStore store;
  return run_plan(
      {renamed(plan, plan.config.name, plan.config.seed + plan.config.replicates.max), winner.prepared.sources},
      settings, store, progress);
}

}  // namespace lodbench::runner
