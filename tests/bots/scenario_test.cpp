#include <fmt/format.h>

#include <set>

#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

class BotsScenario : public Product {
 protected:
  Outcome measure(std::string_view params, int replicates = 1) {
    return run(fmt::format(
        R"({{"scenario": "bots", "replicates": {}, "gates": [], "variants": ["full", "proxy", "no_delays"], "params": {{{}}}}})",
        replicates, params));
  }
};

TEST_F(BotsScenario, ALoneBotTakesTheShortestWayByEveryMethod) {
  const Outcome outcome = measure(
      R"("step_s": 1, "map": ["..#..", "..#..", "....."], "orders": [{"start": [0, 0], "goals": [[4, 0], [4, 2]]}])");
  for (const char* method : {"full", "proxy", "no_delays"}) {
    EXPECT_THAT(outcome.samples(method, "arrival_mean_s"), ElementsAre((8 + 2) / 2)) << method;
    EXPECT_THAT(outcome.samples(method, "arrival_sd_s"), ElementsAre(3)) << method;
    EXPECT_THAT(outcome.samples(method, "arrival_p95_s"), ElementsAre(8)) << method;
  }
  EXPECT_THAT(outcome.samples("full", "bot_steps"), ElementsAre(10));
  EXPECT_THAT(outcome.samples("proxy", "events"), ElementsAre(2));
}

TEST_F(BotsScenario, ACalibrationThatWouldTakeHoursIsLeftToTheRunAndItsTimeLimit) {
  const std::string config = R"({"scenario": "bots", "params": {"calibration_runs": 10000, "duration_s": 3000}})";
  EXPECT_EQ(call({"validate", write("long.json", config)}).code, 0);
  EXPECT_EQ(run(config, {"--time-limit", "0.01"}).code, 3);
}

TEST_F(BotsScenario, WithoutMeetingsTheControlAgreesWithTheFullModel) {
  const Outcome outcome = measure(R"("map": ["R..............................D"], "bots": 1, "duration_s": 600)");
  EXPECT_EQ(outcome.samples("no_delays", "arrival_mean_s"), outcome.samples("full", "arrival_mean_s"));
}

TEST_F(BotsScenario, LoadsReachTheThresholdWhenWorkedOutOnPaper) {
  write("map.txt", "\xef\xbb\xbfR....D\r\n");
  const Outcome outcome = measure(
      R"("step_s": 1, "work_s": 2, "map": "map.txt", "bots": 1, "site_radius": 0, "resources_needed": 3, "duration_s": 50)");
  // Up to 5 s to the resource, then 7 s to the first load and 14 s to each further one.
  const double time_s = outcome.samples("full", "threshold_time_s")[0];
  EXPECT_NEAR(time_s, 3 + 7 + 2 * 14, 2);
  EXPECT_THAT(outcome.samples("no_delays", "threshold_time_s"), ElementsAre(time_s));
  EXPECT_THAT(outcome.samples("full", "threshold_reached"), ElementsAre(1));
}

TEST_F(BotsScenario, TwoBotsPassInACorridorAndTheProxyLearnsTheDelay) {
  const Outcome outcome = measure(
      R"("step_s": 1, "map": ["..........."], "orders": [{"start": [0, 0], "goals": [[10, 0]]}, {"start": [10, 0], "goals": [[0, 0]]}])",
      200);
  const auto mean = [&outcome](const char* method) {
    double sum = 0;
    for (const double value : outcome.samples(method, "arrival_mean_s")) sum += value / 200;
    return sum;
  };
  EXPECT_EQ(outcome.samples("full", "arrivals"), std::vector<double>(200, 2));
  EXPECT_GT(mean("full"), 12);
  EXPECT_NEAR(mean("proxy"), mean("full"), 0.1 * mean("full"));
  EXPECT_NEAR(mean("no_delays"), 10, 1e-9);
}

TEST_F(BotsScenario, InACrowdNoTwoBotsShareATileOrEnterAWall) {
  const Words rows{"R...#....", ".##.#.##.", ".#.....#.", ".#.###.#.", "....#...D"};
  const Outcome outcome =
      measure(fmt::format(R"("map": ["{}"], "bots": 18, "site_radius": 1, "duration_s": 600)", joined(rows, "\", \"")));
  EXPECT_THAT(outcome.samples("full", "moving_share"), ElementsAre(1));
  const List frames = json_lines(call({"trace", path("config.json"), "--variant", "full"}).out);
  ASSERT_EQ(frames.size(), 1201);
  for (const Value& frame : frames) {
    std::set<std::vector<double>> tiles;
    for (const Value& bot : frame["entities"].list()) {
      tiles.insert(numbers(bot["position"]));
      ASSERT_NE(rows.at(bot["position"].list()[1].integer()).at(bot["position"].list()[0].integer()), '#');
    }
    ASSERT_EQ(tiles.size(), 18);
  }
  for (const char* method : {"full", "proxy"}) {
    const auto hash = [&](const char* every) {
      return json_lines(call({"trace", path("config.json"), "--variant", method, "--every", every}).out)
          .back()["state_hash"];
    };
    EXPECT_EQ(hash("3.5"), hash("1000"));
  }
}

TEST_F(BotsScenario, BadMapsAndOrdersAreRefusedByName) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("map": ["##", "##"])", "params.map: it has no free tile"},
      {R"("map": [])", "params.map: found 0 rows"},
      {R"("map": ["..", "."])", "row 1 has 1 tile and the first has 2"},
      {R"("map": ["..", ".x"])", "the tile [1, 1] is none of"},
      {R"("map": ["R#D"], "bots": 1)", "no way leads from the site at [0, 0] to the one at [2, 0]"},
      {R"("map": ["R.D"])", "1000 bots do not fit on 3 free tiles"},
      {R"("map": ["..#."], "orders": [{"start": [0, 0], "goals": [[1, 0], [3, 0]]}])",
       "orders[0].goals[1]: no way leads from [0, 0] to [3, 0]"},
      {R"("map": ["..#."], "orders": [{"start": [2, 0], "goals": [[1, 0]]}])", "orders[0].start: [2, 0] is a wall"},
      {R"("map": ["..#."], "orders": [{"start": [0, 0], "goals": [[1, 1]]}])", "off the map"},
      {R"("map": [".."], "orders": [{"start": [0, 0], "goals": [[1, 0]]}, {"start": [0, 0], "goals": [[1, 0]]}])",
       "orders[1].start: orders[0] starts"},
      {R"("map_size": 9, "bots": 3, "calibration_runs": 0)", "proxy cannot run"}};
  for (const auto& [params, message] : cases) {
    const Outcome outcome = measure(params);
    EXPECT_EQ(outcome.code, 2) << params;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace lodbench::runner
