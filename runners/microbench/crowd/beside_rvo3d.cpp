// 3D ORCA beside an installed RVO2-3D.
#include <RVO.h>

#include "runners/microbench/crowd/race.hpp"

int main() {
  using namespace lodbench::microbench;
  const CrowdScene scene = sphere(1000);
  const lodbench::lod::AgentSettings& own = scene.settings;
  RVO::RVOSimulator peer;
  peer.setTimeStep(step_s);
  peer.setAgentDefaults(own.neighbor_distance, own.max_neighbors, own.horizon_s, own.radius, own.max_speed);
  for (const auto& [x, y, z] : scene.starts) peer.addAgent({x, y, z});
  const auto steer = [&] {
    for (std::size_t i = 0; i < scene.starts.size(); ++i) {
      const RVO::Vector3 at = peer.getAgentPosition(i);
      const auto [x, y, z] = scene.preferred_velocity(i, {at.x(), at.y(), at.z()});
      peer.setAgentPrefVelocity(i, {x, y, z});
    }
  };
  race_peer({"RVO2-3D", &scene, steer, [&peer] { peer.doStep(); }}, lodbench::lod::Avoidance::orca_3d);
}
