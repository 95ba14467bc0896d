#include "core/src/interest/packed_forest.hpp"

#include <bit>
#include <tuple>

#include "core/src/interest/decay.hpp"

namespace lodbench::lod {
namespace {

/// Each tree costs every query a few nodes, so a rare size joins the class of the next smaller ones.
constexpr std::size_t least_class_size = 8 * fan;
constexpr std::size_t classes = 86;

/// Larger objects first. The radii of a class differ by up to a factor of 2.8.
std::size_t class_of(float radius_sq) {
  assert(radius_sq >= 0);
  return classes - 1 - (std::bit_cast<std::uint32_t>(radius_sq) >> 23U) / 3;
}

/// The `radius` of the bounds is the largest squared radius.
struct Summary {
  Bounds bounds{{}, {}, vacant_sq};
  float smallest_sq = 3e38F;
};

Summary summary_of(const FanPoints& low, const FanPoints& high, const FanColumn& largest_sq,
                   const FanColumn& smallest_sq) {
  Summary all;
  for (std::size_t i = 0; i < fan; ++i) {
    all.smallest_sq = std::min(all.smallest_sq, smallest_sq[i]);
    if (largest_sq[i] < 0) continue;
    const Bounds own{{low.x[i], low.y[i], low.z[i]}, {high.x[i], high.y[i], high.z[i]}, largest_sq[i]};
    all.bounds = all.bounds.radius < 0 ? own : joined(all.bounds, own);
  }
  return all;
}

Bounds bounds_in(const PackedNode& node, std::size_t lane) {
  return {{node.low.x[lane], node.low.y[lane], node.low.z[lane]},
          {node.high.x[lane], node.high.y[lane], node.high.z[lane]},
          node.largest_sq[lane]};
}

/// Of a child of the nodes at `level`, from what is in it.
Summary summary_of(const PackedForest& forest, const PackedTree& tree, std::uint32_t level, std::uint32_t child) {
  assert(level <= tree.top && child < tree.children[level]);
  if (level == 0) {
    const PackedLeaf& leaf = forest.leaves[tree.first_leaf + child];
    return summary_of(leaf.centers, leaf.centers, leaf.radii_sq, leaf.radii_sq);
  }
  const PackedNode& below = forest.nodes[tree.first_nodes[level - 1] + child];
  return summary_of(below.low, below.high, below.largest_sq, below.smallest_sq);
}

/// Sets the bounds of a child of the nodes at `level`.
void fit(PackedForest& forest, const PackedTree& tree, std::uint32_t level, std::uint32_t child) {
  PackedNode& node = forest.nodes[tree.first_nodes[level] + child / fan];
  const std::size_t lane = child % fan;
  const Summary summary = summary_of(forest, tree, level, child);
  if (level == 0) forest.span += span_of(summary.bounds) - span_of(bounds_in(node, lane));
  const auto& [low, high, largest_sq] = summary.bounds;
  std::tie(node.low.x[lane], node.low.y[lane], node.low.z[lane]) = std::tuple(low.x, low.y, low.z);
  std::tie(node.high.x[lane], node.high.y[lane], node.high.z[lane]) = std::tuple(high.x, high.y, high.z);
  node.largest_sq[lane] = largest_sq;
  node.smallest_sq[lane] = summary.smallest_sq;
}

void add_tree(PackedForest& forest, std::span<KdItem> items, std::span<const PackedEntry> entries) {
  assert(!items.empty());
  order_for_tree(items, fan, fan);
  PackedTree tree{.first_leaf = static_cast<std::uint32_t>(forest.leaves.size()),
                  .leaves = static_cast<std::uint32_t>((items.size() + fan - 1) / fan)};
  forest.leaves.resize(tree.first_leaf + tree.leaves);
  forest.objects.resize(forest.leaves.size() * fan);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const PackedEntry& entry = entries[items[i].number];
    forest.leaves[tree.first_leaf + i / fan].set(i % fan, entry.center, entry.radius_sq);
    forest.objects[std::size_t{tree.first_leaf} * fan + i] = entry.object;
  }
  PackedNode empty{};
  empty.largest_sq.fill(vacant_sq);
  empty.smallest_sq.fill(vacant_sq);
  for (std::uint32_t children = tree.leaves;; ++tree.top) {
    assert(tree.top < tree.first_nodes.size());
    tree.first_nodes[tree.top] = static_cast<std::uint32_t>(forest.nodes.size());
    tree.children[tree.top] = children;
    const std::uint32_t count = (children + fan - 1) / fan;
    forest.nodes.resize(forest.nodes.size() + count, empty);
    for (std::uint32_t child = 0; child < children; ++child) fit(forest, tree, tree.top, child);
    if (count == 1) break;
    children = count;
  }
  forest.trees.push_back(tree);
}

const PackedTree& tree_of(const PackedForest& forest, std::uint32_t leaf) {
  assert(leaf < forest.leaves.size());
  return *(std::ranges::upper_bound(forest.trees, leaf, {}, &PackedTree::first_leaf) - 1);
}

}  // namespace

void PackedForest::build(std::span<const PackedEntry> entries, std::vector<KdItem>& scratch) {
  trees.clear();
  nodes.clear();
  leaves.clear();
  leaves.reserve(entries.size() / fan + classes);
  objects.reserve(leaves.capacity() * fan);
  span = 0;

  std::array<std::size_t, classes + 1> ends{};
  for (const PackedEntry& entry : entries) ++ends[class_of(entry.radius_sq) + 1];
  for (std::size_t number = 0; number < classes; ++number) ends[number + 1] += ends[number];
  scratch.resize(entries.size());
  for (std::uint32_t i = 0; i < entries.size(); ++i) {
    const auto [x, y, z] = entries[i].center;
    scratch[ends[class_of(entries[i].radius_sq)]++] = {{x, y, z}, i};
  }
  std::size_t first = 0;
  for (const std::size_t end : ends) {
    if (end == first || (end - first < least_class_size && end < entries.size())) continue;
    add_tree(*this, std::span(scratch).subspan(first, end - first), entries);
    first = end;
  }
}

void PackedForest::refit(std::vector<std::uint32_t>& changed_leaves) {
  std::ranges::sort(changed_leaves);
  for (std::size_t i = 0; i < changed_leaves.size(); ++i) {
    const PackedTree& tree = tree_of(*this, changed_leaves[i]);
    std::uint32_t child = changed_leaves[i] - tree.first_leaf;
    const bool has_next = i + 1 < changed_leaves.size() && changed_leaves[i + 1] < tree.first_leaf + tree.leaves;
    std::uint32_t next = has_next ? changed_leaves[i + 1] - tree.first_leaf : ~0U;
    // What the next leaf shares with this one is left to it.
    for (std::uint32_t level = 0; level <= tree.top && child != next; ++level, child /= fan, next /= fan)
      fit(*this, tree, level, child);
  }
  changed_leaves.clear();
}

Bounds PackedForest::bounds_of_leaf(std::uint32_t leaf) const {
  const PackedTree& tree = tree_of(*this, leaf);
  return bounds_in(nodes[tree.first_nodes[0] + (leaf - tree.first_leaf) / fan], (leaf - tree.first_leaf) % fan);
}

void PackedForest::append_entries(std::vector<PackedEntry>& entries) const {
  for (std::size_t slot = 0; slot < leaves.size() * fan; ++slot) {
    const PackedLeaf& leaf = leaves[slot / fan];
    const std::size_t lane = slot % fan;
    if (leaf.radii_sq[lane] >= 0)
      entries.push_back(
          {{leaf.centers.x[lane], leaf.centers.y[lane], leaf.centers.z[lane]}, leaf.radii_sq[lane], objects[slot]});
  }
}

bool PackedForest::validate() const {
  std::size_t leaves_in_trees = 0;
  for (const PackedTree& tree : trees) {
    if (tree.first_leaf != leaves_in_trees || tree.children[tree.top] > fan) return false;
    leaves_in_trees += tree.leaves;
    for (std::uint32_t level = 0; level <= tree.top; ++level) {
      for (std::uint32_t child = 0; child < tree.children[level]; ++child) {
        const PackedNode& node = nodes[tree.first_nodes[level] + child / fan];
        const Summary tightest = summary_of(*this, tree, level, child);
        if (bounds_in(node, child % fan) != tightest.bounds || node.smallest_sq[child % fan] != tightest.smallest_sq)
          return false;
      }
    }
  }
  return leaves_in_trees == leaves.size();
}

}  // namespace lodbench::lod
