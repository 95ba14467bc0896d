// The invariants of a tree of boxes that lies in one array, each node before its two subtrees.
#pragma once

#include <cstddef>
#include <span>

namespace lodbench::lod {

/// Whether the leaves list the items from 0 up to `items` in order, and each box holds all the items below it.
/// A node has `first`, `count`, which is 0 unless it is a leaf, and `after_subtree`. `holds(node, item)` tests a box.
template <typename Node, typename Holds>
bool is_sound_flat_tree(std::span<const Node> nodes, std::size_t items, const Holds& holds) {
  std::size_t listed = 0;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Node& node = nodes[index];
    const std::size_t after = node.after_subtree;
    if (node.first != listed || after <= index || after > nodes.size()) return false;
    if ((node.count > 0) != (after == index + 1)) return false;
    const std::size_t end = after < nodes.size() ? nodes[after].first : items;
    if (end > items) return false;
    for (std::size_t item = node.first; item < end; ++item) {
      if (!holds(node, item)) return false;
    }
    listed += node.count;
  }
  return listed == items;
}

}  // namespace lodbench::lod
