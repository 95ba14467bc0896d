#include "runners/workflows/hunt/trial_prober.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runners/config/make_plan.hpp"
#include "runners/gates/judge.hpp"
#include "runners/trials/fidelity_pass.hpp"
#include "runners/trials/gather.hpp"

namespace lodbench::runner {
namespace {

/// A probe only nominates a world, so its level can be loose.
constexpr ErrorRates probe_rates{.false_pass = 0.05, .false_fail = 0.01};
/// After a second look, a world whose error is as likely as this to be chance gets no third.
constexpr double hopeless_p = 0.25;
/// Of all runs.
constexpr double share_for_shrinking = 0.08;

/// A limit has no margin. Its bound stands for an error of 1, and any breach counts as a clear failure.
double error_of_limit(const Check& check) {
  if (check.verdict == Verdict::fail) return 3;
  if (!check.range) return 0;
  const double max = check.gate.number("max").value_or(0);
  const double min = check.gate.number("min").value_or(0);
  return std::max({0.0, max > 0 ? check.range->high / max : 0, min > 0 ? min / check.range->low : 0});
}

}  // namespace

double worst_error(const Experiment& experiment) {
  if (!experiment.trouble().failures.empty()) return HUGE_VAL;
  double worst = 0;
  for (const Check& check : experiment.checks) {
    double error = check.gate.kind->compares ? margins_used(check) : error_of_limit(check);
    // A margin of 0 makes any difference infinite, and a group that one side lacks has no size at all.
    if (check.verdict == Verdict::fail && error <= 1) error = 3;
    if (!std::isnan(error)) worst = std::max(worst, std::min(error, 1e6));
  }
  return worst;
}

TrialProber::TrialProber(const Config& config, const HuntSpace& space, Session& session, const Resources& resources,
                         std::size_t most_runs, Progress& progress)
    : config_(config),
      space_(space),
      session_(session),
      resources_(resources),
      most_runs_(most_runs),
      progress_(progress),
      next_seed_(config.seed) {
  resources_.output_room = nullptr;
}

Seed TrialProber::take_seeds(std::size_t count) {
  next_seed_ += count;
  return next_seed_ - count;
}

std::size_t TrialProber::seeds_left(bool is_shrinking) const {
  if (own_world_ && !own_world_->trouble().failures.empty()) return 0;
  const auto variants = static_cast<double>(config_.variants.size());
  const auto runs = static_cast<double>(runs_);
  const double confirming = variants * static_cast<double>(config_.replicates.first);
  const auto after_reserves = [&](double all) {
    return all - runs - confirming - (is_shrinking ? 0 : share_for_shrinking * all);
  };
  double left = after_reserves(static_cast<double>(most_runs_));
  const double elapsed_s = wall_clock_s() - started_s_;
  if (const double left_s = resources_.deadline.left_s(); std::isfinite(left_s) && runs_ > 0) {
    // Even if a whole run could not be confirmed in the time, half of it goes to looking.
    const double in_time = runs * (elapsed_s + left_s) / elapsed_s;
    left = std::min(left, std::max(after_reserves(in_time) - confirming / 2, in_time / 2 - runs));
  }
  return static_cast<std::size_t>(std::max(0.0, left / variants));
}

std::optional<std::string> TrialProber::add_world(const Place& place, PreparedPlan& batch) {
  Problems problems;
  Config config = config_;
  config.source = Source(config_.source.file(), problems);
  config.points = {space_.world_at(place)};
  PreparedPlan alone = prepare(make_plan(std::move(config), session_.fingerprints), session_.catalogue);
  if (!problems.empty()) {
    const Problem& first = problems.listed()[0];
    return fmt::format("{}: {}", first.place.substr(first.place.starts_with("sweep.") ? 6 : 0), first.message);
  }
  batch.plan.points.push_back(std::move(alone.plan.points[0]));
  batch.sources.push_back(std::move(alone.sources[0]));
  return std::nullopt;
}

Reading TrialProber::reading_of(Experiment experiment) const {
  const Trouble trouble = experiment.trouble();
  const auto broken = std::ranges::find(trouble.failures, config_.variants[0].name, &TrialFailure::variant);
  if (broken != trouble.failures.end() && config_.variants.size() > 1)
    return {Reading::Outcome::refused, 0, fmt::format("{} failed: {}", broken->variant, broken->message)};
  if (!trouble.failures.empty()) return {Reading::Outcome::failed, HUGE_VAL};
  if (trouble.cut_short) return {Reading::Outcome::out_of_time};
  for (const Gate& gate : config_.gates) experiment.checks.push_back(open_check(gate));
  experiment = std::move(judge_once({std::move(experiment)}, probe_rates)[0]);
  Reading reading{.error = worst_error(experiment)};
  const std::size_t seeds = experiment.samples.seeds.size();
  for (const Check& check : experiment.checks) {
    if (check.verdict == Verdict::error)
      return {Reading::Outcome::refused, 0, check.notes.empty() ? "a check could not be judged" : check.notes[0]};
    const bool may_fail =
        seeds <= check.gate.kind->fewest_runs || (check.evidence && check.evidence->p_fail < hopeless_p);
    if (may_fail && margins_used(check) > 1) reading.outcome = std::max(reading.outcome, Reading::Outcome::doubtful);
    if (check.verdict == Verdict::fail) reading.outcome = Reading::Outcome::failed;
  }
  return reading;
}

std::vector<Reading> TrialProber::read(std::span<const Probe> probes) {
  std::vector<Reading> readings(probes.size());
  PreparedPlan batch{{.config = config_}};
  std::vector<SeedRequest> requests;
  std::vector<std::size_t> run_probes;
  for (std::size_t i = 0; i < probes.size(); ++i) {
    if (std::optional<std::string> refusal = add_world(probes[i].place, batch)) {
      readings[i] = {Reading::Outcome::refused, 0, std::move(*refusal)};
      // It runs nothing, but must cost something, or a box of such worlds would never end.
      ++runs_;
      continue;
    }
    requests.push_back({requests.size(), seeds_from(take_seeds(probes[i].seeds), probes[i].seeds)});
    run_probes.push_back(i);
    runs_ += probes[i].seeds * config_.variants.size();
  }
  session_.catalogue.forget_worlds();
  TrialStore store;
  Progress quiet;
  run_trials(batch, requests, "", resources_, store, quiet);
  std::vector<Samples> samples = samples_of(batch.plan, requests, store);
  for (std::size_t point = 0; point < samples.size(); ++point) {
    Experiment experiment{batch.plan.points[point].setup, std::move(samples[point])};
    readings[run_probes[point]] = reading_of(experiment);
    // Their logs go with the batch.
    for (VariantSamples& variant : experiment.samples.variants) variant.logs.clear();
    for (TrialFailure& failure : experiment.samples.trouble.failures) failure.origin.log.clear();
    if (!own_world_) own_world_ = std::move(experiment);
  }
  const double elapsed_s = wall_clock_s() - started_s_;
  const double spent = std::max({spent_, static_cast<double>(runs_) / static_cast<double>(most_runs_),
                                 elapsed_s / (elapsed_s + resources_.deadline.left_s())});
  progress_.advance(spent - spent_);
  spent_ = spent;
  return readings;
}

}  // namespace lodbench::runner
