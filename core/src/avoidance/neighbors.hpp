// Searches of the packet tree for one agent or point.
#pragma once

#include <vector>

#include "core/src/avoidance/packet_tree.hpp"

namespace lodbench::lod {

struct Neighbor {
  float distance_sq;
  Slot slot;
};

/// Replaces `found` with the agent's neighbours, nearest first and then by index.
void find_neighbors(const Agents& agents, const PacketTree& tree, Slot slot, float likely_reach,
                    std::vector<Neighbor>& found, Vertical vertical = {});

/// Replaces `found` with the agents that are closer than `distance`, in slot order.
void find_within(const PacketTree& tree, Float3 center, float distance, std::vector<Neighbor>& found,
                 Vertical vertical);

}  // namespace lodbench::lod
