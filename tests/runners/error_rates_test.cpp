// Seeded Monte Carlo runs of the real judge, on samples whose true drift is known. The margin is 5%.
#include <gtest/gtest.h>

#include <cmath>
#include <iostream>
#include <map>

#include "core/support/random.hpp"
#include "runners/gates/judge.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/model/config.hpp"
#include "tests/helpers/toy_scenario.hpp"

namespace lodbench::runner {
namespace {

struct Truth {
  /// One check for each, in percent.
  std::vector<double> drifts;
  /// The standard deviation of the differences, in percent.
  double noise = 5;
  bool skewed = false;
  /// The share of seeds on which the candidate is 100 times too high.
  double fault_share = 0;
  Replicates replicates{16, 128};
  const GateKind* kind = &equivalent_gate();
};

struct Rates {
  double pass = 0;
  double fail = 0;
  double seeds = 0;
};

Experiment run_suite(const Truth& truth, std::uint64_t suite) {
  Samples samples{.variants = {{.name = "full"}, {.name = "proxy"}}};
  std::vector<Check> checks;
  for (std::size_t i = 0; i < truth.drifts.size(); ++i) {
    for (VariantSamples& variant : samples.variants) variant.metrics.add({.name = std::to_string(i)});
    checks.push_back(open_check({truth.kind, std::to_string(i), "proxy", "full", {{"rel", 0.05}}}));
  }
  Judgement judgement = open_judgement({.looks = truth.replicates.looks()}, {checks});
  while (!judgement.wanted.empty()) {
    for (const Seed run : judgement.wanted[0].seeds) {
      samples.seeds.push_back(run);
      for (std::uint32_t i = 0; i < truth.drifts.size(); ++i) {
        const double full = 100 + 10 * normal_draw(suite, 2 * i, run);
        const double noise = truth.skewed ? -std::log(1 - to_unit_interval(random_bits(suite, i, 9, run))) - 1
                                          : normal_draw(suite, 2 * i + 1, run);
        samples.variants[0].metrics.values_at(i).push_back(full);
        const double fault = to_unit_interval(random_bits(suite, i, 10, run)) < truth.fault_share ? 99 : 0;
        samples.variants[1].metrics.values_at(i).push_back(full * (1 + fault + truth.drifts[i] / 100) +
                                                           truth.noise * noise);
      }
    }
    judgement = judge_look(std::move(judgement), {&samples, 1});
  }
  return {.samples = std::move(samples), .checks = std::move(judgement.checks[0])};
}

Rates rates_of(const Truth& truth, int suites) {
  Rates rates;
  for (int suite = 0; suite < suites; ++suite) {
    const Experiment experiment = run_suite(truth, static_cast<std::uint64_t>(suite));
    rates.pass += experiment.verdict() == Verdict::pass ? 1.0 / suites : 0;
    rates.fail += experiment.verdict() == Verdict::fail ? 1.0 / suites : 0;
    rates.seeds += static_cast<double>(experiment.samples.seeds.size()) / suites;
  }
  std::cout << "drift " << truth.drifts[0] << "%: pass " << 100 * rates.pass << "%, fail " << 100 * rates.fail
            << "%, seeds " << rates.seeds << '\n';
  return rates;
}

TEST(ErrorRates, ADriftOnTheMarginRarelyPassesAndAlmostNeverFails) {
  for (const double drift : {5.0, -5.0}) {
    const Rates rates = rates_of({.drifts = {drift}}, 10'000);
    EXPECT_LE(rates.pass, 0.05);
    EXPECT_GE(rates.pass, 0.02) << "the gate is stricter than it claims";
    EXPECT_LE(rates.fail, 0.001);
  }
}

TEST(ErrorRates, PowerAndSeedsFollowTheDrift) {
  struct Row {
    double drift, pass, fail, seeds;
  };
  for (const Row row : {Row{0, 1, 0, 20},
                        {2.5, 0.999, 0, 42},
                        {4, 0.51, 0, 106},
                        {6, 0.002, 0.059, 127},
                        {7.5, 0, 0.93, 97},
                        {10, 0, 1, 36}}) {
    const Rates rates = rates_of({.drifts = {row.drift}}, 2000);
    // The figures of the specification, less three standard errors.
    EXPECT_NEAR(rates.pass, row.pass, 0.035);
    EXPECT_GE(rates.fail, row.fail - 0.018);
    EXPECT_LE(row.drift < 5 ? rates.fail : 0, 0.001);
    EXPECT_LE(rates.seeds, row.seeds + 3);
  }
}

TEST(ErrorRates, TheDefaultLooksKeepTheRates) {
  const Rates on_the_margin = rates_of({.drifts = {5}, .replicates = {}}, 10'000);
  EXPECT_LE(on_the_margin.pass, 0.05);
  EXPECT_LE(on_the_margin.fail, 0.001);
  for (const double drift : {0.0, 2.5}) EXPECT_GE(rates_of({.drifts = {drift}, .replicates = {}}, 2000).pass, 0.998);
  EXPECT_GE(rates_of({.drifts = {4}, .replicates = {}}, 2000).pass, 0.51);
  EXPECT_LE(rates_of({.drifts = {6}, .replicates = {}}, 2000).pass, 0.002);
  for (const double drift : {7.5, 10.0}) EXPECT_GE(rates_of({.drifts = {drift}, .replicates = {}}, 2000).fail, 0.95);
  EXPECT_LE(rates_of({.drifts = {5}, .skewed = true, .replicates = {}}, 10'000).pass, 0.0714);
  EXPECT_LE(rates_of({.drifts = {-5}, .skewed = true, .replicates = {}}, 10'000).fail, 0.0045);
}

TEST(ErrorRates, ByDefaultAFaultOnOneSeedInTwentyRarelyPasses) {
  EXPECT_LE(rates_of({.drifts = {0}, .noise = 1, .fault_share = 0.05, .replicates = {}}, 4000).pass, 0.05);
  EXPECT_GT(rates_of({.drifts = {0}, .noise = 1, .fault_share = 0.05}, 1000).pass, 0.4) << "with a first batch of 16";
}

TEST(ErrorRates, ManyChecksShareTheChanceOfAFalseFailure) {
  EXPECT_NEAR(rates_of({.drifts = std::vector(20, 1.0)}, 200).pass, 1, 1e-9);
  // At the allowed rate, more than 4 failures in 1,000 suites has a chance of 0.4%. Without the correction, 10 are
  // expected.
  EXPECT_LE(rates_of({.drifts = std::vector(20, 5.0)}, 1000).fail, 0.0041);
  EXPECT_LE(rates_of({.drifts = std::vector(20, 5.0), .replicates = {32, 32}}, 1000).fail, 0.0041);

  std::vector drifts(20, 1.0);
  drifts[0] = 10;
  EXPECT_NEAR(rates_of({.drifts = drifts}, 200).fail, 1, 1e-9);
}

TEST(ErrorRates, SkewedDifferencesStayNearTheStatedRates) {
  // A long upper tail favours a false pass at the upper margin, and a false failure at the lower one.
  // The known rates are 6.4% and 0.29%; three standard errors are added. Plain t-tests give 11.7% and 1.4%.
  EXPECT_LE(rates_of({.drifts = {5}, .skewed = true}, 10'000).pass, 0.0714);
  EXPECT_LE(rates_of({.drifts = {-5}, .skewed = true}, 10'000).fail, 0.0045);
}

TEST(ErrorRates, OneSidedGatesKeepTheRates) {
  const Rates rates = rates_of({.drifts = {5}, .kind = &no_higher_gate()}, 10'000);
  EXPECT_LE(rates.pass, 0.05);
  // A one-sided gate spends all of the 0.1%, so three standard errors are added.
  EXPECT_LE(rates.fail, 0.00195);
}

TEST(ErrorRates, APlainTTestPassesANoisyWrongProxyThatTheMarginDoesNot) {
  Truth truth{.drifts = {10}, .noise = 28, .replicates = {10, 10}, .kind = &t_test_gate()};
  EXPECT_GT(rates_of(truth, 2000).pass, 0.78);
  truth.kind = &equivalent_gate();
  EXPECT_LT(rates_of(truth, 2000).pass, 0.001);
}

}  // namespace
}  // namespace lodbench::runner
