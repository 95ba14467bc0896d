#include <gtest/gtest.h>

#include <limits>

#include "core/src/navigation/flat_tree.hpp"
#include "core/src/navigation/segments.hpp"
#include "lodbench/waypoints.hpp"
#include "tests/helpers/dice.hpp"

namespace lodbench::lod {
namespace {

using Kind = ObstacleFault::Kind;

std::vector<Obstacle> city(int side) {
  std::vector<Obstacle> blocks;
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    const Float2 corner{20 * static_cast<float>(i % side), 20 * static_cast<float>(row)};
    blocks.push_back(box(corner.x, corner.y, corner.x + 12, corner.y + 12));
  }
  return blocks;
}

double length_of(Float2 start, const Route& route) {
  double sum = 0;
  Float2 later = route.goal;
  for (const Float2 point : route.waypoints) sum += length(std::exchange(later, point) - point);
  return sum + length(later - start);
}

TEST(Obstacles, FaultyOnesAreNamedAndLeftOut) {
  const ObstacleMap map(std::vector<Obstacle>{{{{0, 0}, {1, 0}, {1, 0}, {1, 1}, {0, 0}}},
                                              {{{0, 0}, {4, 4}, {4, 0}, {0, 4}}},
                                              {{{3, 3}, {3, 3}}},
                                              {{{0, 0}, {std::numeric_limits<float>::infinity(), 0}}},
                                              {{{0, 0}, {1, 0}, {2, 0}}},
                                              {{{0, 0}, {1, 0}}, true},
                                              {{{0, 0}, {4, 0}, {4, 4}, {2, 0}, {0, 4}}}});
  std::vector<Kind> kinds;
  for (const ObstacleFault& fault : map.faults()) {
    kinds.push_back(fault.kind);
    EXPECT_EQ(fault.obstacle, kinds.size());
    EXPECT_TRUE(map.edges_of(fault.obstacle).empty());
  }
  EXPECT_EQ(kinds, (std::vector{Kind::crosses_itself, Kind::too_few_points, Kind::not_finite, Kind::crosses_itself,
                                Kind::too_few_points, Kind::crosses_itself}));
  EXPECT_EQ(map.faults()[0].place, (Float2{2, 2}));
  EXPECT_EQ(map.edges_of(0).size(), 3);
  EXPECT_TRUE(map.validate());
}

TEST(Obstacles, ATreeThatLosesAnItemOrHasTooSmallABoxIsNotSound) {
  struct Node {
    std::size_t last_held;
    std::uint32_t first;
    std::uint32_t count;
    std::uint32_t after_subtree;
  };
  const auto is_sound = [](const std::vector<Node>& nodes) {
    return is_sound_flat_tree(std::span(nodes), 5, [](Node node, std::size_t item) { return item <= node.last_held; });
  };
  EXPECT_TRUE(is_sound({{4, 0, 0, 3}, {1, 0, 2, 2}, {4, 2, 3, 3}}));
  EXPECT_FALSE(is_sound({{3, 0, 0, 3}, {1, 0, 2, 2}, {4, 2, 3, 3}}));
  EXPECT_FALSE(is_sound({{4, 0, 0, 3}, {1, 0, 2, 2}, {4, 2, 2, 3}}));
  EXPECT_FALSE(is_sound({{4, 0, 0, 3}, {1, 0, 2, 1}, {4, 2, 3, 3}}));
}

TEST(Obstacles, SettingUpFourThousandIsNearlyLinear) {
  const ObstacleMap thousand(city(32));
  const ObstacleMap four_thousand(city(64));
  EXPECT_LT(four_thousand.setup_work(), 4.7 * static_cast<double>(thousand.setup_work()));
  EXPECT_EQ(WaypointGraph(four_thousand).sight_tests(), 0);
}

TEST(Obstacles, QueriesAgreeWithTestingEveryEdge) {
  Dice dice(1);
  const ObstacleMap map(dice.obstacles(60, 50, 6));
  EXPECT_TRUE(map.validate());
  for (int i = 0; i < 2000; ++i) {
    const Float2 from = dice.point(60).xy();
    const Float2 to = from + dice.point(25).xy();
    float nearest = 7;
    std::optional<std::pair<float, std::uint32_t>> first;
    for (std::size_t obstacle = 0; obstacle < map.obstacle_count(); ++obstacle) {
      for (const ObstacleMap::Edge& edge : map.edges_of(obstacle)) {
        nearest = std::min(nearest, length(nearest_to_origin(edge.from - from, edge.to - from)));
        const auto share = meeting(from, to, edge.from, edge.to);
        if (share && (!first || *share < first->first)) first = {*share, edge.obstacle};
      }
    }
    ASSERT_EQ(map.distance_to_edge(from, 7), nearest);
    ASSERT_EQ(map.first_in_the_way(from, to), first ? std::optional(first->second) : std::nullopt);
  }
}

TEST(Obstacles, APointIsInASolidOrOutOfAnEnclosure) {
  Obstacle pen = box(-10, -10, 10, 10);
  pen.is_enclosure = true;
  const ObstacleMap map(std::vector{box(0, 0, 4, 4), Obstacle{{{6, -5}, {6, 5}}}, pen});
  EXPECT_EQ(map.obstacle_at({2, 2}), 0);
  EXPECT_EQ(map.obstacle_at({-2, 0}), std::nullopt);
  EXPECT_EQ(map.obstacle_at({-12, 2}), 2);
  EXPECT_EQ(map.obstacle_at({0, 50}), 2);
  const Obstacle second_pen{box(20, 20, 30, 30).points, true};
  EXPECT_EQ(ObstacleMap(std::vector{pen, second_pen}).obstacle_at({25, 25}), std::nullopt);
}

TEST(Waypoints, ARouteGoesRoundTheNearerSideAndShortensAsItIsWalked) {
  const ObstacleMap map(std::vector{box(-5, -20, 5, 4)});
  WaypointGraph graph(map);
  Route route{{20, 0}};
  ASSERT_TRUE(graph.plan({-20, 0}, 1, route));
  EXPECT_EQ(route.waypoints, (std::vector<Float2>{{6.05F, 5.05F}, {-6.05F, 5.05F}}));
  ASSERT_TRUE(graph.follow({-7, 6}, 1, route));
  EXPECT_EQ(route.waypoints.size(), 1);
  ASSERT_TRUE(graph.follow({-7, -19}, 1, route));
  EXPECT_LT(route.waypoints.back().y, -20);
}

TEST(Waypoints, AGoalThatIsTooCloseToAWallGetsARouteUnlessTightEndsAreRefused) {
  const ObstacleMap map(std::vector{box(0, 0, 4, 4)});
  Route route{{4.2F, 2}};
  EXPECT_TRUE(WaypointGraph(map).plan({-4, 2}, 0.3F, route));
  EXPECT_TRUE(route.has_tight_end);
  EXPECT_FALSE(WaypointGraph(map, TightEnds::refused).plan({-4, 2}, 0.3F, route));
}

TEST(Waypoints, OnlyAnAgentThatFitsTakesTheDoor) {
  Obstacle room = box(-20, -20, 20, 20);
  room.is_enclosure = true;
  const ObstacleMap map(std::vector{room, Obstacle{{{0, -20}, {0, 8}}}, Obstacle{{{0, 11}, {0, 20}}}});
  WaypointGraph graph(map);
  Route route{{10, -10}};
  EXPECT_TRUE(graph.plan({-10, -10}, 1.2F, route));
  EXPECT_NEAR(length_of({-10, -10}, route), 45, 2);
  EXPECT_FALSE(graph.plan({-10, -10}, 1.51F, route));
  EXPECT_TRUE(route.waypoints.empty());
}

TEST(Waypoints, ARouteLeavesADeadEndAndPassesBlocksThatTouch) {
  const ObstacleMap map(std::vector{box(0, -10, 2, 0), box(0, 0, 2, 10), box(-15, 10, 2, 12), box(-15, -12, 2, -10)});
  WaypointGraph graph(map);
  Route route{{10, 0}};
  ASSERT_TRUE(graph.plan({-3, 0}, 1, route));
  EXPECT_LT(route.waypoints.back().x, -15);
}

TEST(Waypoints, ACityOfFourThousandBlocksIsCrossedWithLittleSearch) {
  const ObstacleMap map(city(64));
  WaypointGraph graph(map);
  Route route{{1236, 816}};
  ASSERT_TRUE(graph.plan({-4, -4}, 1.5F, route));
  EXPECT_LT(length_of({-4, -4}, route), 1.2 * length(route.goal));
  EXPECT_LT(graph.sight_tests(), 100'000);
}

TEST(Waypoints, NoLegOfARouteCrossesAnEdge) {
  std::size_t turns = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Dice dice(seed);
    const ObstacleMap map(dice.obstacles(25, 40, 8));
    WaypointGraph graph(map);
    Route route{dice.free_point(map, 50, 0.5F).xy()};
    Float2 from = dice.free_point(map, 50, 0.5F).xy();
    ASSERT_TRUE(graph.plan(from, 0.5F, route)) << seed;
    turns += route.waypoints.size();
    for (; !route.waypoints.empty(); route.waypoints.pop_back())
      EXPECT_FALSE(map.first_in_the_way(std::exchange(from, route.waypoints.back()), route.waypoints.back(), 0.45F));
    EXPECT_FALSE(map.first_in_the_way(from, route.goal, 0.45F));
  }
  EXPECT_GT(turns, 100);
}

}  // namespace
}  // namespace lodbench::lod
