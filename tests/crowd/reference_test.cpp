// Single steps and whole runs against the answers of RVO2, RVO2-3D and HRVO.
#include <fmt/format.h>

#include <numeric>

#include "lodbench/crowd.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

float number(const Value& value, float fallback = 1) {
  return static_cast<float>(value.optional_number().value_or(fallback));
}

lod::Float3 point(const Value& list, float mirror) {
  return {number(list.list()[0]), mirror * number(list.list()[1]), list.list().size() > 2 ? number(list.list()[2]) : 0};
}

void expect_step(const Value& given, bool uses_simd, float mirror) {
  std::vector<lod::Obstacle> obstacles;
  for (const Value& corners : given["obstacles"].items()) {
    obstacles.emplace_back();
    for (const Value& corner : corners.list()) obstacles.back().points.push_back(point(corner, mirror).xy());
  }
  const lod::ObstacleMap map(obstacles);
  const lod::Avoidance orca = given["model"].text() == "orca3d" ? lod::Avoidance::orca_3d : lod::Avoidance::orca;
  lod::Crowd crowd({given["model"].text() == "hrvo" ? lod::Avoidance::hrvo : orca, &map, uses_simd});
  std::vector<lod::AgentId> agents;
  for (const Value& agent : given["agents"].list()) {
    agents.push_back(crowd
                         .add({point(agent["pos"], mirror), point(agent["vel"], mirror)},
                              {.radius = number(agent["radius"]),
                               .max_speed = number(agent["max_speed"]),
                               .horizon_s = number(agent["horizon"]),
                               .obstacle_horizon_s = number(agent["horizon_obst"]),
                               .neighbor_distance = number(agent["neighbor_dist"]),
                               .max_neighbors = agent["max_neighbors"].integer<std::uint16_t>()})
                         .value());
    crowd.set_preferred_velocity(agents.back(), point(agent["pref_vel"], mirror));
  }
  EXPECT_EQ(crowd.step(number(given["time_step"])).infeasible, given["infeasible"].items().size()) << given["id"];
  for (std::size_t i = 0; i < agents.size(); ++i)
    EXPECT_LE(length(crowd.state(agents[i]).velocity - point(given["expected_vel"].list()[i], mirror)), 1e-3)
        << given["id"];
}

using CrowdReference = Product;

TEST_F(CrowdReference, EveryStepAndItsMirrorImageMatch) {
  SKIP_WITHOUT_REFERENCE();
  std::size_t cases = 0;
  for (const char* name : {"orca2d_agents", "orca2d_obstacles", "orca3d", "hrvo", "hrvo_sign_corrected"}) {
    for (const Value& given : json_lines(text_of(reference_path(fmt::format("crowd/{}.jsonl", name))))) {
      ++cases;
      expect_step(given, true, 1);
      expect_step(given, false, -1);
    }
  }
  EXPECT_EQ(cases, 650);
}

TEST_F(CrowdReference, WholeRunsHaveThePeersPathsAndOverlaps) {
  SKIP_WITHOUT_REFERENCE();
  const List outcomes = json_lines(text_of(reference_path("crowd/outcomes.jsonl")));
  const auto expect_mean = [](const Outcome& ours, const char* metric, const Value& theirs, double scale = 1) {
    const std::vector<double> values = ours.samples("full", metric);
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    EXPECT_NEAR(mean / scale, theirs["mean"].number(), theirs["sd"].number()) << metric;
  };
  const Outcome ring = run(
      R"({"scenario": "crowd", "replicates": 30, "variants": ["full"], "gates": [], "params": {"rings": [{"agents": 100}]}})");
  expect_mean(ring, "arrival_mean_s", outcomes[1]["summary"]["mean_arrival"]);
  expect_mean(ring, "path_mean_m", outcomes[1]["summary"]["mean_path"]);
  expect_mean(ring, "overlap_depth_max_m", outcomes[1]["summary"]["max_penetration"], 1.5);

  const Outcome blocks = run(R"({"scenario": "crowd", "replicates": 30, "variants": ["full"], "gates": [],
      "params": {"blocks": {}, "agent_radius": 2, "horizon_s": 5, "obstacle_horizon_s": 5, "waypoints": false}})");
  expect_mean(blocks, "arrival_mean_s", outcomes[3]["summary"]["mean_arrival"]);
  expect_mean(blocks, "path_mean_m", outcomes[3]["summary"]["mean_path"]);
}

}  // namespace
}  // namespace lodbench::runner
