#include "runners/workflows/run/run_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runners/gates/baseline.hpp"
#include "runners/gates/blind_spots.hpp"
#include "runners/gates/explain/explain.hpp"
#include "runners/gates/judge.hpp"
#include "runners/model/pictures.hpp"
#include "runners/model/records/needs.hpp"
#include "runners/trials/fidelity_pass.hpp"
#include "runners/trials/gather.hpp"

namespace lodbench::runner {
namespace {

/// What is called before the store is read, and may add to it. By default the store is taken as it is.
struct Fillers {
  std::function<void(const std::string& stage, std::span<const SeedRequest>)> trials = [](const auto&, auto) {};
  std::function<void(std::span<const Samples>, std::vector<ReplayFocus>)> observations = [](auto, const auto&) {};
};

std::vector<Experiment> experiments_of(const Plan& plan, std::vector<Samples> samples, const TrialStore& store) {
  std::vector<Experiment> experiments;
  for (std::size_t point = 0; point < samples.size(); ++point) {
    const Observation* observed = samples[point].trouble.any() ? nullptr : store.observation(point);
    experiments.push_back(
        {plan.points[point].setup, std::move(samples[point]), observed != nullptr ? *observed : Observation()});
    experiments.back().pictures = pictures_of(experiments.back().samples, gated_columns(plan.config.gates));
  }
  return experiments;
}

bool has_failure(const Judgement& judgement, std::span<const Samples> samples) {
  const auto any_failed = [](const std::vector<Check>& checks) {
    return std::ranges::any_of(checks, [](const Check& check) { return check.verdict >= Verdict::fail; });
  };
  return std::ranges::any_of(judgement.checks, any_failed) ||
         std::ranges::any_of(samples, [](const Samples& one) { return !one.trouble.failures.empty(); });
}

std::vector<BaselineRerun> baseline_reruns(const Plan& plan, std::span<const Samples> samples, const TrialStore& store,
                                           const Fillers& fill) {
  std::vector<SeedRequest> requests;
  for (std::size_t point = 0; point < plan.points.size(); ++point) {
    if (plan.points[point].accepted && !samples[point].trouble.any())
      requests.push_back({point, plan.points[point].accepted->seeds});
  }
  fill.trials(plan.config.name + ", the baseline's seeds", requests);
  std::vector<BaselineRerun> reruns;
  for (Samples& rerun : samples_of(plan, requests, store))
    reruns.push_back({requests[reruns.size()].point, std::move(rerun)});
  return reruns;
}

std::vector<Experiment> judge_plan(const Plan& plan, const TrialStore& store, const RunSettings& settings,
                                   const Fillers& fill) {
  const Config& config = plan.config;
  std::vector<Samples> samples;
  samples.reserve(plan.points.size());
  for (const PlannedPoint& point : plan.points) samples.push_back(no_samples(point.setup));

  Judgement judgement = open_judgement(config, plan.points.size());
  while (!judgement.wanted.empty() && !(settings.stops_at_failure && has_failure(judgement, samples))) {
    const std::size_t look = judgement.looks_taken + 1;
    fill.trials(
        look == 1 ? config.name : fmt::format("{}, batch {} of {}", config.name, look, judgement.rules.looks.size()),
        judgement.wanted);
    for (const SeedRequest& request : judgement.wanted)
      samples[request.point] = with_seeds(std::move(samples[request.point]), request, store, config.gates);
    judgement = judge_look(std::move(judgement), samples);
  }
  const std::vector<BaselineRerun> reruns = baseline_reruns(plan, samples, store, fill);
  std::vector<ReplayFocus> focus;
  for (std::size_t point = 0; point < samples.size(); ++point) {
    std::vector<Check>& checks = judgement.checks[point];
    if (!settings.stops_at_failure) checks = with_explanations(std::move(checks), samples[point]);
    focus.push_back(focus_on(checks));
  }
  fill.observations(samples, std::move(focus));

  std::vector<Experiment> experiments = experiments_of(plan, std::move(samples), store);
  for (std::size_t point = 0; point < experiments.size(); ++point) {
    experiments[point].checks = std::move(judgement.checks[point]);
    experiments[point] = with_caps_heeded(std::move(experiments[point]));
  }
  experiments = judge_sweep(judge_timings(std::move(experiments), config.error_rates), config);
  return judge_baseline(std::move(experiments), reruns, plan, settings.observing.machine);
}

}  // namespace

std::vector<Experiment> run_plan(const PreparedPlan& prepared, const RunSettings& settings, TrialStore& store,
                                 Progress& progress) {
  const auto trials = [&](const std::string& stage, std::span<const SeedRequest> requests) {
    run_trials(prepared, requests, stage, settings.resources, store, progress);
  };
  const auto observations = [&](std::span<const Samples> samples, std::vector<ReplayFocus> focus) {
    ObserveSettings observing = settings.observing;
    observing.focus = std::move(focus);
    observe(prepared, samples, observing, settings.resources, store, progress);
  };
  return judge_plan(prepared.plan, store, settings, {trials, observations});
}

std::vector<Experiment> judge_stored(const Plan& plan, const TrialStore& store, const Record& machine) {
  return judge_plan(plan, store, {.observing = {.machine = machine}}, {});
}

std::vector<Experiment> run_seeds(const PreparedPlan& prepared, const std::vector<Seed>& seeds,
                                  const RunSettings& settings, TrialStore& store, Progress& progress) {
  const Plan& plan = prepared.plan;
  std::vector<SeedRequest> requests;
  requests.reserve(plan.points.size());
  for (std::size_t point = 0; point < plan.points.size(); ++point) requests.push_back({point, seeds});
  run_trials(prepared, requests, plan.config.name, settings.resources, store, progress);
  std::vector<Samples> samples = samples_of(plan, requests, store);
  observe(prepared, samples, {.timing = false, .replay_bytes = settings.observing.replay_bytes}, settings.resources,
          store, progress);
  return experiments_of(plan, std::move(samples), store);
}

}  // namespace lodbench::runner
