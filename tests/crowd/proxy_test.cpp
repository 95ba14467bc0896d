// The method proxy. configs/gates/crowd_proxy.json holds its errors in a building.
#include <map>

#include "scenarios/crowd/proxy/necks.hpp"
#include "tests/crowd/scenario.hpp"

namespace lodbench::runner {
namespace {

using crowd::Neck;

std::vector<Neck> necks_among(const std::vector<lod::Obstacle>& obstacles, Neck::Kind kind) {
  const crowd::Layout layout{.obstacles = lod::ObstacleMap(obstacles)};
  const crowd::Necks necks(layout, *terrain_of(layout), 0.2F, 8);
  std::vector<Neck> found;
  std::ranges::copy_if(necks.all(), std::back_inserter(found), [kind](const Neck& neck) { return neck.kind == kind; });
  return found;
}

std::vector<lod::Obstacle> wall_with_door(float depth_m) {
  return {{{{0, 0.5F}, {depth_m, 0.5F}, {depth_m, 90}, {0, 90}}},
          {{{0, -0.5F}, {depth_m, -0.5F}, {depth_m, -90}, {0, -90}}}};
}

TEST(Necks, ADoorHasOneAtEachEndWithHalfADiscInFront) {
  const std::vector<Neck> door = necks_among(wall_with_door(0.2F), Neck::Kind::gap);
  ASSERT_EQ(door.size(), 2);
  EXPECT_NEAR(door[0].room_m, 0.6, 1e-5);
  EXPECT_EQ(door[0].deepness, 0);
  const float area_m2 = std::max(door[0].forecourts[0].area_m2(5), door[0].forecourts[1].area_m2(5));
  EXPECT_NEAR(area_m2, 3.1416 * 25 / 2, 0.5);
  EXPECT_NEAR(door[0].forecourts[0].depth_m(door[0].forecourts[0].area_m2(7)), 7, 1e-3);
  EXPECT_EQ(necks_among(wall_with_door(9), Neck::Kind::gap).at(0).deepness, 1);
}

TEST(Necks, OnlyCornersThatJutOutAndAreNotInADoorHaveTheirOwn) {
  const std::vector<lod::Obstacle> room{
      {.points = {{0, 0}, {50, 0}, {50, 25}, {25, 25}, {25, 50}, {0, 50}}, .is_enclosure = true}};
  EXPECT_TRUE(necks_among(room, Neck::Kind::gap).empty());
  const std::vector<Neck> corners = necks_among(room, Neck::Kind::corner);
  ASSERT_EQ(corners.size(), 1);
  EXPECT_EQ(corners[0].from, (lod::Float3{25, 25, 0}));
  EXPECT_LT(corners[0].to.x, 25);
  EXPECT_EQ(necks_among(wall_with_door(1), Neck::Kind::corner).size(), 4);
}

class CrowdProxy : public CrowdRuns {
 protected:
  /// The long step keeps the measuring of the laws short.
  static std::string people(std::string_view more) {
    return fmt::format(R"("preset": "pedestrian", "time_step_s": 0.25, {})", more);
  }
};

TEST_F(CrowdProxy, WithEverybodyInViewItIsTheFullModel) {
  const std::string scene =
      people(R"("rings": [{"agents": 30}], "duration_s": 10, "view": {"angle_deg": 360, "range": 99})");
  EXPECT_EQ(trace(scene, "proxy", {"--every", "10"}).back()["state_hash"],
            trace(scene, "full", {"--every", "10"}).back()["state_hash"]);
}

TEST_F(CrowdProxy, ALoneAgentOutOfViewIsAFewEventsAndArrivesOnTime) {
  const std::string scene = people(R"("viewers": 0, "obstacles": [[[30, -20], [30, 20]]],
      "agents": [{"position": [0, 0], "goal": [60, 0], "start_s": 5}])");
  const Record proxy = measure(scene, "proxy");
  EXPECT_NEAR(proxy["arrival_mean_s"].number(), measure(scene)["arrival_mean_s"].number(), 0.5);
  EXPECT_NEAR(proxy["path_mean_m"].number(), 72.3, 1);
  EXPECT_EQ(proxy["agent_updates"], 0);
  EXPECT_LT(proxy["proxy_events"].number(), 26);
}

TEST_F(CrowdProxy, AgentsEnterTheViewClearOfEachOtherAndLeaveItAgain) {
  // All take the same line, on which nothing keeps them apart while they are out of view.
  const List frames = trace(people(R"("viewers": [[[40, -6]]], "view": {"angle_deg": 360, "range": 8}, "duration_s": 70,
      "groups": [{"agents": 40, "from": [[0, -2], [8, 2]], "to": [[80, -2], [88, 2]], "leave_on_arrival": true}])"),
                            "proxy");
  std::map<std::int64_t, Value> last;
  int entries = 0;
  int exits = 0;
  // Before the first step, nobody has been made a ghost yet.
  for (const Value& frame : std::span(frames).subspan(1)) {
    const List& agents = frame["entities"].list();
    const auto overlaps = [&agents](const Value& one) {
      return std::ranges::count_if(agents,
                                   [&one](const Value& other) {
                                     return other["level"] == 1 &&
                                            std::hypot(numbers(one["position"])[0] - numbers(other["position"])[0],
                                                       numbers(one["position"])[1] - numbers(other["position"])[1]) <
                                                0.335;
                                   }) -
             1;
    };
    for (const Value& agent : agents) {
      const Value before = std::exchange(last[agent["id"].integer()], agent);
      EXPECT_TRUE(agent["level"] == 1 || !agent["in_view"].boolean());
      exits += before["level"] == 1 && agent["level"] == 0 ? 1 : 0;
      if (before["level"] != 0 || agent["level"] != 1) continue;
      ++entries;
      EXPECT_EQ(overlaps(agent), 0);
      EXPECT_FALSE(agent["in_view"].boolean());
      EXPECT_THAT(numbers(before["velocity"])[0], testing::AllOf(testing::Gt(0.5), testing::Lt(2)));
    }
  }
  EXPECT_GE(entries, 40);
  EXPECT_EQ(exits, entries);
}

TEST_F(CrowdProxy, ADoorPassesAsManyWhetherItOrItsQueueIsWatched) {
  for (const char* viewer : {"[2, 3]", "[-12, 0]"}) {
    const std::string scene =
        people(fmt::format(R"("viewers": [[{}]], "view": {{"angle_deg": 360, "range": 3}}, "overlap_every": 99,
        "obstacles": [[[0, 0.5], [0.3, 0.5], [0.3, 90], [0, 90]], [[0, -0.5], [0.3, -0.5], [0.3, -90], [0, -90]]],
        "groups": [{{"agents": 250, "from": [[-20, -9], [-2, 9]], "to": [[12, -6], [15, 6]], "leave_on_arrival": true}}])",
                           viewer));
    const Record proxy = measure(scene, "proxy");
    EXPECT_NEAR(proxy["arrival_mean_s"].number() / measure(scene)["arrival_mean_s"].number(), 1, 0.1) << viewer;
    EXPECT_GT(proxy["handovers"].number(), 0);
  }
}

TEST_F(CrowdProxy, ThoseWhoQueueAtADoorAndThenAtASharedGoalAllArrive) {
  const Record metrics = measure(people(R"("viewers": 0, "overlap_every": 99, "leave_on_arrival": true,
      "obstacles": [[[0, 0.5], [0.3, 0.5], [0.3, 90], [0, 90]], [[0, -0.5], [0.3, -0.5], [0.3, -90], [0, -90]]],
      "groups": [{"agents": 250, "from": [[-20, -9], [-2, 9]], "goal": [12, 3]}])"),
                                 "proxy");
  EXPECT_EQ(metrics["arrived_share"], 1);
}

TEST_F(CrowdProxy, WanderersAndThoseWithoutAGoalGiveOneHashHoweverTheRunIsCut) {
  const std::string scene =
      people(R"("field": {"agents": 400, "spacing": 3, "wander_distance": 9}, "view": {"range": 6}, "duration_s": 30)");
  const List frames = trace(scene, "proxy", {"--every", "30", "--threads", "1"});
  EXPECT_EQ(frames.back()["state_hash"],
            trace(scene, "proxy", {"--every", "7", "--threads", "2"}).back()["state_hash"]);
  const Record mixed =
      measure(people(R"("viewers": 0, "duration_s": 5, "agents": [{"position": [0, 0], "goal": [50, 0]},
      {"position": [0, 9], "preferred_velocity": [1, 0]}])"),
              "proxy");
  EXPECT_EQ(mixed["agent_updates"], 20);
}

TEST_F(CrowdProxy, ScenesThatItCannotStandInForAreRefused) {
  EXPECT_THAT(refusal(R"("sphere": {})", "proxy"), HasSubstr("these are 3D"));
  EXPECT_THAT(refusal(R"("blocks": {}, "waypoints": false)", "proxy"), HasSubstr("leave waypoints on"));
  EXPECT_THAT(refusal(people(R"("corridor": {})"), "proxy"), HasSubstr("walk to a goal, and there are none"));
}

}  // namespace
}  // namespace lodbench::runner
