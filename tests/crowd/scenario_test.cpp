// The crowd scenario, from configs.
#include "tests/crowd/scenario.hpp"

namespace lodbench::runner {
namespace {

using CrowdScenario = CrowdRuns;

TEST_F(CrowdScenario, TheMetricsOfTwoAgentsThatPassThroughEachOtherAreThoseWorkedOutOnPaper) {
  const Record metrics =
      measure(R"("agent_radius": 1, "time_step_s": 1, "viewers": [[[0, 0]]], "view": {"look_around_deg": 0},
      "agents": [{"position": [-5, 0], "goal": [6, 0]}, {"position": [5, 0], "goal": [-16, 0]}])",
              "no_avoidance");
  EXPECT_EQ(metrics["arrival_mean_s"], (10 + 20) / 2);
  EXPECT_EQ(metrics["arrival_p95_s"], 20);
  EXPECT_EQ(metrics["path_mean_m"], 15);
  EXPECT_EQ(metrics["arrived_share"], 1);
  EXPECT_EQ(metrics["speed_mean"], (11 + 20) / 40.0);
  EXPECT_EQ(metrics["acceleration_mean"], 3 / 40.0);
  EXPECT_EQ(metrics["stalled_share"], 0);
  EXPECT_EQ(metrics["overlaps_per_agent"], 2 / 40.0);
  EXPECT_EQ(metrics["overlap_depth_max_m"], 2);
  EXPECT_EQ(metrics["agent_updates"], 40);
  // The viewer looks along x, and sees the first agent from frame 4 on and the second up to frame 6.
  EXPECT_EQ(metrics["view_agents"], (17 + 6) / 20.0);
  EXPECT_EQ(metrics["view_arrival_mean_s"], 10);
  EXPECT_EQ(metrics["view_overlaps_per_agent"], 2 / 23.0);
}

TEST_F(CrowdScenario, WaypointsLeadRoundAnObstacleThatOtherwiseStopsAnAgent) {
  const std::string scene = R"("duration_s": 100, "agents": [{"position": [-20, 0], "goal": [20, 0]}],
                               "obstacles": [[[-2, -15], [2, -15], [2, 15], [-2, 15]]])";
  for (const char* method : {"full", "update_rate", "density"}) {
    const Record led = measure(scene, method);
    EXPECT_EQ(led["arrived_share"], 1) << method;
    EXPECT_NEAR(led["path_mean_m"].number(), 53, 3) << method;
    EXPECT_LT(led["obstacle_depth_max_m"].number(), 1e-3) << method;
  }
  const Record stuck = measure(scene + R"(, "waypoints": false)");
  EXPECT_EQ(stuck["arrived_share"], 0);
  EXPECT_EQ(stuck["arrival_mean_s"], 100);
  EXPECT_GT(stuck["stalled_share"].number(), 0.3);
}

TEST_F(CrowdScenario, InEveryLayoutEveryAgentArrivesWithoutPassingThroughAnother) {
  for (const char* layout :
       {R"("rings": [{"agents": 30}, {"agents": 12, "radius": 50, "agent_radius": 3, "priority": 2}])",
        R"("blocks": {"group_side": 3})", R"("sphere": {"agents": 60})",
        R"("field": {"agents": 50, "leave_on_arrival": true})",
        R"("rings": [{"agents": 40, "jitter": 0}], "avoidance": "hrvo")"}) {
    const Record metrics = measure(layout);
    EXPECT_EQ(metrics["arrived_share"], 1) << layout;
    EXPECT_LT(metrics["overlap_depth_max_m"].number(), 1.2) << layout;
  }
}

TEST_F(CrowdScenario, AgentsComeAndGoUnderTheirPlacesInTheList) {
  for (const char* method : {"full", "update_rate", "density"}) {
    const List frames = trace(R"("agents": [{"position": [0, 0], "goal": [3, 0], "leave_on_arrival": true},
        {"position": [0, 50], "goal": [30, 50]}, {"position": [0, 0], "goal": [0, 9], "start_s": 20}])",
                              method, {"--every", "12"});
    const auto ids = [&](std::size_t frame) {
      std::vector<std::int64_t> found;
      for (const Value& entity : frames.at(frame)["entities"].list()) found.push_back(entity["id"].integer());
      return found;
    };
    EXPECT_THAT(ids(0), ElementsAre(0, 1)) << method;
    EXPECT_THAT(ids(1), ElementsAre(1)) << method;
    EXPECT_THAT(ids(2), ElementsAre(1, 2)) << method;
  }
}

TEST_F(CrowdScenario, AStateHasOneHashOnEveryMachineKernelAndThreadCount) {
  const std::string scene = R"("field": {"agents": 900}, "duration_s": 20, "obstacles": [[[0, 0], [20, 3], [7, 25]]])";
  const Value hash = trace(scene, "full", {"--every", "20", "--threads", "1"}).back()["state_hash"];
  EXPECT_EQ(hash, "6278420c26c352a3");
  EXPECT_EQ(trace(scene, "full", {"--every", "7", "--threads", "3"}).back()["state_hash"], hash);
  EXPECT_EQ(trace(scene, "scalar", {"--every", "20"}).back()["state_hash"], hash);
  EXPECT_EQ(trace(scene + R"(, "lod": {"min_rate": 1})", "update_rate", {"--every", "20"}).back()["state_hash"], hash);
  EXPECT_EQ(trace(scene, "update_rate", {"--every", "20", "--threads", "1"}).back()["state_hash"],
            trace(scene, "update_rate", {"--every", "7", "--threads", "3"}).back()["state_hash"]);
}

TEST_F(CrowdScenario, UpdateRateSavesUpdatesButNeverOnAnAgentInView) {
  const std::string scene =
      R"("field": {"agents": 2500}, "duration_s": 10, "viewers": 2, "view": {"range": 25, "speed": 8})";
  std::size_t seen = 0;
  for (const Value& frame : trace(scene, "update_rate", {"--every", "1"})) {
    for (const Value& entity : frame["entities"].list()) {
      if (frame["time_s"] == 0 || !entity["in_view"].boolean()) continue;
      ++seen;
      ASSERT_EQ(entity["level"], 1);
    }
  }
  EXPECT_GT(seen, 200);
  EXPECT_LT(measure(scene, "update_rate")["agent_updates"].number(), 0.35 * 2500 * 40);
  const double quarter = measure(scene + R"(, "warmup_s": 2, "lod_rings": [{"radius": 1e6, "rate": 0.25}])",
                                 "update_rate")["agent_updates"]
                             .number();
  EXPECT_NEAR(quarter, 2500 * 10, 1000);
}

TEST_F(CrowdScenario, TheDensityProxySlowsOnlyAgentsInACrowd) {
  EXPECT_EQ(measure(R"("agents": [{"position": [0, 0], "goal": [41, 0]}])", "density")["arrival_mean_s"], 40);
  const Record crowded = measure(R"("rings": [{"agents": 100}])", "density");
  EXPECT_GT(crowded["arrival_mean_s"].number(), 1.5 * 160);
  EXPECT_EQ(crowded["neighbors_avoided"], 0);
}

TEST_F(CrowdScenario, NoGatePassesOnNothing) {
  const Outcome unseen = run(R"({"scenario": "crowd", "params": {"viewers": 0}})");
  EXPECT_EQ(unseen.code, 2);
  EXPECT_THAT(unseen.err, HasSubstr("\"view_speed_mean\" is no sample, as there is no viewer"));
  const Outcome early = run(config(R"("rings": [{"agents": 4}], "warmup_s": 500)", "full"));
  EXPECT_EQ(early.code, 4);
  EXPECT_THAT(early.out + early.err, HasSubstr("arrived during the warm-up"));
}

TEST_F(CrowdScenario, TheDefaultDurationAllowsForDetoursAndDepthCountsFromInside) {
  EXPECT_EQ(
      measure(
          R"("agent_radius": 0.3, "agents": [{"position": [-1, 0], "goal": [1, 0]}], "obstacles": [[[0, -50], [0, 50]]])")
          ["arrived_share"],
      1);
  EXPECT_EQ(measure(R"("blocks": {}, "agents": [{"position": [25, 25]}], "duration_s": 1)")["obstacle_depth_max_m"],
            16.5);
}

TEST_F(CrowdScenario, TheDensityProxyCountsOnlyTheLayersThatAnAgentAvoids) {
  const auto arrival_s = [this](const char* avoids) {
    return measure(fmt::format(R"("agents": [{{"position": [0, 1], "goal": [41, 1], "avoids": {}}},
        {{"position": [0, 5], "preferred_velocity": [1, 0], "layer": 3}}])",
                               avoids),
                   "density")["arrival_mean_s"]
        .number();
  };
  EXPECT_EQ(arrival_s("[0]"), 40);
  EXPECT_GT(arrival_s("[3]"), 40);
}

TEST_F(CrowdScenario, DoubtfulInputGetsANote) {
  const auto notes_on = [this](std::string_view params) {
    measure(fmt::format(R"("duration_s": 1, {})", params));
    return last_.out + last_.err;
  };
  EXPECT_THAT(notes_on(R"("rings": [{"agents": 9, "neighbor_distance": 3.5}])"),
              HasSubstr("rings[0]: a neighbor_distance of 3.5 m is too short"));
  EXPECT_THAT(notes_on(R"("rings": [{"agents": 9, "neighbor_distance": 4}])"), Not(HasSubstr("too short")));
  EXPECT_THAT(notes_on(R"("rings": [{"agents": 9}, {"agents": 9}])"), HasSubstr("overlap at the start (and 8 more)"));
  EXPECT_THAT(notes_on(R"("blocks": {}, "agents": [{"position": [0, 0], "goal": [20, 20]}])"),
              HasSubstr("agent 0 has its goal on the solid side of obstacles[0]"));
}

TEST_F(CrowdScenario, BadInputIsRefusedByName) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("agents": [{"position": [0, 0]}, {"position": [1e39, 0]}])", "agents[1].position[0]"},
      {R"("agents": [{"position": [0, "NaN"]}])", "agents[0].position[1]"},
      {R"("agents": [{"position": [0, 0], "max_speed": NaN}])", "agents[0].max_speed"},
      {R"("agents": [{"position": [0, 0], "goal": [1, -Infinity]}])", "agents[0].goal[1]"},
      {R"("agents": [{"position": [0, 0], "goal": [1e999, 0]}])", "agents[0].goal[0]"},
      {R"("obstacles": [[[0, 0], [1, 0]], [[0, 0], [4, 4], [4, 0], [0, 4]]])",
       "obstacles[1]: the polygon crosses or touches itself near (2, 2)"},
      {R"("agents": [{"position": [0, 0]}, {"position": [5, 0, 0]}])", "agents[1].position: found 3 numbers"},
      {R"("agents": [{"position": [0, 0, 0], "goal": [1, 1]}])", "agents[0].goal: found 2 numbers"},
      {R"("sphere": {}, "obstacles": [[[0, 0], [1, 0]]])", "obstacles are 2D"},
      {R"("sphere": {}, "avoidance": "hrvo")", "hrvo is 2D"},
      {R"("sphere": {}, "viewers": [[[0, 0]]])", "viewers[0]: the agents are 3D"},
      {R"("rings": [{"agents": 4}, {"agents": 100, "radius": 40}])",
       "rings[1]: 100 agents of radius 1.5 m do not fit on a radius of 40 m; use fewer, or a radius of at least 47.76 "
       "m"},
      {R"("sphere": {"agents": 1000, "radius": 10})", "sphere: 1000 agents"},
      {R"("field": {"spacing": 2})", "field.spacing"},
      {R"("rings": [{"agents": 4}], "field": {})", "found the layouts rings and field"},
      {R"("agents": [{"position": [0, 0], "goal": [1, 1], "preferred_velocity": [1, 1]}])", "agents[0]: found both"},
      {R"("lod_rings": [{"radius": 9, "rate": 1}, {"radius": 5, "rate": 0.5}])", "lod_rings[1].radius"},
      {R"("rings": [{"agents": 4, "start_s": 9}], "duration_s": 5)", "rings[0]: start_s is 9 s"},
      {R"("duration_s": 0.1)", "holds no step"}};
  for (const auto& [params, message] : cases) EXPECT_THAT(refusal(params), HasSubstr(message));
}

}  // namespace
}  // namespace lodbench::runner
