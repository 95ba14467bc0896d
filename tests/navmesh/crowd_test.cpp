#include <numeric>

#include "tests/helpers/allocations.hpp"
#include "tests/helpers/product.hpp"
#include "tests/navmesh/meshes.hpp"

namespace lodbench::navigation {
namespace {

constexpr float frame_s = 1.0F / 30;
constexpr lod::AgentSettings walker{.radius = 0.6F,
                                    .max_speed = 3.5F,
                                    .preferred_speed = 3.5F,
                                    .horizon_s = 2,
                                    .obstacle_horizon_s = 1,
                                    .neighbor_distance = 7.2F};

AgentId send(NavCrowd& crowd, Float3 start, Float3 goal, float arrival_distance = 0.5F) {
  const AgentId agent = crowd.add({start}, walker).value();
  crowd.set_goal(agent, goal, arrival_distance);
  return agent;
}

/// Those who arrive leave. Returns the times at which they did.
std::vector<float> walk_for(NavCrowd& crowd, float duration_s) {
  std::vector<float> times_s;
  for (int frame = 1; static_cast<float>(frame) * frame_s <= duration_s && crowd.crowd().size() > 0; ++frame) {
    crowd.step(frame_s);
    for (const AgentId agent : crowd.arrivals()) {
      times_s.push_back(static_cast<float>(frame) * frame_s);
      crowd.remove(agent);
    }
    EXPECT_TRUE(frame % 10 != 1 || crowd.validate()) << "in frame " << frame;
  }
  return times_s;
}

/// A block of agents, 1.5 m apart, that goes from the ground of the storeys to their top.
std::vector<AgentId> send_upstairs(NavCrowd& crowd, int count) {
  std::vector<AgentId> agents;
  for (int i = 0; i < count; ++i) {
    const int row = i / 36;
    const Float3 start{3 + 1.5F * static_cast<float>(i % 36), 11.5F + 1.5F * static_cast<float>(row), 0};
    agents.push_back(send(crowd, start, {start.x, 50 - start.y, 8}, 1));
  }
  return agents;
}

TEST(NavCrowds, ACrowdClimbsRampsAndStairsAndNeverLeavesTheMesh) {
  const NavMesh mesh = mesh_of(microbench::storeys());
  NavCrowd crowd(mesh);
  const std::vector<AgentId> agents = send_upstairs(crowd, 108);
  std::size_t arrived = 0;
  for (int second = 0; second < 120; ++second) {
    arrived += walk_for(crowd, 1).size();
    for (const AgentId agent : agents) {
      if (!crowd.crowd().contains(agent)) continue;
      ASSERT_TRUE(mesh.nearest(crowd.crowd().state(agent).position, 0.01F, 0.5F));
    }
  }
  EXPECT_EQ(arrived, agents.size());
}

TEST(NavCrowds, OpposedStreamsKeepRightRoundABendAndOneStreamKeepsItsInside) {
  Level level;
  add_floor(level, {0, 0, 0}, {60, 17, 0});
  add_box(level, {0, 8, 0}, {50, 9, 3});
  const NavMesh mesh = mesh_of(level);
  // How far from the end of the wall those pass who have it on their left.
  const auto mean_gap_m = [&](bool is_opposed) {
    NavCrowd crowd(mesh);
    std::vector<AgentId> outer;
    for (int i = 0; i < 60; ++i) {
      const int column = i / 3;
      const Float3 start{2 + 2 * static_cast<float>(column), 2 + 2 * static_cast<float>(i % 3), 0};
      outer.push_back(send(crowd, start, start + Float3{0, 9, 0}, 1));
      if (is_opposed) send(crowd, start + Float3{0, 9, 0}, start, 1);
    }
    std::vector<float> gaps_m;
    for (int turn = 0; turn < 1200; ++turn) {
      walk_for(crowd, 0.11F);
      for (const AgentId agent : outer) {
        if (crowd.crowd().contains(agent) && std::abs(crowd.place(agent).point.y - 8.5F) < 0.5F)
          gaps_m.push_back(crowd.place(agent).point.x - 50);
      }
    }
    EXPECT_EQ(crowd.crowd().size(), 0);
    return std::accumulate(gaps_m.begin(), gaps_m.end(), 0.0) / static_cast<double>(gaps_m.size());
  };
  EXPECT_LT(mean_gap_m(false), 3);
  EXPECT_GT(mean_gap_m(true), 4.5);
}

TEST(NavCrowds, AgentsSwerveForThoseOnTheirFloorAndNotForThoseAbove) {
  const NavMesh mesh = mesh_of(yard_under_a_deck());
  const auto widest_swerve_m = [&](float others_z) {
    NavCrowd crowd(mesh);
    const AgentId agent = send(crowd, {5, 10, 0}, {35, 10, 0});
    send(crowd, {35, 10.1F, others_z}, {5, 10.1F, others_z});
    float widest_m = 0;
    for (int frame = 0; frame < 400; ++frame) {
      crowd.step(frame_s);
      widest_m = std::max(widest_m, std::abs(crowd.place(agent).point.y - 10));
    }
    EXPECT_EQ(crowd.status(agent), AgentStatus::arrived);
    return widest_m;
  };
  EXPECT_GT(widest_swerve_m(0), 0.4);
  EXPECT_LT(widest_swerve_m(4), 0.001);
}

TEST(NavCrowds, ADoorThatClosesSendsAnAgentRound) {
  const NavMesh mesh = ring_of_rooms();
  NavCrowd crowd(mesh);
  send(crowd, {3, 7.5F, 0}, {22.5F, 7.5F, 0});
  walk_for(crowd, 1);
  ASSERT_TRUE(crowd.set_door_open(0, false));
  EXPECT_THAT(walk_for(crowd, 30), testing::ElementsAre(testing::FloatNear(11, 1.5F)));
  EXPECT_EQ(crowd.work().searches, 2);
  EXPECT_FALSE(crowd.set_door_open(2, false));
}

TEST(NavCrowds, AnAgentThatIsShutInWaitsAtTheDoorUntilAnyWayOpens) {
  const NavMesh mesh = ring_of_rooms();
  for (const std::uint32_t door : {0U, 1U}) {
    NavCrowd crowd(mesh);
    crowd.set_door_open(0, false);
    crowd.set_door_open(1, false);
    const AgentId agent = send(crowd, {3, 7.5F, 0}, {22.5F, 7.5F, 0});
    EXPECT_THAT(walk_for(crowd, 20), testing::IsEmpty());
    EXPECT_EQ(crowd.status(agent), AgentStatus::behind_closed_door);
    EXPECT_NEAR(crowd.place(agent).point.x, 14.3, 0.4);
    crowd.set_door_open(door, true);
    EXPECT_THAT(walk_for(crowd, 30), testing::SizeIs(1)) << door;
  }
}

TEST(NavCrowds, ADoorThatFlapsTrapsNobodyAndSearchesKeepTheirLimit) {
  const NavMesh mesh = ring_of_rooms();
  NavCrowd crowd(mesh, {.searches_per_step = 4});
  for (int i = 0; i < 48; ++i) {
    const int row = i / 8;
    const Float3 start{2 + 1.5F * static_cast<float>(i % 8), 3 + 1.5F * static_cast<float>(row), 0};
    send(crowd, start, start + Float3{15, 0, 0}, 1);
  }
  std::size_t arrived = 0;
  for (int turn = 0; turn < 40; ++turn) {
    crowd.set_door_open(0, turn % 2 == 0 || turn > 8);
    const std::uint64_t earlier = crowd.work().searches;
    arrived += walk_for(crowd, frame_s).size();
    EXPECT_LE(crowd.work().searches, earlier + 4);
    arrived += walk_for(crowd, 2).size();
  }
  EXPECT_EQ(arrived, 48);
}

TEST(NavCrowds, AStartOrAGoalThatCannotBeIsToldApart) {
  const NavMesh mesh = mesh_of(two_islands());
  NavCrowd crowd(mesh);
  EXPECT_FALSE(crowd.add({{12.5F, 5, 0}}, walker));
  const AgentId agent = crowd.add({{5, 5, 0}}, walker).value();
  EXPECT_EQ(crowd.set_goal(agent, Float3{5, 5, 30}, 1), AgentStatus::goal_off_mesh);
  EXPECT_EQ(crowd.set_goal(agent, Float3{20, 5, 0}, -1), std::nullopt);
  EXPECT_EQ(crowd.set_goal(agent, Float3{20, 5, 0}, 1), AgentStatus::goal_unreachable);
  walk_for(crowd, 1);
  EXPECT_EQ(crowd.place(agent).point.xy(), (Float2{5, 5}));

  ASSERT_TRUE(crowd.teleport(agent, {{17, 5, 0}}));
  Path path;
  crowd.path_of(agent, path);
  EXPECT_EQ(path.length_m(), 3);
  EXPECT_THAT(walk_for(crowd, 5), testing::SizeIs(1));
  EXPECT_EQ(crowd.set_goal(agent, Float3{20, 5, 0}, 1), std::nullopt);
}

TEST(NavCrowds, ValidateFindsAnAgentThatWasMovedBehindItsBack) {
  const NavMesh mesh = mesh_of(two_islands());
  NavCrowd crowd(mesh);
  const AgentId agent = send(crowd, {2, 5, 0}, {8, 5, 0});
  EXPECT_TRUE(crowd.validate());
  crowd.crowd().set_state(agent, {{20, 5, 0}});
  EXPECT_FALSE(crowd.validate());
}

TEST(NavCrowds, NeitherTheOrderOfJobsNorSimdChangesABitAndStepsDoNotAllocate) {
  const NavMesh mesh = mesh_of(microbench::storeys());
  const ParallelFor backwards = [](std::size_t count, const auto& job) {
    while (count > 0) job(--count);
  };
  NavCrowd first(mesh);
  NavCrowd second(mesh, {.uses_simd = false});
  const std::vector<AgentId> agents = send_upstairs(first, 600);
  send_upstairs(second, 600);
  for (int frame = 0; frame < 60; ++frame) ASSERT_EQ(first.step(frame_s), second.step(frame_s, backwards));
  for (const AgentId agent : agents) ASSERT_EQ(first.place(agent), second.place(agent));

  const std::size_t earlier = allocations();
  for (int frame = 0; frame < 30; ++frame) first.step(frame_s);
  EXPECT_EQ(allocations(), earlier);
}

TEST(NavReference, PathsAreNoLongerThanDetoursAndTheCrowdArrivesAsSoon) {
  SKIP_WITHOUT_REFERENCE();
  const Value answers = runner::json(runner::text_of(runner::reference_path("levels/answers.json")));
  const auto point = [](const Value& list) {
    const std::vector<double> parts = runner::numbers(list);
    return from_y_up({static_cast<float>(parts[0]), static_cast<float>(parts[1]), static_cast<float>(parts[2])});
  };
  for (const auto& [name, detours_mean_s] : {std::pair("nav_test.obj", 9.45), std::pair("undulating.obj", 17.05)}) {
    const NavMesh mesh = mesh_of(read_obj(runner::text_of(runner::reference_path("levels") / name)).level);
    NavCrowd crowd(mesh);
    Path path;
    double ratios = 0;
    for (const Value& route : answers[name]["routes"].list()) {
      crowd.path_of(send(crowd, point(route["position"]), point(route["goal"]), 1), path);
      EXPECT_LT(path.length_m(), 1.05 * route["length_m"].number()) << name;
      ratios += path.length_m() / route["length_m"].number();
    }
    EXPECT_NEAR(ratios / 60, 0.98, 0.02) << name;
    const std::vector<float> times_s = walk_for(crowd, 300);
    EXPECT_EQ(times_s.size(), 60) << name;
    EXPECT_LT(std::accumulate(times_s.begin(), times_s.end(), 0.0) / 60, 1.1 * detours_mean_s) << name;
    for (const Value& pair : answers[name]["unreachable"].list())
      EXPECT_EQ(crowd.status(send(crowd, point(pair["position"]), point(pair["goal"]))), AgentStatus::goal_unreachable);
  }
}

}  // namespace
}  // namespace lodbench::navigation
