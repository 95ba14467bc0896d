// 2D ORCA beside an installed RVO2.
#include <RVO.h>

#include "runners/microbench/crowd/race.hpp"

namespace lodbench::microbench {
namespace {

Runner rvo2(const CrowdScene& scene) {
  const auto peer = std::make_shared<RVO::RVOSimulator>();
  const lod::AgentSettings& own = scene.settings;
  peer->setTimeStep(step_s);
  peer->setAgentDefaults(own.neighbor_distance, own.max_neighbors, own.horizon_s, own.obstacle_horizon_s, own.radius,
                         own.max_speed);
  for (const lod::Float3 start : scene.starts) peer->addAgent({start.x, start.y});
  for (const lod::Obstacle& obstacle : scene.obstacles) {
    std::vector<RVO::Vector2> corners;
    corners.reserve(obstacle.points.size());
    for (const lod::Float2 point : obstacle.points) corners.emplace_back(point.x, point.y);
    peer->addObstacle(corners);
  }
  peer->processObstacles();
  const auto steer = [peer, &scene] {
    for (std::size_t i = 0; i < scene.starts.size(); ++i) {
      const RVO::Vector2 at = peer->getAgentPosition(i);
      const lod::Float3 wanted = scene.preferred_velocity(i, {at.x(), at.y(), 0});
      peer->setAgentPrefVelocity(i, {wanted.x, wanted.y});
    }
  };
  return {"RVO2", &scene, steer, [peer] { peer->doStep(); }};
}

}  // namespace
}  // namespace lodbench::microbench

int main() {
  using namespace lodbench::microbench;
  for (const CrowdScene& scene : {ring(1000), field(10'000, 400), four_blocks(), field_with_blocks(10'000, 100)})
    race_peer(rvo2(scene), lodbench::lod::Avoidance::orca);
}
