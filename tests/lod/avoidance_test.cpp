// How agents behave, with the faults that users of such libraries report.
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "lodbench/crowd.hpp"
#include "tests/helpers/dice.hpp"

namespace lodbench::lod {
namespace {

constexpr std::array flat_methods{Avoidance::orca, Avoidance::hrvo, Avoidance::rvo, Avoidance::vo};
constexpr std::array all_methods{Avoidance::orca, Avoidance::orca_3d, Avoidance::hrvo, Avoidance::rvo, Avoidance::vo};

AgentId walker(Crowd& crowd, Float3 from, Float3 to, const AgentSettings& settings = {}) {
  const AgentId agent = crowd.add({from}, settings).value();
  crowd.set_goal(agent, to, settings.radius);
  return agent;
}

AgentId drifter(Crowd& crowd, Float3 from, Float3 velocity, const AgentSettings& settings = {}) {
  const AgentId agent = crowd.add({from, velocity}, settings).value();
  crowd.set_preferred_velocity(agent, velocity);
  return agent;
}

float gap(const Crowd& crowd, AgentId a, AgentId b) {
  return length(crowd.state(a).position - crowd.state(b).position);
}

std::size_t arrivals_in(Crowd& crowd, int steps) {
  std::size_t arrivals = 0;
  for (int step = 0; step < steps; ++step) {
    crowd.step(0.25F);
    arrivals += crowd.arrivals().size();
  }
  EXPECT_TRUE(crowd.validate());
  return arrivals;
}

TEST(Avoidance, AnAgentThatIsWedgedAtAWallGoesRoundOnlyIfTheCrowdBreaksDeadlocks) {
  const ObstacleMap wall(std::vector{box(-10, -1, 10, 0)});
  for (const bool breaks_deadlocks : {true, false}) {
    Crowd crowd({.obstacles = &wall, .breaks_deadlocks = breaks_deadlocks});
    walker(crowd, {-5, 0.31F}, {5, 0.31F}, {.radius = 0.3F, .horizon_s = 1.5F, .obstacle_horizon_s = 1});
    crowd.add({{0, 0.7F}}, {.radius = 0.3F, .max_speed = 0});
    EXPECT_EQ(arrivals_in(crowd, 480), breaks_deadlocks ? 1 : 0);
  }
}

TEST(Avoidance, ALoneAgentWalksToItsGoalArrivesOnceAndStays) {
  Crowd crowd;
  const AgentId agent = walker(crowd, {0, 0}, {6, 8});
  EXPECT_EQ(arrivals_in(crowd, 33), 0);
  EXPECT_NEAR(length(crowd.state(agent).position), 8.25, 1e-4);
  EXPECT_EQ(arrivals_in(crowd, 200), 1);
  EXPECT_NEAR(length(crowd.state(agent).position - Float3{6, 8}), 0, 1e-4);
}

TEST(Avoidance, TwoAgentsAtRestMayEachCloseHalfTheGapWithinTheHorizon) {
  Crowd crowd;
  const AgentId agent = walker(crowd, {-5, 0}, {5, 0});
  walker(crowd, {5, 0}, {-5, 0});
  const StepWork work = crowd.step(0.25F);
  EXPECT_NEAR(crowd.state(agent).velocity.x, 7.0 / 2 / 10, 1e-6);
  EXPECT_EQ(crowd.state(agent).velocity.y, 0);
  EXPECT_EQ(work, (StepWork{2, 2, 0}));
}

TEST(Avoidance, ExactlySymmetricAgentsStillSwapPlaces) {
  for (const Avoidance method : all_methods) {
    for (const Float3 start : {Float3{5, 0, 0}, Float3{0, 0, 5}}) {
      if (start.z != 0 && method != Avoidance::orca_3d) continue;
      Crowd crowd({method});
      const AgentId a = walker(crowd, start, -1 * start);
      const AgentId b = walker(crowd, -1 * start, start);
      std::size_t arrivals = 0;
      for (int step = 0; step < 240; ++step) {
        arrivals += arrivals_in(crowd, 1);
        ASSERT_GT(gap(crowd, a, b), 2.9) << static_cast<int>(method);
      }
      EXPECT_EQ(arrivals, 2) << static_cast<int>(method);
    }
  }
}

TEST(Avoidance, AgentsOnARegularPolygonCrossItToo) {
  for (const auto& [count, method] : {std::pair(3, Avoidance::orca),
                                      {4, Avoidance::orca},
                                      {8, Avoidance::orca},
                                      {20, Avoidance::orca},
                                      {32, Avoidance::orca},
                                      {12, Avoidance::vo},
                                      {12, Avoidance::rvo},
                                      {12, Avoidance::hrvo}}) {
    Crowd crowd({method});
    for (int i = 0; i < count; ++i) {
      const float angle = 6.2831853F * static_cast<float>(i) / static_cast<float>(count);
      const Float3 start = 30 * Float3{std::cos(angle), std::sin(angle)};
      walker(crowd, start, -1 * start);
    }
    EXPECT_EQ(arrivals_in(crowd, 1200), count);
  }
}

TEST(Avoidance, AgentsOnOneSpotPart) {
  for (const Avoidance method : all_methods) {
    Crowd crowd({method});
    const AgentId a = drifter(crowd, {1, 1}, {});
    const AgentId b = drifter(crowd, {1, 1}, {});
    const AgentId c = drifter(crowd, {1, 1}, {});
    arrivals_in(crowd, 40);
    EXPECT_GT(std::min({gap(crowd, a, b), gap(crowd, b, c), gap(crowd, a, c)}), 2.97) << static_cast<int>(method);
  }
}

TEST(Avoidance, AFastHeadOnApproachIn3DGivesOppositeSidesteps) {
  Crowd crowd({Avoidance::orca_3d});
  const AgentId a = drifter(crowd, {0, 0, -3}, {0, 0, 2});
  const AgentId b = drifter(crowd, {0, 0, 3}, {0, 0, -2});
  crowd.step(0.25F);
  EXPECT_GT(length(crowd.state(a).velocity.xy()), 0.5);
  EXPECT_EQ(crowd.state(a).velocity, -1 * crowd.state(b).velocity);
}

TEST(Avoidance, AnAgentThatTouchesAWallAtItsEndOrLiesOnItGetsAway) {
  const ObstacleMap wall(std::vector<Obstacle>{{{{0, 0}, {10, 0}}}});
  for (const Avoidance method : flat_methods) {
    for (const Float3 start : {Float3{-1.5F, 0}, Float3{0, 1.5F}, Float3{0, 0}, Float3{5, 0}}) {
      Crowd crowd({method, &wall});
      const AgentId agent = drifter(crowd, start, {1, 0});
      crowd.step(0.25F);
      ASSERT_TRUE(is_finite(crowd.state(agent).velocity));
      EXPECT_NEAR(crowd.state(agent).velocity.x, start.x < 0 ? 0 : 1, 1e-5);
      crowd.set_preferred_velocity(agent, {-1, start.y > 0 ? 1.0F : -1.0F});
      arrivals_in(crowd, 40);
      EXPECT_GT(wall.distance_to_edge(crowd.state(agent).position.xy(), 10), 2);
    }
  }
}

TEST(Avoidance, EitherWindingIsASolidAndAnEnclosureIsAskedForByName) {
  for (const bool is_clockwise : {false, true}) {
    for (const bool is_enclosure : {false, true}) {
      Obstacle square = box(-10, -10, 10, 10);
      if (is_clockwise) std::ranges::reverse(square.points);
      square.is_enclosure = is_enclosure;
      const ObstacleMap map(std::vector{square});
      Crowd crowd({Avoidance::orca, &map});
      const AgentId agent = drifter(crowd, {is_enclosure ? 0.0F : -20.0F, 0}, {1, 0});
      arrivals_in(crowd, 90);
      EXPECT_NEAR(crowd.state(agent).position.x, is_enclosure ? 8 : -12, 0.5);
    }
  }
}

TEST(Avoidance, AStepLongerThanTheHorizonDoesNotTunnel) {
  const ObstacleMap wall(std::vector<Obstacle>{{{{5, -100}, {5, 100}}}});
  const AgentSettings hasty{.obstacle_horizon_s = 0.5F};
  Crowd stepping({Avoidance::orca, &wall});
  const AgentId stepper = drifter(stepping, {0, 0}, {2, 0}, hasty);
  stepping.step(8);
  EXPECT_NEAR(stepping.state(stepper).position.x, 3.5, 1e-4);

  Crowd skipping({Avoidance::orca, &wall});
  const AgentId skipper = drifter(skipping, {0, 0}, {2, 0}, hasty);
  skipping.wake(skipper, 8);
  for (int frame = 0; frame < 32; ++frame) skipping.step_woken(0.25F);
  EXPECT_NEAR(skipping.state(skipper).position.x, 3.5, 1e-4);
}

TEST(Avoidance, RoundingDoesNotWalkAnAgentIntoASlantedWallFarFromTheOrigin) {
  for (const float offset : {500.0F, 3000.0F, 20'000.0F}) {
    for (const float rise : {10.0F, 45.0F, 130.0F}) {
      const ObstacleMap wall(std::vector<Obstacle>{{{{offset - 300, offset - rise}, {offset + 300, offset + rise}}}});
      Crowd crowd({Avoidance::orca, &wall});
      const AgentId agent = drifter(crowd, {offset, offset + 1}, {0.7F, -1}, {.radius = 0.3F, .obstacle_horizon_s = 1});
      for (int step = 0; step < 20'000; ++step) crowd.step(1.0F / 120);
      EXPECT_NEAR(wall.distance_to_edge(crowd.state(agent).position.xy(), 1), 0.3, 0.005) << offset << " " << rise;
    }
  }
}

TEST(Avoidance, AnAgentThatWaitedLongInACorridorWalksOnWhenItCan) {
  const ObstacleMap walls(std::vector<Obstacle>{{{{0.31F, -50}, {0.31F, 50}}}, {{{-0.31F, -50}, {-0.31F, 50}}}});
  Crowd crowd({Avoidance::orca, &walls});
  walker(crowd, {0, 0}, {0, 20}, {.radius = 0.3F});
  drifter(crowd, {3, 0}, {});
  const AgentId blocker = drifter(crowd, {0, 0.61F}, {}, {.radius = 0.3F, .is_scripted = true});
  EXPECT_EQ(arrivals_in(crowd, 400), 0);
  crowd.remove(blocker);
  EXPECT_EQ(arrivals_in(crowd, 160), 1);
}

TEST(Avoidance, NoAgentEntersAnObstacle) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    std::vector<Obstacle> obstacles = dice.obstacles(12, 25, 9);
    obstacles.push_back(box(-30, -30, 30, 30));
    obstacles.back().is_enclosure = true;
    const ObstacleMap map(obstacles);
    ASSERT_TRUE(map.faults().empty());
    Crowd crowd({seed % 2 == 0 ? Avoidance::orca : flat_methods[seed / 2 % 4], &map});
    std::vector<std::pair<AgentId, float>> agents;
    for (int i = 0; i < 60; ++i) {
      const AgentSettings settings{.radius = dice.between(0.2F, 1.5F),
                                   .max_speed = dice.between(1, 6),
                                   .preferred_speed = 5,
                                   .obstacle_horizon_s = dice.between(0.05F, 3)};
      // Each makes straight for a corner.
      const std::vector<Float2>& corners = obstacles[dice.below(obstacles.size())].points;
      const Float3 goal = on_ground(corners[dice.below(corners.size())]);
      agents.emplace_back(walker(crowd, dice.free_point(map, 30, settings.radius), goal, settings), settings.radius);
    }
    for (int step = 0; step < 150; ++step) {
      crowd.step(dice.one_in(10) ? 2.0F : 0.25F);
      for (const auto& [agent, radius] : agents) {
        const Float2 position = crowd.state(agent).position.xy();
        ASSERT_GT(map.distance_to_edge(position, radius), radius - 2e-3F) << "seed " << seed << ", step " << step;
        ASSERT_FALSE(map.obstacle_at(position)) << "seed " << seed << ", step " << step;
      }
    }
  }
}

/// The speeds at which two agents flee an overlap that takes 1 m/s to clear in a step.
std::pair<float, float> corrections(const AgentSettings& left, const AgentSettings& right, bool wakes_right,
                                    Avoidance method) {
  Crowd crowd({method});
  const AgentId a = drifter(crowd, {0, 0}, {}, left);
  const AgentId b = drifter(crowd, {2.75F, 0}, {}, right);
  crowd.wake(a, 0.25F);
  if (wakes_right) crowd.wake(b, 0.25F);
  crowd.step_woken(0.25F);
  return {-crowd.state(a).velocity.x, crowd.state(b).velocity.x};
}

TEST(Avoidance, TheSharesOfAPairSumToOne) {
  for (const Avoidance method : {Avoidance::orca, Avoidance::orca_3d, Avoidance::hrvo, Avoidance::rvo}) {
    EXPECT_EQ(corrections({}, {}, true, method), std::pair(0.5F, 0.5F));
    EXPECT_EQ(corrections({.priority = 3}, {}, true, method), std::pair(0.25F, 0.75F));
    EXPECT_EQ(corrections({.priority = 3}, {.is_scripted = true}, true, method), std::pair(1.0F, 0.0F));
    EXPECT_EQ(corrections({}, {.layers = 2, .avoids = 2}, true, method), std::pair(1.0F, 0.0F));
    EXPECT_EQ(corrections({}, {.max_speed = 0}, true, method), std::pair(1.0F, 0.0F));
    EXPECT_EQ(corrections({}, {}, false, method), std::pair(1.0F, 0.0F));
    EXPECT_EQ(corrections({.avoids = 1}, {.layers = 2, .avoids = 2}, true, method), std::pair(0.0F, 0.0F));
  }
}

TEST(Avoidance, ASqueezedAgentSharesOutTheViolationAndSaysSo) {
  Crowd crowd;
  const AgentSettings scripted{.is_scripted = true};
  const AgentId middle = drifter(crowd, {0, 0}, {});
  drifter(crowd, {-2.75F, 0}, {}, scripted);
  drifter(crowd, {2.875F, 0}, {}, scripted);
  EXPECT_EQ(crowd.step(0.25F).infeasible, 1);
  EXPECT_NEAR(crowd.state(middle).velocity.x, (1 - 0.5) / 2, 1e-5);
}

TEST(Avoidance, HybridConesMirrorWithTheirInput) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Dice dice(seed);
    Crowd plain({Avoidance::hrvo});
    Crowd mirrored({Avoidance::hrvo});
    const auto mirror = [](Float3 vector) { return Float3{vector.x, -vector.y, 0}; };
    AgentId agent;
    for (int i = 0; i < 4; ++i) {
      const Float3 position = dice.point(8);
      const Float3 velocity = dice.point(1);
      agent = drifter(plain, position, velocity, {.radius = 0.8F});
      drifter(mirrored, mirror(position), mirror(velocity), {.radius = 0.8F});
    }
    plain.step(0.25F);
    mirrored.step(0.25F);
    EXPECT_LT(length(plain.state(agent).velocity - mirror(mirrored.state(agent).velocity)), 1e-4) << seed;
  }
}

TEST(Avoidance, IdsOutliveOtherAgentsAndAreNeverGivenAgain) {
  Crowd crowd;
  std::vector<AgentId> agents(100);
  for (std::size_t i = 0; i < agents.size(); ++i)
    agents[i] = drifter(crowd, {20 * static_cast<float>(i * 37 % 100), 0}, {});
  crowd.step(0.25F);
  for (std::size_t i = 0; i < agents.size(); i += 2) EXPECT_TRUE(crowd.remove(agents[i]));
  const AgentId newcomer = drifter(crowd, {0, 500}, {});
  crowd.step(0.25F);

  EXPECT_EQ(crowd.size(), 51);
  EXPECT_EQ(newcomer.index, agents[98].index);
  EXPECT_FALSE(crowd.contains(agents[98]) || crowd.remove(agents[98]) || crowd.wake(agents[0], 1) ||
               crowd.contains({}));
  for (std::size_t i = 1; i < agents.size(); i += 2) EXPECT_EQ(crowd.state(agents[i]).position.x, 20 * (i * 37 % 100));
  std::vector<AgentId> near;
  crowd.agents_near({0, 490}, -11, near);
  EXPECT_TRUE(near.empty());
  crowd.agents_near({0, 490}, 11, near);
  EXPECT_EQ(near, std::vector{newcomer});
}

TEST(Avoidance, ValuesOutOfRangeAreRefusedAndChangeNothing) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  Crowd crowd;
  EXPECT_EQ(crowd.step(1), StepWork{});
  EXPECT_FALSE(crowd.add({{nan, 0}}) || crowd.add({}, {.radius = 0}) || crowd.add({}, {.priority = nan}));
  const AgentId agent = drifter(crowd, {}, {1, 0});
  EXPECT_FALSE(crowd.set_goal(agent, {1e30F, 0}, 1) || crowd.set_preferred_velocity(agent, {0, nan}) ||
               crowd.set_state(agent, {{}, {nan, 0}}) || crowd.set_settings(agent, {.max_speed = -1}));
  crowd.step(1);
  EXPECT_EQ(crowd.state(agent).position, (Float3{1, 0}));
  EXPECT_EQ(crowd.size(), 1);
}

}  // namespace
}  // namespace lodbench::lod
