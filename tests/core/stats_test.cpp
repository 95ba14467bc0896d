// Cases small enough to work out by hand.
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "core/src/stats/distributions.hpp"
#include "core/src/stats/fieller.hpp"
#include "core/src/stats/holm.hpp"
#include "core/src/stats/sign_test.hpp"

namespace lodbench::stats {
namespace {

using Values = std::vector<double>;

TEST(Stats, DescribesASample) {
  const Values values{4, 1, 3, 2};
  EXPECT_DOUBLE_EQ(mean(values), 2.5);
  EXPECT_DOUBLE_EQ(variance(values), 5.0 / 3);
  EXPECT_DOUBLE_EQ(quantile(values, 0.25), 1.75);
  EXPECT_DOUBLE_EQ(quantile(values, 1), 4);
  EXPECT_EQ(variance(Values(7, 0.1)), 0);
}

TEST(Stats, APairedTestOfTwoRunsFollowsTheCauchyDistribution) {
  const Difference test = t_test(Values{2, 5}, Values{1, 2}, Pairing::paired);
  EXPECT_DOUBLE_EQ(test.t(), 2);
  EXPECT_NEAR(test.p_value(), 1 - 2 * std::atan(2) / std::numbers::pi, 1e-14);
}

TEST(Stats, WelchsTestWeighsUnequalSpreads) {
  const Difference test = t_test(Values{1, 2, 3}, Values{0, 4}, Pairing::welch);
  EXPECT_DOUBLE_EQ(test.standard_error, std::sqrt(1.0 / 3 + 4));
  EXPECT_DOUBLE_EQ(test.degrees_of_freedom, (13.0 / 3) * (13.0 / 3) / (1.0 / 18 + 16));
}

TEST(Stats, OneSidedMarginsIgnoreTheOtherSide) {
  const Values reference{100, 101, 99, 100, 102, 98};
  const Values lower{80, 82, 79, 81, 81, 78};
  for (const Pairing pairing : {Pairing::paired, Pairing::welch}) {
    EXPECT_LT(test_equivalence(lower, reference, pairing, {0.05, 0, Sides::not_higher}).evidence.p_pass, 1e-4);
    EXPECT_LT(test_equivalence(lower, reference, pairing, {0.05, 0, Sides::not_lower}).evidence.p_fail, 1e-3);
    EXPECT_LT(test_equivalence(lower, reference, pairing, {0.05, 0, Sides::both}).evidence.p_fail, 1e-3);
    EXPECT_LT(test_equivalence(lower, reference, pairing, {0.15, 10, Sides::both}).evidence.p_pass, 1e-3);
  }
}

TEST(Stats, TheRatiosIntervalEndsWhereTheMarginTestTurns) {
  const Values x{10.3, 11.1, 9.2, 12.6, 10.9};
  const Values y{10, 10.4, 9.1, 11.8, 10.2};
  const Interval interval = *ratio_interval(x, y, Pairing::paired, 0.9);
  const Margin edge{interval.high - 1, 0, Sides::not_higher};
  EXPECT_NEAR(test_equivalence(x, y, Pairing::paired, edge).without_skew_correction.p_pass, 0.05, 1e-9);
  EXPECT_FALSE(ratio_interval(x, Values{1, -1, 2, -2, 0.5}, Pairing::paired, 0.9));
}

TEST(Stats, TheRunsNeededGrowAsTheEstimateNearsTheMargin) {
  const Values y(4, 100);
  const double root = std::sqrt(4.0 / 3) * (1.6448536 + 1.2815516) / 0.5;
  EXPECT_EQ(runs_needed(Values{103.5, 105.5, 103.5, 105.5}, y, Pairing::paired, {0.05}, 0.05), std::ceil(root * root));
  EXPECT_FALSE(runs_needed(Values{105, 107, 105, 107}, y, Pairing::paired, {0.05}, 0.05));
}

TEST(Stats, HolmKeepsTheOrderOfItsSteps) {
  EXPECT_THAT(holm_adjust(Values{0.5, 0.125, 0.15625}), testing::ElementsAre(0.5, 0.375, 0.375));
}

TEST(Stats, TheSignTestCountsTiesForNeitherSide) {
  const SignTest test = sign_test(Values{1, 1, 1, 2}, Values{4, 4, 4, 4}, 0.5);
  EXPECT_EQ(test.below, 3);
  EXPECT_EQ(test.above, 0);
  EXPECT_DOUBLE_EQ(test.evidence.p_pass, 5.0 / 16);
  EXPECT_EQ(pairs_needed(0.001), 10);
}

}  // namespace
}  // namespace lodbench::stats
