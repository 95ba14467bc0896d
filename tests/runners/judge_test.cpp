#include "runners/gates/judge.hpp"

#include <cmath>
#include <numeric>

#include "runners/formats/stored/result_json.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

using Values = std::vector<double>;

Experiment experiment_of(const Values& full, const Values& proxy, Gate gate) {
  Experiment experiment{
      .variants = {{.name = "full", .metrics = {{"m", full}}}, {.name = "proxy", .metrics = {{"m", proxy}}}}};
  experiment.seeds.resize(full.size());
  std::iota(experiment.seeds.begin(), experiment.seeds.end(), 11);
  gate.variant = "proxy";
  gate.against = "full";
  if (gate.metric.empty()) gate.metric = "m";
  experiment.checks = {open_check(gate)};
  return experiment;
}

Check judged(const Values& full, const Values& proxy, const Gate& gate = {.rel = 0.05}) {
  Experiment experiment = experiment_of(full, proxy, gate);
  judge_look({&experiment, 1}, {}, 1);
  return experiment.checks[0];
}

Experiment timed(const Values& proxy_s, double least_speedup) {
  Experiment experiment = experiment_of({1, 1}, {1, 1}, {.type = GateType::speedup, .min = least_speedup});
  experiment.variants[0].cpu_s.assign(proxy_s.size(), 100);
  experiment.variants[1].cpu_s = proxy_s;
  judge_timing({&experiment, 1}, {});
  return experiment;
}

TEST(Judge, AllZeroAgainstAllZeroPassesAndSaysThatNothingVaried) {
  const Check check = judged({0, 0, 0}, {0, 0, 0});
  EXPECT_EQ(check.verdict, Verdict::pass);
  EXPECT_THAT(check.notes, ElementsAre(HasSubstr("no variation")));
  EXPECT_EQ(judged({0, 0, 0}, {1, 1, 1}).verdict, Verdict::fail);
}

TEST(Judge, AZeroReferenceIsJudgedByTheAbsoluteMarginAndHasNoRatio) {
  Experiment experiment = experiment_of({0, 0, 0, 0}, {0.01, 0.02, 0.01, 0.02}, {.rel = 0.05, .abs = 0.1});
  judge_look({&experiment, 1}, {}, 1);
  const Record record = result_to_record({.experiments = {experiment}});
  const Value& check = record["experiments"].list()[0]["checks"].list()[0];
  EXPECT_EQ(check["verdict"], "pass");
  EXPECT_TRUE(check["ratio"].is_null());
  EXPECT_TRUE(check["ratio_undefined"].is_text());
}

TEST(Judge, NegativeMetricsHaveMarginsOfTheSameSize) {
  EXPECT_EQ(judged({-100, -110, -90, -95}, {-101, -111.2, -90.8, -96}).verdict, Verdict::pass);
  EXPECT_EQ(judged({-100, -110, -90, -95}, {-150, -161, -139, -145}).verdict, Verdict::fail);
}

TEST(Judge, BadDataIsAnErrorThatNamesTheMetricAndTheSeed) {
  EXPECT_THAT(judged({1, 2, 3}, {1, std::nan(""), 3}).notes, ElementsAre("m of proxy is missing or NaN on seed 12"));
  EXPECT_THAT(judged({1, 2, INFINITY}, {1, 2, 3}).notes, ElementsAre("m of full is inf on seed 13"));
  EXPECT_EQ(judged({1}, {1}).verdict, Verdict::error);
  EXPECT_EQ(judged({1, 2}, {1, 2}, {.metric = "absent", .rel = 1}).verdict, Verdict::error);
  EXPECT_EQ(judged({0, 0}, {0, std::nan("")}, {.type = GateType::limit, .max = 1}).verdict, Verdict::error);
}

TEST(Judge, ACheckKeepsItsFirstVerdictButALimitCoversEverySeed) {
  Experiment experiment = experiment_of({100, 101, 102, 103}, {100, 101.1, 102, 103.1}, {.rel = 0.05});
  experiment.checks.push_back(open_check({.type = GateType::limit, .metric = "m", .variant = "proxy", .max = 200}));
  judge_look({&experiment, 1}, {}, 2);
  EXPECT_EQ(experiment.verdict(), Verdict::pass);

  experiment.seeds.push_back(15);
  experiment.variants[0].metrics[0].values.push_back(100);
  experiment.variants[1].metrics[0].values.push_back(900);
  judge_look({&experiment, 1}, {}, 2);
  EXPECT_EQ(experiment.checks[0].verdict, Verdict::pass);
  EXPECT_EQ(experiment.checks[0].count, 4);
  EXPECT_EQ(experiment.checks[1].verdict, Verdict::fail);
  EXPECT_THAT(experiment.checks[1].worst_seeds, ElementsAre(15));
}

TEST(Judge, TheLevelsAreSharedOverLooksAndAllPointsChecks) {
  std::vector<Experiment> points(5, experiment_of({1, 2, 3}, {1, 2, 3}, {.rel = 0.05}));
  judge_look(points, {}, 4);
  EXPECT_DOUBLE_EQ(points[0].checks[0].levels.false_pass, 0.05 / 4);
  EXPECT_DOUBLE_EQ(points[0].checks[0].levels.false_fail, 0.001 / 20);
  EXPECT_DOUBLE_EQ(points[0].checks[0].comparison->confidence, 0.975);
}

TEST(Judge, AnOpenCheckSaysWhatWouldDecideIt) {
  const Values full(6, 100);
  EXPECT_THAT(judged(full, {95, 110, 98, 107, 101, 104}).notes.back(), HasSubstr("runs would show it"));
  const Check outside = judged(full, {100, 115, 103, 112, 106, 109});
  EXPECT_THAT(outside.notes.back(), HasSubstr("not inside the margin"));
  EXPECT_THAT(outside.worst_seeds, ElementsAre(12, 14, 16));
}

TEST(Judge, ItSaysWhenOnlySkewWithheldAVerdict) {
  Values proxy(16, 100);
  proxy[3] = 128;
  const Check check = judged(Values(16, 100), proxy);
  EXPECT_LT(check.comparison->interval.high, 5);
  EXPECT_EQ(check.verdict, Verdict::inconclusive);
  EXPECT_THAT(check.notes[0], HasSubstr("skew"));
}

TEST(Judge, ItSaysWhyAPassStandsBesideAnIntervalThatCrossesTheMargin) {
  const Check check = judged({50, 100, 150, 200, 20}, {52, 104.1, 156, 207.9, 20.8});
  EXPECT_EQ(check.verdict, Verdict::pass);
  EXPECT_GT(check.comparison->interval.high, 0.05 * 104);
  EXPECT_THAT(check.notes, ElementsAre(HasSubstr("that of the ratio")));
}

TEST(Judge, ASpeedUpIsJudgedByItsPairsAndReportedByItsTotals) {
  Values proxy_s(32, 1);
  EXPECT_EQ(timed(proxy_s, 50).verdict(), Verdict::pass);
  EXPECT_EQ(timed(proxy_s, 200).verdict(), Verdict::fail);

  proxy_s[5] = 69;
  const Check spiky = timed(proxy_s, 50).checks[0];
  EXPECT_EQ(spiky.verdict, Verdict::pass);
  EXPECT_DOUBLE_EQ(spiky.speed->ratio, 32);
  EXPECT_THAT(spiky.notes, ElementsAre(HasSubstr("spikes")));
}

TEST(Judge, AnInconclusiveTimingDoesNotSpoilAPass) {
  Values proxy_s(32, 1);
  std::fill_n(proxy_s.begin(), 16, 3);
  Experiment experiment = timed(proxy_s, 50);
  EXPECT_EQ(experiment.verdict(), Verdict::inconclusive);
  experiment.checks.push_back({.verdict = Verdict::pass});
  EXPECT_EQ(experiment.verdict(), Verdict::pass);
}

}  // namespace
}  // namespace lodbench::runner
