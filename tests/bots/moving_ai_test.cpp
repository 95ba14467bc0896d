#include <fmt/format.h>

#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

constexpr std::string_view yard_map = "type octile\nheight 3\nwidth 5\nmap\n.G@.W\n.ST.O\n.....\n";

class BotsMovingAi : public Product {
 protected:
  Outcome walk(std::string_view params) {
    return run(fmt::format(
        R"({{"scenario": "bots", "replicates": 1, "gates": [], "variants": ["full"], "params": {{"step_s": 1, {}}}}})",
        params));
  }
  Outcome walk_files(std::string_view map, std::string_view tasks, std::string_view more = "") {
    write("yard.map", map);
    write("yard.scen", tasks);
    return walk(fmt::format(R"("orders": "yard.scen"{})", more));
  }
};

TEST_F(BotsMovingAi, ATaskFileFindsItsMapAndItsBotsWalkRoundEveryKindOfWall) {
  for (const char* tasks : {"version 1\n0\tmaps/own/yard.map\t5\t3\t0\t0\t3\t0\t6.41421\n",
                            "\xef\xbb\xbfversion 1.0\r\n\r\n0 maps\\yard.map 5 3 0 0 3 0 6.41 \r\n\r\n"})
    EXPECT_THAT(walk_files(yard_map, tasks).samples("full", "arrival_mean_s"), ElementsAre(7)) << tasks;
}

TEST_F(BotsMovingAi, AMapAloneTakesGatherersOrListedOrders) {
  write("yard.map", yard_map);
  const Outcome outcome = walk(R"("map": "yard.map", "orders": [{"start": [1, 1], "goals": [[3, 1]]}])");
  EXPECT_THAT(outcome.samples("full", "arrival_mean_s"), ElementsAre(4));
  EXPECT_THAT(outcome.out, HasSubstr("water is walls: 1 tile"));
  EXPECT_THAT(walk(R"("map": "yard.map", "bots": 2)").out, HasSubstr("free_tiles 11"));
}

TEST_F(BotsMovingAi, BotsTakesTheFirstLinesThatHaveAWayAndGivesEachItsOwnStart) {
  const std::string map = "type octile\nheight 2\nwidth 7\nmap\n.....@.\n.....@.\n";
  const std::string tasks =
      "version 1\n0 yard.map 7 2 0 0 4 0 4\n0 yard.map 7 2 1 1 6 0 0\n0 yard.map 7 2 0 1 2 1 2\n"
      "0 yard.map 7 2 6 0 6 1 1\n0 yard.map 7 2 6 0 6 0 0\n";
  const Outcome all = walk_files(map, tasks);
  EXPECT_THAT(all.samples("full", "arrivals"), ElementsAre(4));
  EXPECT_THAT(all.out, HasSubstr("left out 1 line"));
  EXPECT_THAT(all.out, HasSubstr("moved the start of 1 bot"));
  EXPECT_THAT(walk_files(map, tasks, R"(, "bots": 2)").samples("full", "arrival_mean_s"), ElementsAre(3));
  EXPECT_THAT(walk_files(map, tasks, R"(, "bots": 5)").err, HasSubstr("orders gives only 4 bots"));
  EXPECT_THAT(walk_files(map, tasks + "0 yard.map 7 2 6 1 6 0 1").err, HasSubstr("more bots start in one part"));
}

TEST_F(BotsMovingAi, AMapIsScaledToTheSizeThatTheTasksGive) {
  const Outcome outcome = walk_files(yard_map, "version 1\n0 yard.map 10 6 0 0 6 0 12\n");
  EXPECT_THAT(outcome.samples("full", "arrival_mean_s"), ElementsAre(4 + 6 + 4));
  EXPECT_THAT(outcome.out, HasSubstr("scaled to the 10 by 6"));
}

TEST_F(BotsMovingAi, BadFilesAreRefusedByTheirLine) {
  const std::string task = "version 1\n0 yard.map 5 3 0 0 3 0 6\n";
  const std::string map(yard_map);
  const std::vector<std::array<std::string, 3>> cases{
      {"type octile\nheight 3\nwidth 99999\nmap\n", task, "yard.map: line 3: the width is 99999"},
      {"type hex\n", task, R"(line 1: found "type hex")"},
      {"type octile\nheight 3\nmap\n", task, R"(line 3: "height" and "width" must come before)"},
      {"type octile\nheight 3\nwidth 5\n", task, "line 3: the file ends before"},
      {map + ".....\n", task, "line 4: the map has 4 rows, and the header gives a height of 3"},
      {"type octile\nheight 2\nwidth 2\nmap\n..\n.\n", task, "line 6: the row has 1 tile"},
      {"type octile\nheight 1\nwidth 2\nmap\n.#\n", task, "line 5: the tile [1, 0] is none of"},
      {"type octile\nheight 3\nwidth 5\nmap\n..@..\n..@..\n..@..\n", task, "yard.scen: line 2: no way leads"},
      {map, "", "yard.scen: line 1: a .scen file starts with"},
      {map, "version 2\n", "yard.scen: line 1: a .scen file starts with"},
      {map, "version 1\n", "no line after its version"},
      {map, task + "0 yard.map 5 3 0 0\n", "line 3: found 6 fields"},
      {map, task + "0 yard.map 5 3 1 3 0 0 1\n", "line 3: the start's y is 3; it must be a whole number from 0 to 2"},
      {map, task + "0 yard.map 5 3 1 0 0 0 far\n", "line 3: the length is far"},
      {map, task + "0 yard.map 5 3 1 0 2 0 1\n", "line 3: [2, 0] is a wall"},
      {map, task + "0 other.map 5 3 1 0 0 0 1\n", "line 3: it names another map"},
      {map, "version 1\n0 no such.map 5 3 0 0 3 0 6\n", R"(line 2: the map "no such.map" is not beside this file)"}};
  for (const auto& [map_text, tasks, message] : cases) {
    const Outcome outcome = walk_files(map_text, tasks);
    EXPECT_EQ(outcome.code, 2) << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace lodbench::runner
