// A tree of boxes over the packets, sixteen wide. Its shape follows from the number of agents, so only the boxes
// change, and it stays correct however badly the agents are ordered.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/src/avoidance/agents.hpp"

namespace lodbench::lod {

/// Sixteen boxes. Unused ones hold nothing, and unused points are far from everything.
struct Boxes {
  Points low;
  Points high;
};

/// Enough for 2^32 agents.
inline constexpr std::size_t most_tree_levels = 8;

class PacketTree {
 public:
  void resize(std::uint32_t agents);
  /// Copies the positions of some packets, and fits their boxes. Threads may do this for different packets.
  void fit_packets(const Agents& agents, std::uint32_t first, std::uint32_t last, bool has_height);
  /// Fits the boxes above the packets. Returns the mean over packets of their boxes' summed sides.
  float fit_branches();

  [[nodiscard]] const Points& points(std::uint32_t packet) const { return points_[packet]; }
  /// Box i of node n holds node 16 n + i of the level below, or at level 0 that packet.
  [[nodiscard]] const Boxes& node(std::size_t level, std::uint32_t index) const { return levels_[level][index]; }
  /// The level whose node 0 is the root.
  [[nodiscard]] std::size_t top() const { return top_; }

 private:
  std::uint32_t packets_ = 0;
  std::size_t top_ = 0;
  std::vector<Points> points_;
  std::array<std::vector<Boxes>, most_tree_levels> levels_;
};

}  // namespace lodbench::lod
