#include "runners/gates/judge.hpp"

#include <cmath>

#include "runners/formats/stored/result_json.hpp"
#include "runners/gates/kinds.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

using Values = std::vector<double>;

Gate gate_of(std::string_view text) {
  Gate gate = gate_from_record(json(text).fields(), gate_kinds()).value();
  gate.variant = "proxy";
  if (gate.kind->compares) gate.against = "full";
  if (gate.metric.empty() && !gate.is_timed()) gate.metric = "m";
  return gate;
}

constexpr std::string_view five_percent = R"({"type": "equivalent", "rel": 0.05})";

Samples samples_with(const Values& full, const Values& proxy) {
  return {.seeds = seeds_from(11, full.size()),
          .variants = {{.name = "full", .metrics = {{"m", full}}}, {.name = "proxy", .metrics = {{"m", proxy}}}}};
}

Experiment judged_once(const Values& full, const Values& proxy, std::string_view gate) {
  return judge_once({{.setup = {.variants = {{"full"}, {"proxy"}}},
                      .samples = samples_with(full, proxy),
                      .checks = {open_check(gate_of(gate))}}},
                    {})[0];
}

Check judged(const Values& full, const Values& proxy, std::string_view gate = five_percent) {
  return judged_once(full, proxy, gate).checks[0];
}

/// The reference takes 100 s in each pair, on both clocks.
Experiment timed(const Values& proxy_s, double least_speedup, const Values& wall_s = {}, const Record& keys = {}) {
  Gate gate = gate_of(R"({"type": "speedup"})");
  gate.settings = keys;
  gate.settings.set("min", least_speedup);
  const Values full_s(proxy_s.size(), 100);
  return judge_timings({{.observation = {.variants = {{"full", full_s, full_s}, {"proxy", proxy_s, wall_s}}},
                         .checks = {open_check(gate)}}},
                       {})[0];
}

/// 100, give or take `spread` in turn.
Values around_100(double spread, std::size_t count = 64) {
  Values values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = 100 + (i % 2 == 0 ? spread : -spread);
  return values;
}

TEST(Judge, AllZeroAgainstAllZeroPassesAndSaysThatNothingVaried) {
  const Check check = judged({0, 0, 0}, {0, 0, 0});
  EXPECT_EQ(check.verdict, Verdict::pass);
  EXPECT_THAT(check.notes, ElementsAre(HasSubstr("no variation")));
  EXPECT_EQ(judged({0, 0, 0}, {1, 1, 1}).verdict, Verdict::fail);
}

TEST(Judge, AZeroReferenceIsJudgedByTheAbsoluteMarginAndHasNoRatio) {
  const Experiment experiment =
      judged_once({0, 0, 0, 0}, {0.01, 0.02, 0.01, 0.02}, R"({"type": "equivalent", "rel": 0.05, "abs": 0.1})");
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
  EXPECT_EQ(judged({1, 2}, {1, 2}, R"({"type": "equivalent", "metric": "absent", "rel": 1})").verdict, Verdict::error);
  EXPECT_EQ(judged({0, 0}, {0, std::nan("")}, R"({"type": "limit", "max": 1})").verdict, Verdict::error);
}

TEST(Judge, APassMustHoldOnEverySeedThatThePointRuns) {
  const std::vector checks{open_check(gate_of(five_percent)), open_check(gate_of(R"({"type": "limit", "max": 200})"))};
  Judgement judgement = open_judgement({.first_seed = 11, .looks = {4, 5}}, {checks});
  judgement = judge_look(judgement, std::array{samples_with({100, 101, 102, 103}, {100, 101.1, 102, 103.1})});
  EXPECT_EQ(judgement.checks[0][0].verdict, Verdict::pass);
  EXPECT_EQ(judgement.checks[0][1].verdict, Verdict::pass);

  judgement = judge_look(judgement, std::array{samples_with({100, 101, 102, 103, 100}, {100, 101.1, 102, 103.1, 900})});
  EXPECT_EQ(judgement.checks[0][0].verdict, Verdict::inconclusive);
  EXPECT_EQ(judgement.checks[0][0].count, 5);
  EXPECT_EQ(judgement.checks[0][1].verdict, Verdict::fail);
  EXPECT_THAT(judgement.checks[0][1].worst_seeds, ElementsAre(15));
}

TEST(Judge, ItAsksForMoreSeedsOnlyWhereACheckIsOpen) {
  const std::vector checks{open_check(gate_of(five_percent))};
  Judgement judgement = open_judgement({.first_seed = 11, .looks = {3, 6}}, {checks, checks});
  ASSERT_EQ(judgement.wanted.size(), 2);
  EXPECT_THAT(judgement.wanted[0].seeds, ElementsAre(11, 12, 13));
  judgement = judge_look(judgement, std::array{samples_with({7, 7, 8}, {7, 7, 8}), samples_with({1, 2, 3}, {2, 3, 1})});
  ASSERT_EQ(judgement.wanted.size(), 1);
  EXPECT_EQ(judgement.wanted[0].point, 1);
  EXPECT_THAT(judgement.wanted[0].seeds, ElementsAre(14, 15, 16));
}

TEST(Judge, TheLevelsAreSharedOverLooksAndAllPointsChecks) {
  const std::vector checks{open_check(gate_of(five_percent))};
  const Check check = judge_look(open_judgement({.looks = {3, 6, 12, 24}}, std::vector(5, checks)),
                                 std::vector(5, samples_with({1, 2, 3}, {1, 2, 3})))
                          .checks[0][0];
  EXPECT_DOUBLE_EQ(check.levels.false_pass, 0.05 / 4);
  EXPECT_DOUBLE_EQ(check.levels.false_fail, 0.001 / 20);
  EXPECT_DOUBLE_EQ(check.comparison->confidence, 0.975);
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
  EXPECT_THAT(check.notes, testing::Contains(HasSubstr("skew")));
}

TEST(Judge, ItSaysWhyAPassStandsBesideAnIntervalThatCrossesTheMargin) {
  const Check check = judged({50, 100, 150, 200, 20}, {52, 104.1, 156, 207.9, 20.8});
  EXPECT_EQ(check.verdict, Verdict::pass);
  EXPECT_GT(check.comparison->interval.high, 0.05 * 104);
  EXPECT_THAT(check.notes, ElementsAre(HasSubstr("that of the ratio")));
}

TEST(Judge, ASpreadFarFromTheReferencesDoesNotPassInSilence) {
  const Check wider = judged(around_100(0.4), around_100(6));
  EXPECT_EQ(wider.verdict, Verdict::pass);
  EXPECT_THAT(wider.notes, ElementsAre(HasSubstr("spread between runs is 15 times that of full")));
  EXPECT_THAT(judged(around_100(6), around_100(0.6)).notes, ElementsAre(HasSubstr("0.1 times")));
  EXPECT_THAT(judged(around_100(2), around_100(3)).notes, ElementsAre());
  EXPECT_THAT(judged(around_100(0.001), around_100(0.015)).notes, ElementsAre()) << "far inside the margin";
  EXPECT_THAT(judged(around_100(0.2, 4), around_100(0.6, 4)).notes, ElementsAre()) << "too few runs to tell";
}

TEST(Judge, ASideThatIgnoresItsSeedIsNamed) {
  EXPECT_THAT(judged(around_100(2), around_100(0)).notes,
              ElementsAre(testing::MatchesRegex("proxy gave 100 in every run.*ignoring its seed")));
  EXPECT_THAT(judged(around_100(0), around_100(2)).notes, ElementsAre(HasSubstr("full gave 100 in every run")));
}

TEST(Judge, ValuesThatMostlySitAtOneHighestValueMayBeACap) {
  Values times(20, 3600);
  times[0] = 3500;
  EXPECT_THAT(judged(times, times).notes, ElementsAre(HasSubstr("most runs of both sides gave 3600")));
}

TEST(Judge, ALimitWithoutSeedsNamesItsWorstRun) {
  const Experiment experiment = judge_once({{.samples = {.variants = {{"proxy", {{"m", {0, 2, 5, 0}}}}}},
                                             .checks = {open_check(gate_of(R"({"type": "limit", "max": 0})"))}}},
                                           {})[0];
  EXPECT_THAT(experiment.checks[0].notes, ElementsAre("broken in 2 of 4 runs", "worst: run 3, with 5"));
}

TEST(Judge, ASpeedUpIsJudgedByItsPairs) {
  EXPECT_EQ(timed(Values(32, 1), 50).verdict(), Verdict::pass);
  EXPECT_EQ(timed(Values(32, 1), 200).verdict(), Verdict::fail);
}

TEST(Judge, SpikesThatTakeTheSpeedUpBackInTotalKeepItFromPassing) {
  Values proxy_s(32, 1);
  proxy_s[5] = 69;
  const Check once = timed(proxy_s, 50).checks[0];
  EXPECT_DOUBLE_EQ(once.speed->ratio, 32);
  EXPECT_THAT(once.notes, ElementsAre(HasSubstr("spikes")));
  EXPECT_TRUE(once.only_warns()) << "one spike may be a disturbance";

  proxy_s[9] = 69;
  EXPECT_TRUE(timed(proxy_s, 50).checks[0].is_open(Inconclusive::as_usual));
  EXPECT_EQ(timed(proxy_s, 50, {}, {{"of", "typical"}}).verdict(), Verdict::pass);
  std::fill_n(proxy_s.begin(), 14, 69);
  EXPECT_EQ(timed(proxy_s, 50).verdict(), Verdict::fail);
}

TEST(Judge, ATotalSpeedUpCanRestOnAFewPairs) {
  Values proxy_s(32, 1);
  std::fill_n(proxy_s.begin(), 18, 2.1);
  EXPECT_EQ(timed(proxy_s, 50).verdict(), Verdict::inconclusive);
  EXPECT_EQ(timed(proxy_s, 50, {}, {{"of", "total"}}).verdict(), Verdict::pass);
}

TEST(Judge, CpuTimeThatIsSavedByWaitingIsNoSpeedUp) {
  const Values cpu_s(32, 1);
  EXPECT_EQ(timed(cpu_s, 50, Values(32, 1.5)).verdict(), Verdict::pass);
  EXPECT_TRUE(timed(cpu_s, 50, Values(32, 2.2)).checks[0].only_warns());
  const Check asleep = timed(cpu_s, 50, Values(32, 400)).checks[0];
  EXPECT_EQ(asleep.verdict, Verdict::fail);
  EXPECT_THAT(asleep.notes, ElementsAre(HasSubstr("in wall time it is 0.25x as fast")));
  EXPECT_EQ(timed(cpu_s, 50, Values(32, 400), {{"clock", "cpu"}}).verdict(), Verdict::pass);
  EXPECT_EQ(timed(Values(32, 400), 50, cpu_s, {{"clock", "wall"}}).verdict(), Verdict::pass);
  EXPECT_EQ(timed(cpu_s, 50, {}, {{"clock", "wall"}}).verdict(), Verdict::error);
}

TEST(Judge, AnInconclusiveTimingDoesNotSpoilAPass) {
  Values proxy_s(32, 1);
  std::fill_n(proxy_s.begin(), 16, 3);
  Experiment experiment = timed(proxy_s, 50);
  EXPECT_EQ(experiment.verdict(), Verdict::inconclusive);
  experiment.checks.push_back({.gate = gate_of(five_percent), .verdict = Verdict::pass});
  EXPECT_EQ(experiment.verdict(), Verdict::pass);
}

}  // namespace
}  // namespace lodbench::runner
