// HRVO beside an installed HRVO library, which steers to its goals itself.
#include <HRVO.h>

#include "runners/microbench/crowd/race.hpp"

int main() {
  using namespace lodbench::microbench;
  const CrowdScene scene = ring(250);
  const lodbench::lod::AgentSettings& own = scene.settings;
  hrvo::Simulator peer;
  peer.setTimeStep(step_s);
  peer.setAgentDefaults(own.neighbor_distance, own.max_neighbors, own.radius, own.radius, own.preferred_speed,
                        own.max_speed);
  for (std::size_t i = 0; i < scene.starts.size(); ++i)
    peer.addAgent({scene.starts[i].x, scene.starts[i].y}, peer.addGoal({scene.targets[i].x, scene.targets[i].y}));
  race_peer({"HRVO", &scene, [] {}, [&peer] { peer.doStep(); }}, lodbench::lod::Avoidance::hrvo);
}
