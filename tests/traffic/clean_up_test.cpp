#include "scenarios/traffic/network/clean_up.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "scenarios/traffic/network/maze.hpp"
#include "tests/traffic/city_helpers.hpp"

namespace lodbench::traffic {
namespace {

/// By a plain search from every road, so that it shares nothing with the code under test.
bool every_road_reaches_every_road(const RoadMap& map) {
  for (std::uint32_t start = 0; start < map.roads.size(); ++start) {
    std::set<std::uint32_t> reached;
    for (std::vector<std::uint32_t> open{start}; !open.empty();) {
      const Road& road = map.roads[open.back()];
      open.pop_back();
      for (const Exit& exit : road.exits) {
        if (map.roads[exit.road].from != road.to) return false;
        if (reached.insert(exit.road).second) open.push_back(exit.road);
      }
    }
    if (reached.size() != map.roads.size()) return false;
  }
  return true;
}

double road_time_s(RoadMap map, std::uint32_t cars) {
  clean_up(map, 6.5);
  return metrics_after(start_full, setup_of(map, cars), 3000)["road_time_mean_s"].number();
}

TEST(CleanUp, ARoadInPiecesTakesAsLongAsTheWholeRoad) {
  const double whole_s = road_time_s(map_of({{0, 0}, {70, 0}}, {{0, 1, 70}}), 3);
  EXPECT_EQ(road_time_s(map_of({{0, 0}, {45, 0}, {70, 0}}, {{0, 1, 45}, {1, 2, 25}}), 3), whole_s);

  std::vector<Vec2> points{{0, 0}};
  std::vector<Link> pieces;
  for (std::uint32_t i = 0; i < 14; ++i) {
    points.push_back({5.0 * (i + 1), 0});
    pieces.push_back({i, i + 1, 5});
  }
  EXPECT_EQ(road_time_s(map_of(points, pieces), 3), whole_s);
}

TEST(CleanUp, MergingKeepsTheTimeAtFullSpeed) {
  RoadMap map = map_of({{0, 0}, {100, 0}, {150, 0}}, {{0, 1, 100}, {1, 2, 50}});
  map.roads[0].speed_limit = 10;
  map.roads[0].lanes = 2;
  map.roads[2].speed_limit = 2.5;
  EXPECT_EQ(clean_up(map, 6.5).joints_merged, 1);
  EXPECT_DOUBLE_EQ(map.roads[0].speed_limit, 5);
  EXPECT_EQ(map.roads[0].lanes, 2);
}

TEST(CleanUp, ARoadShorterThanACarBecomesPartOfItsJunctionAndCostsLittleCapacity) {
  const double crossroads_s = road_time_s(
      map_of({{0, 0}, {80, 0}, {0, 80}, {-80, 0}, {0, -80}}, {{0, 1, 80}, {0, 2, 80}, {0, 3, 80}, {0, 4, 80}}), 30);
  for (const double gap_m : {0.0, 0.2, 3.0}) {
    const RoadMap staggered = map_of({{0, 0}, {80, 0}, {0, 80}, {-80, 0}, {0, -80}, {0, 0}},
                                     {{0, 1, 80}, {0, 2, 80}, {5, 3, 80}, {5, 4, 80}, {0, 5, gap_m}});
    RoadMap cleaned = staggered;
    EXPECT_EQ(clean_up(cleaned, 6.5).too_short.roads, 2);
    EXPECT_EQ(cleaned.junctions, 5);
    EXPECT_NEAR(road_time_s(staggered, 30), crossroads_s, crossroads_s * (0.02 + 0.03 * gap_m));
  }
}

TEST(CleanUp, ConnectivityIsJudgedByAllowedTurns) {
  RoadMap map = map_of({{0, 0}, {90, 0}, {0, 90}, {-90, 0}}, {{0, 1, 90}, {0, 2, 90}, {0, 3, 40}});
  map.roads[5].exits.clear();  // A car that comes back from junction 3 may turn nowhere.
  const CleanUpReport report = clean_up(map, 6.5);
  EXPECT_EQ(report.cut_off.roads, 2);
  EXPECT_DOUBLE_EQ(report.cut_off.km, 0.08);
  EXPECT_TRUE(every_road_reaches_every_road(map));
}

TEST(CleanUp, NothingIsLeftOfRoadsThatLeadNowhere) {
  RoadMap map = map_of({{0, 0}, {90, 0}, {180, 0}}, {{0, 1, 90, false}, {1, 2, 90, false}});
  EXPECT_EQ(clean_up(map, 6.5).cut_off.roads, 2);
  EXPECT_TRUE(map.roads.empty());
}

RoadMap random_map(std::mt19937& chance) {
  const auto below = [&chance](std::size_t bound) { return static_cast<std::uint32_t>(chance() % bound); };
  std::vector<Vec2> junctions(2 + below(12));
  for (Vec2& junction : junctions) junction = {1.0 * below(5), 40.0 * below(5)};
  std::vector<Link> streets(below(24));
  for (Link& street : streets)
    street = {below(junctions.size()), below(junctions.size()), below(3) == 0 ? 1.0 * below(8) : 7.0 + below(80),
              below(2) == 0};
  RoadMap map = map_of(junctions, streets);
  for (Road& road : map.roads) {
    road.lanes = 1 + below(2);
    road.closed = below(20) == 0;
    std::erase_if(road.exits, [&below](const Exit& /*exit*/) { return below(6) == 0; });
  }
  return map;
}

TEST(CleanUp, AnyRandomNetworkEndsUpDrivable) {
  std::mt19937 chance(1);
  int driven = 0;
  for (int round = 0; round < 1500; ++round) {
    SCOPED_TRACE(round);
    RoadMap map = random_map(chance);
    clean_up(map, 6.5);
    ASSERT_TRUE(every_road_reaches_every_road(map));
    for (const Road& road : map.roads) ASSERT_GE(road.length_m, 6.5);
    if (map.roads.empty() || round % 5 != 0) continue;

    traffic::Setup setup = setup_of(map, 1, {}, round % 2 == 0 ? 1 : 0.7);
    setup.cars = static_cast<std::uint32_t>(setup.city->places / 2);
    setup.warmup_ticks = 20'000;
    if (setup.cars == 0) continue;
    ++driven;
    for (const StartMethod start : {start_full, start_proxy, start_paper_proxy}) {
      ASSERT_GT(metrics_after(start, setup, 300)["moving_share"].number(), 0);
    }
  }
  EXPECT_GT(driven, 200);
}

TEST(Maze, HasATreePlusItsShareOfLoopsAndUTurnsOnlyAtDeadEnds) {
  for (const auto& [loops, streets] : {std::pair(0.0, 35U), {0.6, 50U}, {1.0, 60U}}) {
    const RoadMap map = generate_maze({.size = 6, .loops = loops});
    EXPECT_EQ(map.roads.size(), 2 * streets);
    EXPECT_TRUE(every_road_reaches_every_road(map));
    for (const Road& road : map.roads) {
      EXPECT_TRUE(road.length_m >= 50 && road.length_m <= 130);
      for (const Exit& exit : road.exits) EXPECT_TRUE(!is_u_turn(road, map.roads[exit.road]) || road.exits.size() == 1);
    }
  }
}

}  // namespace
}  // namespace lodbench::traffic
