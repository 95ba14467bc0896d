#include <fmt/format.h>

#include "scenarios/bots/routes.hpp"
#include "tests/helpers/dice.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

class BotsViewer : public Product {
 protected:
  Outcome watch(std::string_view params) {
    return run(fmt::format(R"({{"scenario": "bots", "replicates": 2, "gates": [],
      "variants": ["full", "proxy", "no_hand_over"],
      "params": {{"map_size": 64, "bots": 200, "resource_sites": 6, "depots": 6, "duration_s": 60, "calibration_runs": 2, {}}}}})",
                           params));
  }
  List frames_of_proxy(const char* every) {
    return json_lines(call({"trace", path("config.json"), "--variant", "proxy", "--every", every}).out);
  }
};

TEST_F(BotsViewer, WithEverythingInViewTheProxyIsTheFullModel) {
  const Outcome outcome = watch(R"("viewers": 1, "view": {"range": 200})");
  for (const char* metric : {"arrival_mean_s", "meetings", "bot_steps", "view_blocked_share"})
    EXPECT_EQ(outcome.samples("proxy", metric), outcome.samples("full", metric)) << metric;
  EXPECT_THAT(outcome.samples("full", "view_bots"), ElementsAre(200, 200));
  EXPECT_THAT(outcome.samples("proxy", "hand_overs"), ElementsAre(200, 200));
}

TEST_F(BotsViewer, WithNothingInViewTripsTakeAsLongAsWithoutAViewer) {
  const Outcome outcome = watch(R"("viewers": [[[500, 500]]])");
  EXPECT_EQ(outcome.samples("proxy", "arrival_mean_s"), outcome.samples("no_hand_over", "arrival_mean_s"));
  EXPECT_THAT(outcome.samples("proxy", "bot_steps"), ElementsAre(0, 0));
}

TEST_F(BotsViewer, NoViewerSeesAGuessOrAnOverlapHoweverFastItFlies) {
  for (const char* view :
       {R"("viewers": 1, "view": {"range": 10})", R"("viewers": 3, "view": {"range": 6, "speed": 30})",
        R"("viewers": 1, "view": {"range": 15, "angle_deg": 60, "speed": 0}, "work_s": 0)"}) {
    const Outcome outcome = watch(view);
    EXPECT_THAT(outcome.samples("proxy", "view_guesses"), ElementsAre(0, 0)) << view;
    EXPECT_THAT(outcome.samples("proxy", "view_overlaps"), ElementsAre(0, 0)) << view;
    EXPECT_GT(outcome.samples("no_hand_over", "view_guesses")[0], 30) << view;
    EXPECT_LT(outcome.samples("proxy", "bot_steps")[0], outcome.samples("full", "bot_steps")[0]) << view;
  }
}

TEST_F(BotsViewer, BotsWalkIntoViewAndNeverAppearInIt) {
  watch(R"("viewers": 1, "view": {"range": 12})");
  const List frames = frames_of_proxy("0.5");
  std::size_t seen = 0;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    const std::vector<double> eye = numbers(frames[i]["viewers"].list()[0]["position"]);
    for (std::size_t bot = 0; bot < 200; ++bot) {
      const std::vector<double> now = numbers(frames[i]["entities"].list()[bot]["position"]);
      const std::vector<double> before = numbers(frames[i - 1]["entities"].list()[bot]["position"]);
      if (std::hypot(now[0] - eye[0], now[1] - eye[1]) > 12) continue;
      ++seen;
      // Besides its own step, others may squeeze past it.
      ASSERT_LE(std::abs(now[0] - before[0]) + std::abs(now[1] - before[1]), 3) << "frame " << i << ", bot " << bot;
    }
  }
  EXPECT_GT(seen, 1000);
  EXPECT_EQ(frames_of_proxy("3.5").back()["state_hash"], frames.back()["state_hash"]);
}

TEST_F(BotsViewer, ABotWithOrdersThatIsWatchedForPartOfItsWayArrivesOnTime) {
  const Outcome outcome = run(fmt::format(R"({{"scenario": "bots", "replicates": 1, "gates": [], "params": {{
      "step_s": 1, "map": ["{}"], "orders": [{{"start": [0, 0], "goals": [[99, 0], [50, 0]]}}],
      "viewers": [[[50, 0]]], "view": {{"range": 5, "speed": 0}}}}}})",
                                          std::string(100, '.')));
  EXPECT_THAT(outcome.samples("proxy", "arrival_mean_s"), ElementsAre((99 + 49) / 2));
  EXPECT_THAT(outcome.samples("proxy", "hand_overs"), ElementsAre(2));
  EXPECT_LT(outcome.samples("proxy", "bot_steps")[0], 25);
}

TEST_F(BotsViewer, BotsThatAreWatchedBetweenTwoJammedSitesKeepTheirDelays) {
  Words rows(21, '"' + std::string(80, '.') + '"');
  rows[10][5] = 'R';
  rows[10][76] = 'D';
  const Outcome outcome = run(fmt::format(R"({{"scenario": "bots", "replicates": 1, "gates": [],
      "variants": ["full", "proxy", "no_hand_over"], "params": {{"map": [{}], "bots": 150, "site_radius": 1,
      "duration_s": 400, "calibration_runs": 2, "viewers": [[[40, 10]]], "view": {{"range": 15, "speed": 0}}}}}})",
                                          joined(rows, ",")));
  const double unwatched_s = outcome.samples("no_hand_over", "arrival_mean_s")[0];
  ASSERT_GT(unwatched_s, 1.3 * 35);
  EXPECT_NEAR(outcome.samples("proxy", "arrival_mean_s")[0], unwatched_s, 0.03 * unwatched_s);
}

TEST_F(BotsViewer, ViewMetricsNeedAViewer) {
  EXPECT_THAT(run(R"({"scenario": "bots", "gates": [{"type": "limit", "metric": "view_overlaps", "max": 0}]})").err,
              HasSubstr("nobody is looking; set viewers"));
  EXPECT_THAT(watch(R"("viewers": [[[1, 2, 3]]])").err, HasSubstr("each point needs 2 numbers"));
}

TEST(BotsRoutes, LeapsAndRoutesLeadWhereSingleStepsDo) {
  Dice dice(3);
  bots::TileMap map(70, 50);
  for (int wall = 0; wall < 500; ++wall) map.block(map.at(2 + dice.below(66), dice.below(50)));
  const std::vector<bots::Site> plain{{map, map.at(0, 3), 2}, {map, map.at(69, 45), 2}};
  std::vector<bots::Site> leaping = plain;
  for (bots::Site& site : leaping) site.plan_leaps(map);
  for (bots::Tile tile = 0; tile < map.tiles(); ++tile) {
    if (plain[0].distances[tile] == bots::Site::unreachable) continue;
    const std::uint32_t steps = dice.below(130);
    ASSERT_EQ(leaping[0].walk(map, tile, steps), plain[0].walk(map, tile, steps));
  }
  const bots::Routes routes(map, leaping, 1);
  const bots::Route& route = routes.between(0, 1);
  ASSERT_GE(route.steps, 69 + 42 - 2);
  for (std::uint32_t steps = 0; steps <= route.steps; ++steps)
    ASSERT_EQ(map.at(routes.spot_after(route.first_leg, steps)), plain[1].walk(map, plain[0].center, steps));
}

}  // namespace
}  // namespace lodbench::runner
