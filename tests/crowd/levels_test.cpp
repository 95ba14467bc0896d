// The crowd scenario on levels. The library's own tests are in tests/navigation.
#include "tests/crowd/scenario.hpp"

namespace lodbench::runner {
namespace {

class CrowdOnALevel : public CrowdRuns {
 protected:
  /// A hall of 20 by 20 m, with a gallery 4 m above it and a ramp between them. A wall across the hall, at x = 10, has
  /// openings at z = 4 and z = 16. An island lies at x = 50.
  std::string hall(std::string_view more) {
    std::string obj;
    const auto add_floor = [&obj](double x, double z, double far_x, double far_z, double y, double far_y) {
      obj += fmt::format("v {0} {4} {1}\nv {0} {4} {3}\nv {2} {5} {3}\nv {2} {5} {1}\nf -4 -3 -2 -1\n", x, z, far_x,
                         far_z, y, far_y);
    };
    add_floor(0, 0, 9.8, 20, 0, 0);
    add_floor(10.2, 0, 20, 20, 0, 0);
    add_floor(9.8, 3, 10.2, 5, 0, 0);
    add_floor(9.8, 15, 10.2, 17, 0, 0);
    add_floor(20, 0, 32, 4, 0, 2);
    add_floor(32, 0, 36, 9, 2, 2);
    add_floor(20, 5, 32, 9, 4, 2);
    add_floor(0, 0, 20, 20, 4, 4);
    add_floor(50, 0, 60, 10, 0, 0);
    return fmt::format(R"("level": "{}", "preset": "pedestrian", {})", write("hall.obj", obj), more);
  }
};

TEST_F(CrowdOnALevel, AnAgentTakesTheRampToTheFloorAboveItAndFramesHaveYUp) {
  const std::string scene = hall(R"("agents": [{"position": [15, 0, 10], "goal": [15, 4, 10]}])");
  const Record metrics = measure(scene);
  EXPECT_EQ(metrics["arrived_share"], 1);
  EXPECT_NEAR(metrics["path_mean_m"].number(), 39, 2);
  EXPECT_LT(metrics["obstacle_depth_max_m"].number(), 0.01);
  const std::vector<double> end = numbers(trace(scene, "full").back()["entities"].list()[0]["position"]);
  EXPECT_THAT(end,
              ElementsAre(testing::DoubleNear(15, 0.3), testing::DoubleNear(4, 0.3), testing::DoubleNear(10, 0.3)));
}

TEST_F(CrowdOnALevel, AgentsOnTwoFloorsNeitherAvoidNorOverlapNorSeeEachOther) {
  const Record metrics = measure(hall(R"("viewers": [[[1, 0, 10]]], "agents": [
      {"position": [2, 0, 10], "goal": [8, 0, 10]}, {"position": [8, 4, 10], "goal": [2, 4, 10]}])"));
  EXPECT_EQ(metrics["neighbors_avoided"], 0);
  EXPECT_EQ(metrics["overlaps_per_agent"], 0);
  EXPECT_EQ(metrics["view_agents"], 1);
  const Record blind = measure(hall(R"("agents": [{"position": [2, 0, 10], "goal": [8, 0, 10]},
      {"position": [8, 0, 10], "goal": [2, 0, 10]}])"),
                               "no_avoidance");
  EXPECT_GT(blind["overlap_depth_max_m"].number(), 0.15);
}

TEST_F(CrowdOnALevel, AgentsGoRoundAClosedDoorOrWaitForIt) {
  const auto walk = [this](std::string_view near, std::string_view far, std::string_view method) {
    return measure(
        hall(fmt::format(
            R"("viewers": 0, "time_step_s": 0.4, "agents": [{{"position": [2, 0, 4], "goal": [18, 0, 4]}}], "doors": [
        {{"from": [10, 0, 2.5], "to": [10, 0, 5.5], "closed_s": {}}},
        {{"from": [10, 0, 14.5], "to": [10, 0, 17.5], "closed_s": {}}}])",
            near, far)),
        method);
  };
  EXPECT_NEAR(walk("[]", "[]", "full")["path_mean_m"].number(), 16, 1.5);
  EXPECT_NEAR(walk("[[2]]", "[]", "full")["path_mean_m"].number(), 29.5, 3);
  EXPECT_NEAR(walk("[[0, 30]]", "[[0]]", "full")["arrival_mean_s"].number(), 38, 3);
  // One run for both cases, as the proxy's laws take a while: it turns to the far door, and waits as that closes too.
  const Record full = walk("[[2]]", "[[4, 30]]", "full");
  const Record proxy = walk("[[2]]", "[[4, 30]]", "proxy");
  EXPECT_GT(full["path_mean_m"].number(), 26);
  for (const char* metric : {"path_mean_m", "arrival_mean_s"})
    EXPECT_NEAR(proxy[metric].number(), full[metric].number(), 3) << metric;
}

TEST_F(CrowdOnALevel, GeneratedLayoutsFillTheLargestIslandAndRunsAgree) {
  const std::string scene = hall(R"("groups": [{"agents": 150, "leave_on_arrival": true}])");
  EXPECT_EQ(measure(scene)["arrived_share"], 1);
  EXPECT_EQ(trace(scene, "full", {"--every", "10"}).at(1)["state_hash"],
            trace(scene, "scalar", {"--every", "5"}).at(2)["state_hash"]);
  EXPECT_GT(measure(hall(R"("field": {"agents": 100}, "duration_s": 20)"))["speed_mean"].number(), 0.8);
}

TEST_F(CrowdOnALevel, TheReplayDrawsTheLevelAndItsAgentsFromAbove) {
  const Outcome outcome = run(config(hall(R"("agents": [{"position": [2, 0, 18], "goal": [2, 0, 12]}])"), "full"));
  const Value& replay = outcome.experiment()["recording"]["replay"];
  EXPECT_GT(replay["walls"].items().size(), 4 * 20);
  // An agent that was drawn by its x and y would lie outside the walls, which have z pointing down.
  EXPECT_THAT(numbers(replay["bounds"]),
              ElementsAre(testing::Gt(0), testing::Lt(-19), testing::Gt(59), testing::Lt(0)));
}

TEST_F(CrowdOnALevel, BadInputIsRefusedByName) {
  const std::string agent = R"({"position": [2, 0, 4], "goal": [5, 0, 4]})";
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("agents": [)" + agent + R"(, {"position": [2, 0, 8], "goal": [55, 0, 5]}])",
       "agents[1].goal: agent 1's goal (55.00, 0.20, 5.00) is unreachable"},
      {R"("agents": [{"position": [2, 9, 4]}])",
       "agents[0].position: agent 0's start (2.00, 9.00, 4.00) is off the navigation mesh"},
      {R"("agents": [{"position": [2, 0, 4], "goal": [-9, 0, 4]}])", "agent 0's goal (-9.00, 0.00, 4.00) is off"},
      {R"("agents": [{"position": [2, 4]}])", "agents[0].position: found 2 numbers; on a level it takes three"},
      {R"("groups": [{"agents": 5, "goal": [55, 0, 5]}])", "groups[0].goal: the goal is unreachable"},
      {R"("groups": [{"agents": 5, "to": [[50, 0, 0], [60, 0, 10]]}])", "groups[0].to: no floor here"},
      {R"("rings": [{"agents": 5}])", "rings: this layout needs open ground"},
      {R"("obstacles": [[[0, 0], [1, 1]]])", "obstacles: a level has its own walls"},
      {R"("doors": [{"from": [80, 0, 0], "to": [80, 0, 2]}])", "door 0"},
      {R"("doors": [{"from": [10, 0, 2], "to": [10, 0, 6], "closed_s": [[5], [9]]}])",
       "doors[0].closed_s[1]: the times must rise"},
      {R"("navmesh": {"agent_height": 0.1})", "height"}};
  for (const auto& [params, message] : cases) EXPECT_THAT(refusal(hall(params)), HasSubstr(message));
  EXPECT_THAT(refusal(hall(R"("field": {"agents": 5})"), "density"), HasSubstr("cannot follow a level's floors"));
  EXPECT_THAT(refusal(R"("doors": [{"from": [0, 0, 0], "to": [1, 0, 0]}])"), HasSubstr("doors are on a level"));
  EXPECT_THAT(refusal(fmt::format(R"("level": "{}")", write("bad.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3\n"))),
              HasSubstr("bad.obj: line 3"));
}

}  // namespace
}  // namespace lodbench::runner
