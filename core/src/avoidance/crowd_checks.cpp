// A crowd's invariants.
#include <algorithm>

#include "core/src/avoidance/crowd_state.hpp"

namespace lodbench::lod {
namespace {

/// Whether the tree has the agent's position, and each box on the way up from its packet holds that.
bool is_in_tree(const PacketTree& tree, Slot slot, Float2 position) {
  std::uint32_t child = slot / packet_size;
  const Points& points = tree.points(child);
  if (Float2{points.x[slot % packet_size], points.y[slot % packet_size]} != position) return false;
  for (std::size_t level = 0; level <= tree.top(); ++level, child /= packet_size) {
    const auto& [low, high] = tree.node(level, child / packet_size);
    const std::uint32_t box = child % packet_size;
    if (position.x < low.x[box] || position.x > high.x[box] || position.y < low.y[box] || position.y > high.y[box])
      return false;
  }
  return child == 0;
}

}  // namespace

bool Crowd::State::indices_agree() const {
  std::vector<bool> is_taken(entries.size());
  for (Slot slot = 0; slot < agents.count; ++slot) {
    const std::uint32_t index = agents.indices[slot];
    if (index >= entries.size() || entries[index].slot != slot || entries[index].generation % 2 == 0) return false;
    is_taken[index] = true;
  }
  for (const std::uint32_t index : free_indices) {
    if (index >= entries.size() || is_taken[index]) return false;
    is_taken[index] = true;
  }
  return std::ranges::count_if(entries, [](Entry entry) { return entry.generation % 2 == 1; }) == agents.count;
}

bool Crowd::validate() const {
  const State& crowd = *state_;
  if (!crowd.indices_agree()) return false;
  for (Slot slot = 0; slot < crowd.agents.count; ++slot) {
    if (!is_finite(crowd.agents.position(slot)) || !is_finite(crowd.agents.velocity(slot))) return false;
    // After an edit, the tree is fitted again when it is next needed.
    if (!crowd.is_edited && !is_in_tree(crowd.tree, slot, crowd.agents.motions[slot].position)) return false;
  }
  return true;
}

}  // namespace lodbench::lod
