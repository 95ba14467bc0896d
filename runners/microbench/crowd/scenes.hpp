// Crowds as plain data, which any library can be given.
#pragma once

#include <string>
#include <vector>

#include "lodbench/crowd.hpp"

namespace lodbench::microbench {

inline constexpr float step_s = 0.25F;

struct CrowdScene {
  std::string name;
  int steps;
  lod::AgentSettings settings;
  std::vector<lod::Float3> starts;
  /// Goals, or else velocities.
  std::vector<lod::Float3> targets;
  bool has_goals = true;
  /// Anticlockwise.
  std::vector<lod::Obstacle> obstacles;

  [[nodiscard]] lod::Float3 preferred_velocity(std::size_t agent, lod::Float3 position) const;
};

/// Each runs for about as long as its agents need to cross.
CrowdScene ring(int agents);
CrowdScene sphere(int agents);
CrowdScene four_blocks();
/// A lattice of spacing 5 m, with random headings.
CrowdScene field(int agents, int steps);
/// The same, with a square block in place of every 4 of 36 agents.
CrowdScene field_with_blocks(int agents, int steps);

}  // namespace lodbench::microbench
