// Places in which agents once stayed for good.
#include "tests/crowd/scenario.hpp"

namespace lodbench::runner {
namespace {

class StuckAgents : public CrowdRuns {
 protected:
  /// All must arrive, and stay out of the walls. Returns the deepest overlap.
  double walk(std::string_view scene, double within_s, double deepest_in_wall_m = 0.01) {
    const Record metrics = measure(fmt::format(
        R"("agent_radius": 0.3, "preferred_speed": 1.3, "max_speed": 1.6, "horizon_s": 1.5, "obstacle_horizon_s": 1,
           "neighbor_distance": 4, "time_step_s": 0.1, "viewers": 0, "duration_s": {}, {})",
        within_s, scene));
    EXPECT_EQ(metrics["arrived_share"], 1) << scene;
    EXPECT_LE(metrics["obstacle_depth_max_m"].number(), deepest_in_wall_m) << scene;
    return metrics["overlap_depth_max_m"].number();
  }

  /// A wall from x = 0, with a door at y = 0.
  static std::string door(double width_m, double depth_m) {
    return fmt::format(
        R"("obstacles": [[[0, {0}], [{1}, {0}], [{1}, 40], [0, 40]], [[0, -{0}], [{1}, -{0}], [{1}, -40], [0, -40]]])",
        width_m / 2, depth_m);
  }
};

TEST_F(StuckAgents, AStartOrAGoalThatIsTooCloseToAWallStillGetsARoute) {
  const std::string block = R"("obstacles": [[[0, 0], [5, 0], [5, 3], [8, 3], [8, 6], [0, 6]]])";
  for (const char* tight : {"[-0.2, 3]", "[-0.02, 3]", "[-0.1, -0.1]", "[5.2, 2.8]", "[0.1, 6.15]"}) {
    for (const char* open : {"[12, 7]", "[-4, 5]"}) {
      walk(fmt::format(R"({}, "agents": [{{"position": {}, "goal": {}}}])", block, tight, open), 40, 0.29);
      walk(fmt::format(R"({}, "agents": [{{"position": {}, "goal": {}}}])", block, open, tight), 40);
    }
  }
}

TEST_F(StuckAgents, AnAgentThatIsWedgedAgainstThoseWhoCannotMoveGoesRoundThem) {
  for (const char* fixed : {R"({"position": [0, 0.7], "max_speed": 0})", R"({"position": [0, 0.5], "scripted": true})",
                            R"({"position": [0, 0.6], "max_speed": 0}, {"position": [0, 1.4], "max_speed": 0},
                               {"position": [0, 2.2], "max_speed": 0})"}) {
    for (const int x : {4, -4}) {
      const std::string scene = fmt::format(
          R"("obstacles": [[[-9, 0], [9, 0]]], "agents": [{{"position": [{}, 0.31], "goal": [{}, 0.31]}}, {}])", x, -x,
          fixed);
      EXPECT_LT(walk(scene, 60), 0.01) << scene;
    }
  }
}

TEST_F(StuckAgents, OfThoseWhoMeetInANarrowDoorOneSideGivesWay) {
  for (const char* avoidance : {"orca", "hrvo"}) {
    for (const double depth_m : {0.2, 4.0}) {
      const std::string scene = fmt::format(R"({}, "avoidance": "{}", "leave_on_arrival": true, "agents": [
          {{"position": [-2, 0], "goal": [9, 0]}}, {{"position": [{}, 0], "goal": [-5, 0]}})",
                                            door(0.75, depth_m), avoidance, depth_m + 2);
      // Each may press in by a fifth of its radius.
      EXPECT_LT(walk(scene + "]", 60), 2 * 0.06) << scene;
      const std::string more = R"(, {"position": [-3, 1], "goal": [9, 0]}, {"position": [7, -1], "goal": [-5, 0]}])";
      EXPECT_LT(walk(scene + more, 200), 0.2) << scene;
    }
  }
}

TEST_F(StuckAgents, AnArchAcrossADoorBreaks) {
  walk(door(0.8, 1) +
           R"(, "groups": [{"agents": 50, "from": [[-7, -3], [-1, 3]], "goal": [4, 0], "leave_on_arrival": true}])",
       200);
}

TEST_F(StuckAgents, OneWhoHurriesToANarrowDoorDoesNotOvershootItsWaypointForEver) {
  for (const double y : {0.18, -0.12, 0.6}) {
    walk(fmt::format(
             R"({}, "agents": [{{"position": [-0.26, {}], "goal": [4, 0], "agent_radius": 0.2, "headway_s": 0.6}}])",
             door(0.5, 1), y),
         8);
  }
}

TEST_F(StuckAgents, ACrowdThatIsAtRestRoundItsGoalPushesNobody) {
  const Record metrics = measure(R"("preset": "pedestrian", "headway_s": 0, "warmup_s": 30, "duration_s": 20,
      "obstacles": [{"points": [[-9, -0.6], [9, -0.6], [9, 0.6], [-9, 0.6]], "enclosure": true}],
      "groups": [{"agents": 12, "from": [[-8, -0.5], [8, 0.5]], "goal": [0, 0]}])");
  EXPECT_LT(metrics["overlap_depth_max_m"].number(), 0.02);
}

}  // namespace
}  // namespace lodbench::runner
