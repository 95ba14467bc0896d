// What an engine asks of a Crowd: floors, inertia, saved states and a debug view.
#include <gtest/gtest.h>

#include <algorithm>

#include "core/support/hash.hpp"
#include "lodbench/crowd.hpp"
#include "tests/helpers/dice.hpp"

namespace lodbench::lod {
namespace {

constexpr AgentSettings engine_person{
    .radius = 0.3F, .max_speed = 2, .preferred_speed = 1.5F, .horizon_s = 2, .obstacle_horizon_s = 1};

AgentId send_person(Crowd& crowd, Float3 from, Float3 to, const AgentSettings& settings = engine_person) {
  const AgentId agent = crowd.add({from}, settings).value();
  crowd.set_goal(agent, to, 0.3F);
  return agent;
}

std::size_t arrivals_within(Crowd& crowd, int steps) {
  std::size_t arrivals = 0;
  for (int step = 0; step < steps; ++step) {
    crowd.step(0.1F);
    arrivals += crowd.arrivals().size();
  }
  return arrivals;
}

TEST(Floors, ZIsKeptOnlyIfAskedForAndNeverSteersAnAgent) {
  for (const Avoidance method : {Avoidance::orca, Avoidance::hrvo}) {
    Crowd flat({.avoidance = method});
    Crowd kept({.avoidance = method, .keeps_z = true});
    AgentId agent;
    for (Crowd* crowd : {&flat, &kept}) {
      send_person(*crowd, {4, 0.1F, -3}, {-4, 0, 9});
      agent = send_person(*crowd, {-4, 0, 7}, {4, 0, 1});
      EXPECT_EQ(arrivals_within(*crowd, 80), 2);
    }
    EXPECT_EQ(kept.state(agent).position.xy(), flat.state(agent).position.xy());
    EXPECT_EQ(kept.state(agent).position.z, 7);
    EXPECT_TRUE(flat.set_z(agent, 2) && kept.set_z(agent, 2));
    EXPECT_EQ(flat.state(agent).position.z, 0);
    EXPECT_EQ(kept.state(agent).position.z, 2);
    EXPECT_FALSE(kept.set_z(agent, std::nanf("")));
  }
}

TEST(Floors, AgentsAndGoalsOnAnotherFloorDoNotCount) {
  Crowd crowd({.keeps_z = true, .floor_gap = 2});
  const AgentId above = send_person(crowd, {0, 0, 2.1F}, {0, 0, 0});
  send_person(crowd, {1, 0, 0}, {9, 0, 0});
  EXPECT_EQ(crowd.step(0.1F).neighbors, 0);
  EXPECT_TRUE(crowd.arrivals().empty());
  std::vector<AgentId> near;
  crowd.agents_near({0, 0, 4}, 1.5F, near);
  EXPECT_EQ(near, std::vector{above});

  crowd.set_z(above, 1.9F);
  EXPECT_EQ(crowd.step(0.1F).neighbors, 2);
  EXPECT_EQ(crowd.arrivals().size(), 1);
}

TEST(Floors, AWallHoldsOnlyItsOwnFloorAndSideAndOnlyUntilItIsTakenAway) {
  const ObstacleMap map(
      std::vector<Obstacle>{{.points = {{0, 9}, {0, -9}}, .is_one_sided = true, .low_z = -1, .high_z = 1}});
  Crowd crowd({.obstacles = &map, .keeps_z = true, .floor_gap = 1, .obstacle_margin = 0.2F});
  const AgentId held = send_person(crowd, {-2, 0, 0}, {2, 0, 0});
  send_person(crowd, {-2, 0, 3}, {2, 0, 3});
  send_person(crowd, {2, 5, 0}, {-2, 5, 0});
  EXPECT_EQ(arrivals_within(crowd, 150), 2);
  EXPECT_NEAR(crowd.state(held).position.x, -0.1, 1e-3);
  crowd.set_obstacles(nullptr);
  EXPECT_EQ(arrivals_within(crowd, 80), 1);
}

TEST(Inertia, NoStepChangesAVelocityByMoreThanTheLimit) {
  for (const Avoidance method : {Avoidance::orca, Avoidance::orca_3d, Avoidance::hrvo}) {
    Dice dice(1);
    Crowd crowd({.avoidance = method});
    AgentSettings settings = engine_person;
    settings.max_acceleration = 2;
    std::vector<AgentId> agents(40);
    for (AgentId& agent : agents) agent = send_person(crowd, dice.point(8, true), dice.point(8, true), settings);
    std::vector<Float3> before(agents.size());
    float most = 0;
    std::size_t arrivals = 0;
    for (int step = 0; step < 400; ++step) {
      arrivals += arrivals_within(crowd, 1);
      for (std::size_t i = 0; i < agents.size(); ++i) {
        most = std::max(most, length(crowd.state(agents[i]).velocity - before[i]));
        before[i] = crowd.state(agents[i]).velocity;
      }
    }
    EXPECT_NEAR(most, 0.2, 1e-5);
    EXPECT_GE(arrivals, 38);
  }
  EXPECT_FALSE(Crowd().add({}, {.max_acceleration = 0}));
}

TEST(Inertia, AWallStopsAnAgentThatCannotBrake) {
  const ObstacleMap map(std::vector<Obstacle>{{{{0, 9}, {0, -9}}}});
  Crowd crowd({.obstacles = &map});
  AgentSettings settings = engine_person;
  settings.max_acceleration = 0.1F;
  const AgentId agent = crowd.add({{-2, 0}, {2, 0}}, settings).value();
  arrivals_within(crowd, 5);
  EXPECT_NEAR(crowd.state(agent).velocity.x, 1.95, 1e-4);
  arrivals_within(crowd, 30);
  EXPECT_NEAR(crowd.state(agent).position.x, -0.3, 1e-3);
}

/// Steps, with agents coming and going, and hashes all that a caller can see.
std::uint64_t play_on(Crowd& crowd, std::vector<AgentId> agents, std::vector<AgentId>* at_the_end = nullptr) {
  Dice dice(agents.size());
  Hash hash;
  for (int step = 0; step < 60; ++step) {
    for (const AgentId agent : crowd.arrivals()) hash.add(agent.index, agent.generation);
    hash.add((step % 2 == 0 ? crowd.step_woken(0.1F) : crowd.step(0.1F)).neighbors);
    EXPECT_TRUE(crowd.validate());
    for (int i = 0; i < 3; ++i) agents.push_back(send_person(crowd, dice.point(6), dice.point(6)));
    crowd.remove(agents[dice.below(agents.size())]);
    for (const AgentId agent : agents) {
      if (!crowd.contains(agent)) continue;
      if (dice.one_in(2)) crowd.wake(agent, 0.3F);
      hash.add(agent.index, crowd.state(agent).position.x, crowd.state(agent).velocity.y, crowd.locality(agent));
    }
  }
  if (at_the_end != nullptr) *at_the_end = agents;
  return hash.value();
}

TEST(SavedCrowd, GoesOnWithTheSameBitsInTheSameCrowdOrAnother) {
  Crowd crowd;
  std::vector<AgentId> agents;
  play_on(crowd, {}, &agents);
  std::vector<std::byte> saved;
  crowd.save(saved);
  const std::uint64_t expected = play_on(crowd, agents);
  EXPECT_NE(play_on(crowd, agents), expected);

  Crowd other({.uses_simd = false});
  for (Crowd* restored : {&crowd, &other}) {
    ASSERT_TRUE(restored->restore(saved));
    EXPECT_EQ(play_on(*restored, agents), expected);
  }
  Crowd().save(saved);
  ASSERT_TRUE(crowd.restore(saved));
  EXPECT_EQ(crowd.step(0.1F).decisions, 0);
}

TEST(SavedCrowd, BytesThatAreDamagedOrFromAnotherKindOfCrowdAreRefused) {
  Crowd crowd;
  send_person(crowd, {0, 0}, {1, 1});
  std::vector<std::byte> saved;
  crowd.save(saved);
  send_person(crowd, {3, 0}, {1, 1});
  for (std::size_t i = 0; i < saved.size(); ++i) {
    std::vector<std::byte> damaged = saved;
    damaged[i] ^= std::byte{4};
    ASSERT_FALSE(crowd.restore(damaged) || crowd.restore(std::span(saved).first(i))) << i;
  }
  EXPECT_EQ(crowd.size(), 2);
  EXPECT_FALSE(Crowd({.avoidance = Avoidance::hrvo}).restore(saved));
  EXPECT_FALSE(Crowd({.keeps_z = true}).restore(saved));
}

TEST(DebugLines, ShowWhatTheNextStepObeys) {
  using enum DebugLine::Kind;
  const ObstacleMap map(std::vector<Obstacle>{{{{-9, 1}, {9, 1}}}});
  Crowd crowd({.obstacles = &map});
  const AgentId agent = send_person(crowd, {0, 0}, {5, 3});
  send_person(crowd, {2, 0}, {-5, 0});
  std::vector<DebugLine> lines;
  ASSERT_TRUE(crowd.debug_lines(agent, 0.1F, lines));
  for (const auto& [kind, count] : {std::pair{body, 12}, {aim, 1}, {neighbor, 1}, {obstacle, 1}, {constraint, 2}})
    EXPECT_EQ(std::ranges::count(lines, kind, &DebugLine::kind), count);

  crowd.step(0.1F);
  std::erase_if(lines, [](const DebugLine& line) { return line.kind != constraint; });
  for (const DebugLine& line : lines) {
    const Float2 along = (line.to - line.from).xy();
    EXPECT_NEAR(cross(along, crowd.state(agent).velocity.xy() - line.from.xy()), 0, 1e-4);
    EXPECT_GT(cross(along, Float2{} - line.from.xy()), 0);
  }
  EXPECT_FALSE(crowd.debug_lines({}, 0.1F, lines));
}

}  // namespace
}  // namespace lodbench::lod
