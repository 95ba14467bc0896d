#include <fmt/format.h>

#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

using testing::Each;
using testing::Gt;
using testing::Lt;

class Market : public Product {
 protected:
  Outcome measure(std::string_view variants, std::string_view params) {
    return run(
        fmt::format(R"({{"scenario": "market", "replicates": 1, "gates": [], "variants": {}, "params": {{{}}}}})",
                    variants, params));
  }
};

TEST_F(Market, NoTraderIsOverBudgetEvenWhenItIsCutBetweenTrades) {
  const Outcome outcome = measure(R"(["basic", "improved", "prices", "distance_fill", "frustum_fill", "distance"])", R"(
      "duration_s": 4, "trade_every": 7, "min_dwell_s": 1, "viewers": 2, "budgets": {"memory": 1300, "network": 1500, "paths": 640},
      "budget_changes": [{"at_s": 3.1, "factor": 0.5}, {"at_s": 4, "factor": 0}, {"at_s": 4.5, "factor": 1}])");
  for (const char* variant : {"basic", "improved", "prices", "distance_fill", "frustum_fill"}) {
    EXPECT_THAT(outcome.samples(variant, "frames_over_budget"), ElementsAre(0)) << variant;
    EXPECT_THAT(outcome.samples(variant, "budget_use_peak"), Each(Gt(0.95))) << variant;
  }
  EXPECT_THAT(outcome.samples("distance", "frames_over_budget"), Each(Gt(40)));
}

TEST_F(Market, WithAnimationAndEverySettingOfTheLadderAndOfForesightTheBudgetsHoldAndAreSpent) {
  const Outcome outcome = measure(R"(["improved", "prices", "distance_fill", "frustum_fill"])", R"(
      "duration_s": 4, "trade_every": 3, "viewers": 2, "animation": {"vertices": 16}, "audacities": "measured", "foresight": {},
      "ladder": {"margin_deg": 15, "hidden_factor": 2, "unseen_factor": 5, "falloff": 1.5},
      "budgets": {"cpu": 30000, "memory": 1300}, "budget_changes": [{"at_s": 3.1, "factor": 0.3}])");
  for (const char* variant : {"improved", "prices", "distance_fill", "frustum_fill"}) {
    EXPECT_THAT(outcome.samples(variant, "frames_over_budget"), ElementsAre(0)) << variant;
    EXPECT_THAT(outcome.samples(variant, "budget_use_mean"), Each(Gt(0.85))) << variant;
    EXPECT_THAT(outcome.samples(variant, "stiffness_in_view"), Each(Gt(0))) << variant;
  }
}

TEST_F(Market, TheDistanceMethodsCanChooseAtAPaceOfTheirOwn) {
  constexpr const char* both = R"(["prices", "frustum_fill"])";
  const Outcome fast = measure(both, R"("duration_s": 2, "trade_every": 2)");
  const Outcome slow = measure(both, R"("duration_s": 2, "trade_every": 9)");
  const Outcome mixed = measure(both, R"("duration_s": 2, "trade_every": 9, "ladder": {"trade_every": 2})");
  EXPECT_NE(fast.samples("frustum_fill", "faults"), slow.samples("frustum_fill", "faults"));
  EXPECT_EQ(mixed.samples("frustum_fill", "faults"), fast.samples("frustum_fill", "faults"));
  EXPECT_EQ(mixed.samples("prices", "faults"), slow.samples("prices", "faults"));
}

TEST_F(Market, TheSurveyTriesAsManyMixturesHoweverRarelyTheTradersTrade) {
  const auto changes = [this](const char* params) {
    return measure(R"(["survey"])", params).samples("survey", "level_changes_per_frame");
  };
  EXPECT_EQ(changes(R"("duration_s": 4, "preset": "light")"), changes(R"("duration_s": 4)"));
}

TEST_F(Market, TheTableOfWorkCountsEveryUpdateAndPose) {
  const Outcome outcome = run(R"json({"scenario": "market", "replicates": 1, "variants": ["full"],
      "params": {"entities": 130, "duration_s": 1, "animation": {"vertices": 8}},
      "gates": [{"type": "limit", "metric": "mean(orca)", "min": 130, "max": 130},
                {"type": "limit", "metric": "mean(all_bones)", "min": 130, "max": 130},
                {"type": "limit", "metric": "sum(work.frames)", "min": 30, "max": 30},
                {"type": "limit", "metric": "stiffness_in_view", "max": 0}]})json");
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
}

TEST_F(Market, BasicAndImprovedLiveThroughTheSameRun) {
  const std::string config = write("c.json", R"({"scenario": "market", "gates": [], "variants": ["basic", "improved"],
      "params": {"duration_s": 5, "budget_changes": [{"at_s": 4, "factor": 0.5}]}, "sweep": {"budgets.network": [null, 1000]}})");
  for (const char* point : {"0", "1"}) {
    const std::string basic = call({"trace", config, "--variant", "basic", "--every", "1", "--point", point}).out;
    EXPECT_EQ(json_lines(basic).size(), 8);
    EXPECT_TRUE(basic == call({"trace", config, "--variant", "improved", "--every", "1", "--point", point}).out);
  }
}

TEST_F(Market, WithRoomToSpareEveryActiveEntityIsAtFullDetail) {
  const Outcome outcome = measure(R"(["basic", "improved", "prices"])",
                                  R"("duration_s": 5, "budgets": {"cpu": 1e6}, "perception": {"faded_below": 0})");
  for (const char* variant : {"basic", "improved", "prices"}) {
    EXPECT_THAT(outcome.samples(variant, "below_full_detail"), ElementsAre(0)) << variant;
    EXPECT_THAT(outcome.samples(variant, "active_entities"), Each(Gt(100)));
  }
}

TEST_F(Market, EachKindOfFaultShowsUnderCheapLevelsAndHardlyAtFullDetail) {
  const Outcome outcome = measure(R"(["full", "frustum_fill"])", R"("budgets": {"cpu": 5000}, "duration_s": 60)");
  for (const char* metric : {"missing_in_view", "overlaps_in_view", "jerks_in_view", "pops_per_s", "changes_per_s"})
    EXPECT_LT(5 * outcome.samples("full", metric)[0], outcome.samples("frustum_fill", metric)[0]) << metric;
  EXPECT_LT(outcome.samples("full", "aimless_in_view")[0], outcome.samples("frustum_fill", "aimless_in_view")[0]);
  EXPECT_THAT(outcome.samples("full", "cpu_per_frame"), ElementsAre(500 * 312 + 50));
  EXPECT_THAT(outcome.samples("full", "leader_lost_share"), Each(Lt(0.1)));
}

TEST_F(Market, TheTradersWorkDoesNotGrowWithThePopulation) {
  const auto work = [this](int people) {
    return measure(R"(["prices"])", fmt::format(R"("duration_s": 5, "entities": {})", people))
        .samples("prices", "evaluations_per_trade")[0];
  };
  EXPECT_LT(work(200'000), 2 * work(5'000));
}

TEST_F(Market, ImpossibleSettingsAreNamed) {
  const Outcome outcome = measure(R"(["prices"])", R"("entities": 5000, "area_m2": 2500,
      "budget_changes": [{"at_s": 3, "factor": 1}, {"at_s": 2, "factor": 1}])");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("params.area_m2"));
  EXPECT_THAT(outcome.err, HasSubstr("params.budget_changes[1]"));
}

}  // namespace
}  // namespace lodbench::runner
