// The tuned kernels against their plain twins, and those against brute force.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>

#include "core/src/avoidance/linear_program.hpp"
#include "core/src/avoidance/neighbors.hpp"
#include "core/support/hash.hpp"
#include "lodbench/crowd.hpp"
#include "runners/platform/parallel.hpp"
#include "tests/helpers/allocations.hpp"
#include "tests/helpers/dice.hpp"

namespace lodbench::lod {
namespace {

AgentSettings odd_settings(Dice& dice) {
  constexpr std::array<std::uint16_t, 8> neighbor_limits{0, 1, 5, 10, 10, 16, 30, 40};
  return {.radius = dice.between(0.3F, 1.5F),
          .max_speed = dice.one_in(30) ? 0 : dice.between(0.5F, 4),
          .horizon_s = dice.between(0.1F, 10),
          .obstacle_horizon_s = dice.between(0.1F, 10),
          .neighbor_distance = dice.one_in(50) ? 1e6F : dice.between(0, 20),
          .max_neighbors = neighbor_limits[dice.below(neighbor_limits.size())],
          .priority = dice.between(0.5F, 4),
          .is_scripted = dice.one_in(20),
          .layers = static_cast<std::uint16_t>(1U << 5 * dice.below(4)),
          .avoids = static_cast<std::uint16_t>(dice.one_in(3) ? dice.below(65536) : 0xffff),
          .max_acceleration = dice.one_in(4) ? dice.between(0.1F, 4) : AgentSettings().max_acceleration};
}

ObstacleMap odd_obstacles(Dice& dice, std::size_t polygons) {
  std::vector<Obstacle> obstacles = dice.obstacles(polygons, 50, 5);
  obstacles.push_back({.is_enclosure = true});
  for (int i = 0; i < 90; ++i) {
    const float angle = 0.0698F * static_cast<float>(i);
    obstacles.back().points.push_back(12 * Float2{std::cos(angle), std::sin(angle)});
  }
  obstacles.push_back({{{-30, 20}, {30, 20}}});
  obstacles.push_back({.points = {{-30, -20}, {30, -25}}, .is_one_sided = true, .low_z = -10, .high_z = 20});
  return ObstacleMap(obstacles);
}

void add_states(const Crowd& crowd, std::span<const AgentId> agents, Hash& hash) {
  for (const AgentId agent : agents) {
    const auto [position, velocity] = crowd.contains(agent) ? crowd.state(agent) : AgentState{};
    EXPECT_TRUE(is_finite(position));
    hash.add(position.x, position.y, position.z, velocity.x, velocity.y, velocity.z);
  }
}

/// A crowd with everything that sends a lane down a rare path: ties, twins, teleports, removals, and too many of
/// everything. Returns the hash of all its states and work counts.
std::uint64_t history(std::uint64_t seed, Avoidance method, bool uses_simd, const ParallelFor& parallel_for) {
  Dice dice(seed);
  const ObstacleMap map = odd_obstacles(dice, seed % 2 * 60);
  const bool has_floors = seed >= 5 && seed % 2 == 1;
  Crowd crowd({method, seed % 4 != 0 ? &map : nullptr, uses_simd, has_floors, 8, has_floors ? 0.5F : 0});
  std::vector<AgentId> agents;
  const auto add = [&] {
    const Float3 anywhere = dice.point(50, true);
    const Float3 on_lattice{4 * std::round(anywhere.x / 4), 4 * std::round(anywhere.y / 4), 0};
    agents.push_back(
        crowd.add({dice.one_in(2) ? on_lattice : anywhere}, seed % 3 == 0 ? AgentSettings{} : odd_settings(dice))
            .value());
    if (dice.one_in(2)) crowd.set_goal(agents.back(), dice.point(50, true), 10);
    if (dice.one_in(3)) crowd.set_preferred_velocity(agents.back(), dice.point(3, true));
  };
  for (std::uint64_t i = 0; i < (seed == 1 ? 1300 : 300 + seed); ++i) add();

  Hash hash;
  for (int step = 0; step < 24; ++step) {
    if (step % 3 == 2) {
      add();
      crowd.remove(agents[dice.below(agents.size())]);
      crowd.set_state(agents[dice.below(agents.size())], {dice.point(80, true)});
    }
    for (const AgentId agent : agents) {
      if (step >= 16 && dice.one_in(2)) crowd.wake(agent, dice.between(0, 2));
    }
    const StepWork work = step < 16 ? crowd.step(0.25F, parallel_for) : crowd.step_woken(0.25F, parallel_for);
    hash.add(work.decisions, work.neighbors, work.infeasible, crowd.arrivals().size());
    add_states(crowd, agents, hash);
  }
  return hash.value();
}

TEST(Kernels, EverySimdTargetAndThreadCountGivesTheBitsOfThePlainCode) {
  constexpr std::array others{Avoidance::orca_3d, Avoidance::hrvo, Avoidance::rvo, Avoidance::vo};
  // Each method gets a seed with agents that are all alike, and seeds with every kind of agent.
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Avoidance method = seed < 8 ? Avoidance::orca : others.at((seed - 8) / 3);
    const std::uint64_t expected = history(seed, method, false, one_by_one);
    EXPECT_EQ(history(seed, method, true, runner::parallel_for_on(3)), expected) << seed;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_EQ(history(seed, method, true, one_by_one), expected) << hwy::TargetName(target) << ", seed " << seed;
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(Kernels, TheTreeFindsTheNeighborsOfBruteForceInAnyOrderOfAgents) {
  Dice dice(1);
  Agents agents{.count = 700};
  agents.each_array([](auto& array) { array.resize(704); });
  for (Slot slot = 0; slot < agents.count; ++slot) {
    const Float3 position = dice.point(20, true);
    agents.motions[slot].position = {std::round(position.x), std::round(position.y)};
    agents.heights[slot].z = std::round(position.z / 10);
    agents.traits[slot].layers = 0x10001;
    agents.limits[slot] = {.neighbor_distance = static_cast<float>(dice.below(9)), .max_neighbors = dice.below(20)};
    agents.indices[slot] = agents.count - slot;
  }
  PacketTree tree;
  tree.resize(agents.count);
  tree.fit_packets(agents, 0, agents.packets(), true);
  tree.fit_branches();

  std::vector<Neighbor> found;
  for (Slot slot = 0; slot < agents.count; ++slot) {
    const Limits& limits = agents.limits[slot];
    std::vector<std::pair<float, std::uint32_t>> expected;
    for (Slot other = 0; other < agents.count; ++other) {
      const Float3 offset = agents.position(other) - agents.position(slot);
      if (other != slot && length(offset) < limits.neighbor_distance)
        expected.emplace_back(dot(offset, offset), agents.indices[other]);
    }
    std::ranges::sort(expected);
    expected.resize(std::min<std::size_t>(expected.size(), limits.max_neighbors));
    find_neighbors(agents, tree, slot, dice.between(0, 5), found);
    ASSERT_EQ(found.size(), expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) ASSERT_EQ(agents.indices[found[i].slot], expected[i].second);
  }
}

template <typename Vector, typename Draw>
void expect_no_sample_beats_the_program(Dice& dice, const Draw& draw) {
  std::vector<Constraint<Vector>> constraints(1 + dice.below(10));
  for (Constraint<Vector>& constraint : constraints) {
    const Vector normal = draw(1);
    constraint = {(1 / length(normal)) * normal, dice.between(-1.5F, 0.8F)};
  }
  const auto worst = [&](Vector velocity) {
    float found = 0;
    for (const Constraint<Vector>& constraint : constraints) found = std::max(found, constraint.violation(velocity));
    return found;
  };
  const Vector preferred = draw(3);
  std::vector<Constraint<Vector>> scratch;
  const Choice<Vector> choice = choose_velocity<Vector>(constraints, 0, preferred, 2, scratch);
  ASSERT_LE(length(choice.velocity), 2.0001F);
  ASSERT_EQ(choice.is_feasible, worst(choice.velocity) < 1e-5F);
  for (int i = 0; i < 1000; ++i) {
    const Vector sample = limited(i % 2 == 0 ? draw(2) : choice.velocity + draw(0.05F), 2.0F);
    ASSERT_GE(worst(sample), worst(choice.velocity) - 1e-4F);
    ASSERT_TRUE(worst(sample) > 0 || length(sample - preferred) >= length(choice.velocity - preferred) - 1e-4F);
  }
}

TEST(Kernels, NoSampledVelocityBeatsTheLinearProgram) {
  Dice dice(2);
  for (int i = 0; i < 300; ++i) {
    expect_no_sample_beats_the_program<Float2>(dice, [&](float extent) { return dice.point(extent).xy(); });
    expect_no_sample_beats_the_program<Float3>(dice, [&](float extent) { return dice.point(extent, true); });
  }
}

TEST(Kernels, AStepInTheSteadyStateAllocatesNothing) {
  Dice dice(3);
  Obstacle pen = box(-60, -60, 60, 60);
  pen.is_enclosure = true;
  const ObstacleMap map(std::vector{pen});
  const std::size_t at_start = allocations();
  Crowd crowd({Avoidance::orca, &map});
  for (int i = 0; i < 600; ++i) crowd.set_preferred_velocity(crowd.add({dice.point(55)}).value(), dice.point(1));
  for (int step = 0; step < 600; ++step) crowd.step(0.25F);
  const std::size_t warm = allocations();
  for (int step = 0; step < 200; ++step) crowd.step(0.25F);
  EXPECT_GT(warm, at_start);
  EXPECT_EQ(allocations(), warm);
}

}  // namespace
}  // namespace lodbench::lod
