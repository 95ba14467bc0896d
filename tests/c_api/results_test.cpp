// Each part of the API gives what the C++ behind it gives.
#include <numeric>
#include <thread>

#include "lodbench/crowd.hpp"
#include "lodbench/interest.hpp"
#include "tests/c_api/calls.hpp"
#include "tests/helpers/allocations.hpp"
#include "tests/helpers/dice.hpp"

namespace lodbench::c_api {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

lod::Float3 plain(lod_vec3 vector) {
  return {vector.x, vector.y, vector.z};
}

void on_two_threads(void* calls, std::uint32_t count, void (*job)(void*, std::uint32_t), void* jobs) {
  ++*static_cast<int*>(calls);
  const auto run_every_other = [&](std::uint32_t first) {
    for (std::uint32_t i = first; i < count; i += 2) job(jobs, i);
  };
  const std::jthread helper(run_every_other, 1);
  run_every_other(0);
}

TEST_F(CApi, ACrowdOnTwoThreadsGivesTheBitsOfTheCppOneAndComesBackFromASave) {
  constexpr std::uint32_t count = 600;
  const std::array<lod::Obstacle, 1> obstacles{{{{{5, -5}, {5, 5}}}}};
  const lod::ObstacleMap map(obstacles);
  lod::Crowd twin({.obstacles = &map});
  const lod_handle walls = wall();
  const lod_handle crowd = make(lod_crowd_create, nullptr, walls);
  ASSERT_OK(lod_destroy(walls));
  int parallel_calls = 0;
  ASSERT_OK(lod_crowd_set_parallel_for(crowd, on_two_threads, &parallel_calls));

  // Each field differs from its default, and from the others.
  const lod_agent_settings settings{0.3F, 2.5F, 1.4F, 3, 1.5F, 4, 7, 2, 0, 6, 2, 9, 0.4F};
  Dice dice(1);
  std::vector<lod_vec3> positions;
  std::vector<lod_vec3> goals;
  std::vector<lod::AgentId> twins;
  for (std::uint32_t i = 0; i < count; ++i) {
    const lod::Float3 start = dice.point(20);
    positions.push_back({start.x, start.y, 0});
    goals.push_back({-start.x, -start.y, 0});
    twins.push_back(twin.add({start}, {0.3F, 2.5F, 1.4F, 3, 1.5F, 4, 7, 2, false, 6, 2, 9, 0.4F}).value());
    twin.set_goal(twins.back(), -1 * start, 1);
  }
  std::vector<lod_agent> agents(count);
  ASSERT_OK(lod_crowd_add(crowd, positions.data(), nullptr, count, &settings, agents.data()));
  ASSERT_OK(lod_crowd_set_goals(crowd, agents.data(), goals.data(), count, 1));
  const std::vector<std::uint8_t> saved = list_of<std::uint8_t>(lod_crowd_save, crowd);
  ASSERT_OK(lod_crowd_step(crowd, 1, nullptr));
  EXPECT_REFUSED(lod_crowd_restore(crowd, saved.data(), saved.size() - 1), LOD_BAD_DATA, "damaged");
  ASSERT_OK(lod_crowd_restore(crowd, saved.data(), saved.size()));

  for (int frame = 0; frame < 30; ++frame) {
    lod_step_work work;
    ASSERT_OK(lod_crowd_step(crowd, 0.1F, &work));
    ASSERT_EQ(twin.step(0.1F), (lod::StepWork{work.decisions, work.neighbors, work.infeasible}));
    ASSERT_EQ(list_of<lod_agent>(lod_crowd_arrivals, crowd).size(), twin.arrivals().size());
  }
  std::vector<lod_vec3> velocities(count);
  ASSERT_OK(lod_crowd_read(crowd, agents.data(), count, positions.data(), velocities.data()));
  for (std::uint32_t i = 0; i < count; ++i) {
    ASSERT_EQ(plain(positions[i]), twin.state(twins[i]).position);
    ASSERT_EQ(plain(velocities[i]), twin.state(twins[i]).velocity);
  }
  EXPECT_GT(parallel_calls, 60);

  ASSERT_OK(lod_crowd_set_parallel_for(crowd, nullptr, nullptr));
  const std::size_t earlier = allocations();
  ASSERT_OK(lod_crowd_step(crowd, 0.1F, nullptr));
  ASSERT_OK(lod_crowd_read(crowd, agents.data(), count, positions.data(), nullptr));
  EXPECT_EQ(allocations(), earlier);
}

TEST_F(CApi, OnlyWokenAgentsChooseAndHeightsAreKept) {
  lod_crowd_options options;
  ASSERT_OK(lod_crowd_options_default(&options));
  options.keeps_z = 1;
  const lod_handle crowd = make(lod_crowd_create, &options, 0);
  std::array<lod_vec3, 2> positions{{{0, 0, 1}, {0, 50, 2}}};
  const std::array<lod_vec3, 2> east{{{1, 0, 0}, {1, 0, 0}}};
  std::array<lod_agent, 2> agents{};
  const float one = 1;
  ASSERT_OK(lod_crowd_add(crowd, positions.data(), nullptr, 2, nullptr, agents.data()));
  ASSERT_OK(lod_crowd_set_preferred_velocities(crowd, agents.data(), east.data(), 2));
  ASSERT_OK(lod_crowd_wake(crowd, agents.data(), &one, 1));
  ASSERT_OK(lod_crowd_set_heights(crowd, &agents[1], &one, 1));
  ASSERT_OK(lod_crowd_step_woken(crowd, 0.5F, nullptr));
  ASSERT_OK(lod_crowd_read(crowd, agents.data(), 2, positions.data(), nullptr));
  EXPECT_EQ(plain(positions[0]), (lod::Float3{0.5F, 0, 1}));
  EXPECT_EQ(plain(positions[1]), (lod::Float3{0, 50, 1}));
  EXPECT_THAT(list_of<lod_agent>(lod_crowd_agents_near, crowd, &positions[1], 5), ElementsAre(agents[1]));
  EXPECT_THAT(list_of<lod_debug_line>(lod_crowd_debug_lines, crowd, agents[0], 0.5F),
              testing::Contains(testing::Field(&lod_debug_line::kind, LOD_LINE_PREFERRED_VELOCITY)));
}

TEST_F(CApi, RoutesAndPathsGoRoundAndSayWhyTheyCannot) {
  const lod_vec2 west{0, 1};
  const lod_vec2 east{10, 1};
  const std::vector<lod_vec2> route = list_of<lod_vec2>(lod_obstacles_find_route, wall(), &west, &east, 0.5F);
  ASSERT_GE(route.size(), 3);
  EXPECT_EQ(route.front().x, 0);
  EXPECT_GT(route[1].y, 5);
  EXPECT_LE(route[1].x, route[2].x);
  EXPECT_EQ(route.back().x, 10);

  const lod_handle mesh = bridge();
  const std::array<lod_vec3, 4> points{{{2, 2, 0}, {20, 2, 0}, {35, 5, 0}, {26, 5, 0}}};
  const std::vector<lod_vec3> path = list_of<lod_vec3>(lod_mesh_find_path, mesh, points.data(), &points[1], nullptr, 0);
  ASSERT_GE(path.size(), 3);
  EXPECT_NEAR(path[1].y, 6.5, 0.6);
  const std::uint32_t door = 0;
  std::uint32_t count = 0;
  EXPECT_REFUSED(lod_mesh_find_path(mesh, points.data(), &points[1], &door, 1, nullptr, 0, &count), LOD_NO_WAY,
                 "closed door");
  EXPECT_REFUSED(lod_mesh_find_path(mesh, points.data(), &points[2], nullptr, 0, nullptr, 0, &count), LOD_NO_WAY,
                 "no way");
  EXPECT_REFUSED(lod_mesh_find_path(mesh, points.data(), &points[3], nullptr, 0, nullptr, 0, &count), LOD_OFF_MESH,
                 "goal is (26, 5, 0)");
  lod_vec3 place;
  ASSERT_OK(lod_mesh_nearest(mesh, &points[3], 9, 1, &place));
  EXPECT_NEAR(std::abs(place.x - 26), 4.8, 0.3);
}

TEST_F(CApi, AgentsOnAMeshWaitAtADoorAndABadGoalStopsOnlyItsAgent) {
  const lod_handle crowd = make(lod_crowd_create, nullptr, bridge());
  const std::array<lod_vec3, 3> starts{{{2, 2, 0}, {8, 2, 0}, {26, 5, 0}}};
  const std::array<lod_vec3, 2> goals{{{35, 5, 0}, {20, 2, 0}}};
  std::array<lod_agent, 3> agents{};
  EXPECT_REFUSED(lod_crowd_add(crowd, starts.data(), nullptr, 3, nullptr, agents.data()), LOD_OFF_MESH, "positions[2]");
  ASSERT_OK(lod_crowd_add(crowd, starts.data(), nullptr, 2, nullptr, agents.data()));
  std::uint32_t size = 0;
  ASSERT_OK(lod_crowd_size(crowd, &size));
  EXPECT_EQ(size, 2);
  ASSERT_OK(lod_crowd_set_door_open(crowd, 0, 0));
  EXPECT_REFUSED(lod_crowd_set_goals(crowd, agents.data(), goals.data(), 2, 1), LOD_NO_WAY, "goals[0] is (35, 5, 0)");
  const auto statuses_after_a_minute = [&] {
    for (int frame = 0; frame < 600; ++frame) lod_crowd_step(crowd, 0.1F, nullptr);
    std::array<std::uint32_t, 2> statuses{};
    lod_crowd_statuses(crowd, agents.data(), 2, statuses.data());
    return statuses;
  };
  EXPECT_THAT(statuses_after_a_minute(), ElementsAre(LOD_AGENT_GOAL_UNREACHABLE, LOD_AGENT_BEHIND_CLOSED_DOOR));
  ASSERT_OK(lod_crowd_set_door_open(crowd, 0, 1));
  EXPECT_THAT(statuses_after_a_minute(), ElementsAre(LOD_AGENT_GOAL_UNREACHABLE, LOD_AGENT_ARRIVED));
  EXPECT_REFUSED(lod_crowd_save(crowd, nullptr, 0, &size), LOD_UNSUPPORTED, "not for a crowd on a mesh");
}

TEST_F(CApi, AScheduleLosesNoTimeAndUpdatesWhatComesIntoViewAtOnce) {
  const lod_handle schedule = make(lod_schedule_create, nullptr, nullptr, 0, wall());
  const std::array<std::uint32_t, 3> entities{0, 1, 2};
  // In view, behind the wall, and far away.
  std::array<lod_vec3, 3> positions{{{3, 0, 0}, {9, 0, 0}, {900, 0, 0}}};
  const lod_viewer viewer{.facing = {2, 0, 0}, .angle_degrees = 90, .range = 50};
  ASSERT_OK(lod_schedule_add(schedule, entities.data(), 3));
  EXPECT_REFUSED(lod_schedule_frame(schedule, 1, &viewer, 1, positions.data(), nullptr, 2, 0.3F), LOD_BAD_ARGUMENT,
                 "there is an entity 2");
  std::array<int, 3> updates{};
  std::array<double, 3> elapsed_s{};
  for (int frame = 0; frame < 65; ++frame) {
    if (frame == 64) positions.fill(positions[0]);
    ASSERT_OK(lod_schedule_frame(schedule, 0.25, &viewer, 1, positions.data(), nullptr, 3, 0.3F));
    for (const lod_update& update : list_of<lod_update>(lod_schedule_updates, schedule)) {
      ++updates[update.entity];
      elapsed_s[update.entity] += update.elapsed_s;
    }
  }
  EXPECT_EQ(updates[0], 65);
  EXPECT_NEAR(updates[1], 33, 1);
  EXPECT_NEAR(updates[2], 4, 1);
  EXPECT_THAT(elapsed_s, testing::Each(65 * 0.25));
}

TEST_F(CApi, BothKindsOfInterestFindWhatLooksLargeEnough) {
  Dice dice(2);
  std::vector<lod_ball> balls;
  std::vector<std::uint32_t> expected;
  double angle_sr = 0;
  ASSERT_OK(lod_solid_angle_of_pixels(40, 1000, &angle_sr));
  for (std::uint32_t i = 0; i < 500; ++i) {
    const lod::Ball ball{dice.point(200, true), dice.between(0.1F, 6)};
    balls.push_back({{ball.center.x, ball.center.y, ball.center.z}, ball.radius});
    if (lod::solid_angle_sr(ball, {}) >= angle_sr) expected.push_back(i);
  }
  std::vector<std::uint32_t> objects(500);
  std::iota(objects.begin(), objects.end(), 0);
  const lod_handle index = make(lod_index_create);
  const lod_handle interest = make(lod_interest_create, 0);
  for (const lod_handle holder : {index, interest})
    ASSERT_OK(lod_objects_set(holder, objects.data(), balls.data(), 500));
  const lod_vec3 eye{};
  const auto are_expected = testing::UnorderedElementsAreArray(expected);
  EXPECT_THAT(list_of<std::uint32_t>(lod_index_find, index, &eye, angle_sr), are_expected);
  ASSERT_OK(lod_interest_set_query(interest, 7, &eye, angle_sr));
  ASSERT_OK(lod_interest_update(interest));
  EXPECT_THAT(list_of<std::uint32_t>(lod_interest_list, interest, 7, LOD_RESULTS), are_expected);
  EXPECT_THAT(list_of<std::uint32_t>(lod_interest_list, interest, 7, LOD_ADDITIONS), are_expected);
  ASSERT_OK(lod_objects_remove(interest, &expected.at(3), 1));
  ASSERT_OK(lod_interest_update(interest));
  EXPECT_THAT(list_of<std::uint32_t>(lod_interest_list, interest, 7, LOD_ADDITIONS), IsEmpty());
  EXPECT_THAT(list_of<std::uint32_t>(lod_interest_list, interest, 7, LOD_REMOVALS), ElementsAre(expected[3]));
}

TEST_F(CApi, EachAllocatorSpendsTheBudgetOnTheNearestEntityInView) {
  const std::array<std::uint32_t, 4> entities{0, 1, 2, 3};
  // Far, near, behind the wall, and behind the viewer.
  const std::array<lod_vec3, 4> positions{{{20, 25, 0}, {4, 0, 0}, {6, 0, 0}, {-3, 0, 0}}};
  const lod_viewer viewer{.facing = {1, 0, 0}, .angle_degrees = 120, .range = 50};
  const std::uint32_t cheap = 1;
  for (const std::uint32_t allocator : {LOD_ALLOCATOR_PRICES, LOD_ALLOCATOR_IMPROVED, LOD_ALLOCATOR_BASIC}) {
    lod_trader_options options;
    ASSERT_OK(lod_trader_options_default(&options));
    options.allocator = allocator;
    const lod_handle trader = make(lod_trader_create, two_levels(), &options, wall());
    ASSERT_OK(lod_trader_set(trader, entities.data(), 4, &cheap, 1));
    const auto sightings = list_of<lod_sighting>(lod_trader_look, trader, &viewer, 1, positions.data(), 4);
    ASSERT_EQ(sightings.size(), 2);
    std::int64_t budget = 8;
    std::int64_t usage = 0;
    lod_trade trade;
    ASSERT_OK(lod_trader_trade(trader, sightings.data(), 2, 0.1F, &budget, &usage, 1, &trade));
    EXPECT_EQ(trade.feasibility, LOD_FEASIBLE);
    EXPECT_EQ(usage, 7);
    EXPECT_THAT(list_of<std::uint32_t>(lod_trader_changed, trader), ElementsAre(1));
    std::array<std::uint32_t, 4> levels{};
    ASSERT_OK(lod_trader_levels(trader, 0, entities.data(), 4, levels.data()));
    EXPECT_THAT(levels, ElementsAre(1, 0, 1, 1));

    ASSERT_OK(lod_trader_pin(trader, &entities[1], 1, 1));
    budget = 4;
    ASSERT_OK(lod_trader_trade(trader, sightings.data(), 2, 0.1F, &budget, nullptr, 1, &trade));
    EXPECT_NE(trade.feasibility, LOD_FEASIBLE);
  }
}

TEST_F(CApi, APlansRulesReachTheTrader) {
  const std::uint32_t zero = 0;
  const std::uint32_t one = 1;
  const std::int64_t ten = 10;
  const auto usage_under = [&](const auto& add_rule) {
    const lod_handle plan = two_levels();
    lod_plan_add_level(plan, 1, nullptr, nullptr, 0);
    lod_plan_add_level(plan, 1, nullptr, &ten, 1);
    EXPECT_EQ(add_rule(plan), LOD_OK);
    const lod_handle trader = make(lod_trader_create, plan, nullptr, 0);
    lod_trader_set(trader, &zero, 1, std::array{one, zero}.data(), 2);
    const lod_sighting sighting{.observability = 1, .centrality = 1};
    const std::int64_t budget = 100;
    std::int64_t usage = 0;
    EXPECT_EQ(lod_trader_trade(trader, &sighting, 1, 1, &budget, &usage, 1, nullptr), LOD_OK);
    return usage;
  };
  EXPECT_EQ(usage_under([&](lod_handle plan) { return lod_plan_add_requirement(plan, 0, 0, 1, &one, 1); }), 14);
  EXPECT_EQ(usage_under([&](lod_handle plan) { return lod_plan_add_transition(plan, 0, 1, 0, 0, nullptr, &ten, 1); }),
            14);
  EXPECT_EQ(
      usage_under([&](lod_handle plan) { return lod_plan_add_transition(plan, 0, 1, 0, 1, nullptr, nullptr, 0); }), 1);
  EXPECT_EQ(usage_under([&](lod_handle plan) { return lod_plan_add_surcharge(plan, 0, 0, 1, 0, nullptr, &ten, 1); }),
            14);
  EXPECT_EQ(usage_under([&](lod_handle plan) { return lod_plan_add_cap(plan, 0, 0, 0); }), 1);
}

TEST_F(CApi, ATimeBudgetLearnsWhatAUnitTakes) {
  const lod_handle budget = make(lod_time_budget_create, 1, 1e-6, 0.1);
  ASSERT_OK(lod_time_budget_set(budget, 4));
  std::int64_t units = 0;
  for (int frame = 0; frame < 200; ++frame) {
    ASSERT_OK(lod_time_budget_units(budget, &units));
    ASSERT_OK(lod_time_budget_report(budget, units, 0.001 * static_cast<double>(units), 1));
  }
  EXPECT_NEAR(static_cast<double>(units), 2900, 100);
}

}  // namespace
}  // namespace lodbench::c_api
