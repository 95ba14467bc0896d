// The pedestrian preset, and the layouts that measure it. configs/gates/pedestrian_corridor.json holds its speeds.
#include <algorithm>

#include "tests/crowd/scenario.hpp"

namespace lodbench::runner {
namespace {

class Pedestrians : public CrowdRuns {
 protected:
  /// One column of the table of agents, sorted.
  std::vector<double> column_of(std::string_view params, const std::string& name) {
    const Words lines =
        split(trimmed(call({"trace", write("trace.json", config(params, "full")), "--records", "agents"}).out), '\n');
    const Words names = split(lines.at(0), ',');
    const auto column = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    std::vector<double> values;
    for (std::size_t row = 1; row < lines.size(); ++row) values.push_back(std::stod(split(lines[row], ',').at(column)));
    std::ranges::sort(values);
    return values;
  }
};

TEST_F(Pedestrians, ThePresetGivesOnlyDefaults) {
  const auto radius_of = [this](std::string_view params) {
    return trace(fmt::format(R"({}, "agents": [{{"position": [0, 0]}}], "duration_s": 1)", params),
                 "full")[0]["entities"]
        .list()[0]["radius"];
  };
  EXPECT_EQ(radius_of(R"("preset": "pedestrian")"), 0.17);
  EXPECT_EQ(radius_of(R"("preset": "pedestrian", "agent_radius": 1.5)"), 1.5);

  const Outcome outcome = run(R"({"scenario": "crowd", "replicates": 1, "gates": [],
      "params": {"agents": [{"position": [0, 0], "preferred_velocity": [1, 0]}], "duration_s": 1},
      "variants": ["full", {"name": "people", "method": "full", "params": {"preset": "pedestrian"}}]})");
  EXPECT_THAT(outcome.samples("full", "agent_updates"), ElementsAre(4));
  EXPECT_THAT(outcome.samples("people", "agent_updates"), ElementsAre(10));
  // The config that a result holds must repeat the run.
  const Value& resolved = outcome.experiment()["config"];
  EXPECT_EQ(resolved["variants"].list()[1]["params"]["time_step_s"], 0.1);
}

TEST_F(Pedestrians, FreeSpeedsSpreadRoundTheMeanAndOneThatIsGivenIsExact) {
  const std::vector<double> speeds = column_of(R"("preset": "pedestrian", "max_neighbors": 0, "duration_s": 1,
      "groups": [{"agents": 201, "from": [[0, 0], [20, 20]], "goal": [500, 0]}])",
                                               "mean_speed_m_per_s");
  EXPECT_NEAR(speeds[100], 1.4, 1e-4);
  EXPECT_NEAR(speeds[169] - speeds[31], 2 * 0.14 * 1.4, 0.01);
  const std::vector<double> given = column_of(R"("preset": "pedestrian", "duration_s": 1, "agents": [
      {"position": [0, 0], "goal": [9, 0], "preferred_speed": 1}, {"position": [0, 9], "goal": [9, 9]}])",
                                              "mean_speed_m_per_s");
  EXPECT_THAT(given, ElementsAre(testing::DoubleNear(1, 1e-4), testing::DoubleNear(1.4, 1e-4)));
}

TEST_F(Pedestrians, DoorsPassWithinAQuarterOfTheMeasuredFlow) {
  for (const double width_m : {1.0, 1.5, 2.0, 2.5}) {
    for (const double depth_m : {0.2, 3.0}) {
      const std::vector<double> times_s = column_of(
          fmt::format(R"("preset": "pedestrian", "leave_on_arrival": true, "arrival_distance": 2, "viewers": 0,
              "obstacles": [[[0, {0}], [{1}, {0}], [{1}, 40], [0, 40]], [[0, -{0}], [{1}, -{0}], [{1}, -40], [0, -40]]],
              "groups": [{{"agents": 150, "from": [[-9, -4], [-1, 4]], "goal": [10, 0]}}])",
                      width_m / 2, depth_m),
          "arrival_s");
      EXPECT_NEAR(120 / (times_s.at(135) - times_s.at(15)) / width_m, 1.9, 0.25 * 1.9) << width_m << " by " << depth_m;
    }
  }
}

TEST_F(Pedestrians, OpposedStreamsSortThemselvesIntoLanes) {
  const List frames = trace(R"("preset": "pedestrian", "duration_s": 60,
      "corridor": {"length_m": 20, "width_m": 4, "density": 1, "counterflow": true})",
                            "full", {"--every", "60"});
  const List& last = frames.back()["entities"].list();
  // The share of the pairs in one strip of the corridor who walk the same way.
  const auto order_of = [&last](const List& people) {
    double pairs = 0;
    double alike = 0;
    for (std::size_t i = 0; i < people.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (std::abs(numbers(people[i]["position"])[1] - numbers(people[j]["position"])[1]) > 0.3) continue;
        pairs += 1;
        alike += numbers(last[i]["velocity"])[0] * numbers(last[j]["velocity"])[0] > 0 ? 1 : 0;
      }
    }
    return alike / pairs;
  };
  ASSERT_EQ(last.size(), 80);
  EXPECT_LT(order_of(frames.front()["entities"].list()), 0.6);
  EXPECT_GT(order_of(last), 0.8);
}

TEST_F(Pedestrians, TheLaneOrderIsAHalfForAgentsWhoWalkThroughEachOther) {
  const std::string scene = R"("preset": "pedestrian", "warmup_s": 30, "duration_s": 5,
      "corridor": {"length_m": 20, "width_m": 4, "density": 1, "counterflow": true})";
  EXPECT_NEAR(measure(scene, "no_avoidance")["corridor_lane_order"].number(), 0.5, 0.05);
  EXPECT_GT(measure(scene)["corridor_lane_order"].number(), 0.8);
  EXPECT_EQ(measure(R"("preset": "pedestrian", "duration_s": 1, "corridor": {})")["corridor_lane_order"], 1);
}

TEST_F(Pedestrians, TheFlowOfArrivalsLeavesOutTheFirstAndTheLastTenth) {
  std::string agents;
  for (const int start_s : {0, 20, 22, 24, 26, 28, 30, 32, 34, 90}) {
    agents +=
        fmt::format(R"({}{{"position": [0, 0], "goal": [9, 0], "start_s": {}}})", agents.empty() ? "" : ",", start_s);
  }
  const Record metrics = measure(
      fmt::format(R"("preset": "pedestrian", "speed_spread": 0, "agents": [{}], "leave_on_arrival": true)", agents),
      "no_avoidance");
  EXPECT_NEAR(metrics["arrival_flow_per_s"].number(), 0.5, 1e-6);
}

TEST_F(Pedestrians, ACrowdTakesACornerInTheOpenWideAndOnePersonTakesItClose) {
  const std::string room = R"("preset": "pedestrian", "leave_on_arrival": true, "viewers": 0, "overlap_every": 5,
      "obstacles": [{"points": [[0, 0], [14, 0], [14, 14], [26, 14], [26, 28], [0, 28]], "enclosure": true}], )";
  const Record crowd =
      measure(room + R"("groups": [{"agents": 250, "from": [[0, 0], [14, 8]], "to": [[23, 14], [25, 28]]}])");
  EXPECT_EQ(crowd["arrived_share"], 1);
  EXPECT_LT(crowd["obstacle_depth_max_m"].number(), 0.01);
  // If all aim for the corner itself, about 4 pass it in a second.
  EXPECT_GT(crowd["arrival_flow_per_s"].number(), 5);
  const Record alone = measure(room + R"("agents": [{"position": [12, 4], "goal": [24, 16]}])");
  EXPECT_NEAR(alone["path_mean_m"].number(), 2 * std::hypot(2, 10), 0.5);
}

TEST_F(Pedestrians, QueuesOnBothSidesOfADoorMakeWayForEachOther) {
  const Record metrics = measure(R"("preset": "pedestrian", "leave_on_arrival": true, "viewers": 0, "duration_s": 90,
      "obstacles": [[[0, 0.75], [0.3, 0.75], [0.3, 40], [0, 40]], [[0, -0.75], [0.3, -0.75], [0.3, -40], [0, -40]]],
      "groups": [{"agents": 50, "from": [[-7, -4], [-1, 4]], "to": [[9, -4], [11, 4]]},
                 {"agents": 50, "from": [[1.3, -4], [7, 4]], "to": [[-11, -4], [-9, 4]]}])");
  EXPECT_EQ(metrics["arrived_share"], 1);
  // At 1.9 people a metre and second the mean wait is 18 s, and the walk takes 10 s.
  EXPECT_LT(metrics["arrival_mean_s"].number(), 40);
}

TEST_F(Pedestrians, AStreamThatLeavesADoorGetsThroughTheQueueThatWaitsForIt) {
  // Each stream turns to its left behind the door, where the other's queue stands.
  std::string waves;
  for (int start_s = 0; start_s < 100; start_s += 10) {
    waves += fmt::format(R"({}{{"agents": 28, "start_s": {}, "from": [[-19, -15], [-2, 15]], "to": [[3, 9], [12, 15]]}},
        {{"agents": 28, "start_s": {}, "from": [[2, -15], [19, 15]], "to": [[-12, -15], [-3, -9]]}})",
                         waves.empty() ? "" : ",", start_s, start_s);
  }
  const Record metrics = measure(fmt::format(R"("preset": "pedestrian", "leave_on_arrival": true, "viewers": 0,
      "arrival_distance": 2, "duration_s": 400, "overlap_every": 101, "groups": [{}],
      "obstacles": [[[0, 1.25], [0.3, 1.25], [0.3, 60], [0, 60]], [[0, -1.25], [0.3, -1.25], [0.3, -60], [0, -60]]])",
                                             waves));
  // The walk takes 17 s. At 1 person a metre and second, the mean wait would be 62 s.
  EXPECT_LT(metrics["arrival_mean_s"].number(), 79);
}

TEST_F(Pedestrians, TheEndsOfACorridorAreJoinedForAvoidanceAndForTheMeter) {
  // Two walk towards each other in single file, and meet at the joint or in the middle.
  const std::string pair = R"("agent_radius": 0.3, "horizon_s": 1, "time_step_s": 0.1, "duration_s": 4,
      "corridor": {"length_m": 4, "width_m": 0.6001, "density": 0.8, "counterflow": true})";
  const Record blind = measure(pair, "no_avoidance");
  EXPECT_NEAR(blind["corridor_speed_mean"].number(), 1, 1e-5);
  EXPECT_NEAR(blind["overlaps_per_agent"].number(), 2 * 0.6 / 4, 0.06);
  EXPECT_EQ(blind["agent_updates"], 80);

  const Record dense =
      measure(R"("preset": "pedestrian", "duration_s": 10, "corridor": {"length_m": 3, "density": 3})");
  EXPECT_LT(dense["overlap_depth_max_m"].number(), 0.05);
  EXPECT_LT(dense["corridor_speed_mean"].number(), 0.5);
}

TEST_F(Pedestrians, BothKernelsGiveTheSameBits) {
  const std::string scene =
      R"("preset": "pedestrian", "duration_s": 8, "corridor": {"width_m": 4, "density": 2, "counterflow": true})";
  EXPECT_EQ(trace(scene, "full", {"--every", "8"}).back()["state_hash"],
            trace(scene, "scalar", {"--every", "8"}).back()["state_hash"]);
}

TEST_F(Pedestrians, LayoutsWithoutRoomAreRefusedByName) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("corridor": {})", "corridor: 36 agents of radius 1.5 m do not fit"},
      {R"("preset": "pedestrian", "corridor": {"density": 12})", "corridor: 432 agents"},
      {R"("corridor": {"density": 0.001})", "corridor.density: this gives 0 agents"},
      {R"("corridor": {}, "agents": [{"position": [0, 0]}])", "a corridor has agents of its own"},
      {R"("preset": "pedestrain")", "did you mean \"pedestrian\""},
      {R"("groups": [{"agents": 9, "from": [[0, 0], [6, 6]], "goal": [9, 9]}])",
       "groups[0].from: there is room for 4 of the 9"},
      {R"("groups": [{"agents": 9, "goal": [9, 9]}])", "groups[0]: without a level, a group needs from"},
      {R"("groups": [{"agents": 1, "from": [[0, 0], [6, 6]], "goal": [9, 9, 9]}])", "groups[0].goal: without a level"}};
  for (const auto& [params, message] : cases) EXPECT_THAT(refusal(params), HasSubstr(message));
}

}  // namespace
}  // namespace lodbench::runner
