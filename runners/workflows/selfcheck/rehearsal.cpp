#include "runners/workflows/selfcheck/rehearsal.hpp"

#include <algorithm>

#include <cmath>

#include "core/src/stats/distributions.hpp"
#include "core/support/random.hpp"
#include "runners/gates/judge.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t suite_tries = 1000;
constexpr std::size_t drift_tries = 100;
constexpr int halvings = 7;

/// One check's runs, with no true difference between them.
struct Pool {
  const Experiment* experiment;
  Gate gate;
  std::vector<double> candidate;
  std::vector<double> reference;
  bool is_paired;
};

std::vector<Pool> pools_of(const Stage& stage, bool against_itself) {
  std::vector<Pool> pools;
  for (const Experiment& experiment : stage.experiments) {
    for (const Check& check : experiment.checks) {
      const Gate& gate = check.gate;
      const bool is_alone = against_itself || gate.variant == gate.against;
      Pool& pool = pools.emplace_back(Pool{
          &experiment, gate, experiment.samples.series(is_alone ? gate.against : gate.variant, gate.metric)->values,
          experiment.samples.series(gate.against, gate.metric)->values,
          !is_alone && !experiment.samples.seeds.empty()});
      const double drift = stats::mean(pool.candidate) - stats::mean(pool.reference);
      for (double& value : pool.candidate) value -= drift;
    }
  }
  return pools;
}

/// The checks of one experiment draw the same runs, which keeps their correlation.
void draw_runs(const Pool& pool, std::uint32_t source, std::size_t attempt, double drift, std::size_t size,
               Samples& drawn) {
  for (std::size_t run = drawn.variants[0].metrics[0].values.size(); run < size; ++run) {
    // Seeds are what makes the judge pair the runs, as it would the real ones.
    if (!pool.experiment->samples.seeds.empty()) drawn.seeds.push_back(run);
    const std::uint64_t bits = random_bits(attempt, source, 0, run);
    const auto pick = [](std::uint64_t from, const std::vector<double>& values) {
      return values[pick_below(static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(values.size()))];
    };
    drawn.variants[0].metrics.values_at(0).push_back(pick(bits, pool.reference));
    drawn.variants[1].metrics.values_at(0).push_back(pick(pool.is_paired ? bits : bits >> 32U, pool.candidate) + drift);
  }
}

Verdict try_once(std::span<const Pool> pools, const Stage& stage, const ErrorRates& rates, double drift,
                 std::size_t attempt) {
  std::vector<Samples> drawn(pools.size(),
                             {.variants = {{.name = "y", .metrics = {{"m"}}}, {.name = "x", .metrics = {{"m"}}}}});
  std::vector<std::vector<Check>> checks;
  for (const Pool& pool : pools) checks.push_back({open_check({pool.gate.kind, "m", "x", "y", pool.gate.settings})});
  Judgement judgement = open_judgement({.looks = stage.looks, .rates = rates}, std::move(checks));
  Verdict worst = Verdict::inconclusive;
  while (worst == Verdict::inconclusive && !judgement.wanted.empty()) {
    for (const SeedRequest& request : judgement.wanted) {
      const Pool& pool = pools[request.point];
      const auto source = static_cast<std::uint32_t>(pool.experiment - stage.experiments.data());
      draw_runs(pool, source, attempt, drift, stage.looks[judgement.looks_taken], drawn[request.point]);
    }
    judgement = judge_look(std::move(judgement), drawn);
    worst = Verdict::none;
    for (const std::vector<Check>& own : judgement.checks) worst = std::max(worst, own[0].verdict);
  }
  return worst;
}

Outcomes try_often(std::span<const Pool> pools, const Stage& stage, const ErrorRates& rates, double drift,
                   std::size_t tries, const ParallelFor& parallel_for) {
  std::vector<Verdict> verdicts(tries);
  parallel_for(tries, [&](std::size_t attempt) { verdicts[attempt] = try_once(pools, stage, rates, drift, attempt); });
  return {tries, static_cast<std::size_t>(std::ranges::count(verdicts, Verdict::pass)),
          static_cast<std::size_t>(std::ranges::count(verdicts, Verdict::fail))};
}

/// By doubling and then halving the excess over the margin, in each direction that the gate objects to.
std::optional<double> smallest_caught(const Pool& pool, const CheckPower& power, const Stage& stage,
                                      const ErrorRates& rates, const ParallelFor& parallel_for) {
  const double margin = pool.gate.margin().around(power.reference_mean);
  const auto is_caught = [&](double excess) {
    for (const double sign : {1.0, -1.0}) {
      if (pool.gate.margin().sides == (sign > 0 ? stats::Sides::not_lower : stats::Sides::not_higher)) continue;
      const Outcomes outcomes =
          try_often({&pool, 1}, stage, rates, sign * (margin + excess), drift_tries, parallel_for);
      if (static_cast<double>(outcomes.failed) < reliable_share * drift_tries) return false;
    }
    return true;
  };
  if (power.noise == 0 && stats::is_constant(pool.reference)) return margin;
  double missed = 0;
  double caught = (power.noise + pool.gate.margin().relative * stats::standard_deviation(pool.reference)) / 2;
  for (int doublings = 0; !is_caught(caught); ++doublings, caught *= 2) {
    if (doublings == 20) return std::nullopt;
    missed = caught;
  }
  for (int i = 0; i < halvings; ++i) (is_caught((missed + caught) / 2) ? caught : missed) = (missed + caught) / 2;
  return margin + caught;
}

}  // namespace

Rehearsal rehearse(const Stage& stage, const ParallelFor& parallel_for) {
  const std::vector<Pool> pools = pools_of(stage, false);
  Rehearsal rehearsal{.against_itself =
                          try_often(pools_of(stage, true), stage, stage.rates, 0, suite_tries, parallel_for)};
  if (std::ranges::any_of(pools, [](const Pool& pool) { return pool.gate.variant != pool.gate.against; })) {
    rehearsal.without_drift = try_often(pools, stage, stage.rates, 0, suite_tries, parallel_for);
  }

  // Alone, a check has only its share of the chance of a false failure.
  const ErrorRates share{stage.rates.false_pass, stage.rates.false_fail / static_cast<double>(pools.size())};
  for (const Pool& pool : pools) {
    CheckPower power{.label = pool.experiment->setup.label,
                     .gate = pool.gate,
                     .reference_mean = stats::mean(pool.reference),
                     .noise = pool.is_paired
                                  ? stats::standard_deviation(stats::differences(pool.candidate, pool.reference))
                                  : std::sqrt(stats::variance(pool.candidate) + stats::variance(pool.reference)),
                     .without_drift = try_often({&pool, 1}, stage, share, 0, 4 * drift_tries, parallel_for)};
    power.smallest_caught = smallest_caught(pool, power, stage, share, parallel_for);
    rehearsal.checks.push_back(std::move(power));
  }
  return rehearsal;
}

double provable_margin(double noise, double seeds, double level) {
  // Each of the two sides may cost half of the failures to pass.
  return noise *
         (stats::t_upper_quantile(level, seeds - 1) + stats::t_upper_quantile((1 - reliable_share) / 2, seeds - 1)) /
         std::sqrt(seeds);
}

}  // namespace lodbench::runner
