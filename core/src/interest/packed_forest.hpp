// Objects in leaves of sixteen, in a tree for each class of sizes. A tree's shape follows from its number of leaves.
#pragma once

#include <array>

#include "core/src/spatial/kd_order.hpp"
#include "lodbench/interest.hpp"

namespace lodbench::lod {

/// As a squared radius, no query accepts it.
inline constexpr float vacant_sq = -1;

struct alignas(64) PackedLeaf {
  Points centers{};
  Column radii_sq;

  PackedLeaf() { radii_sq.fill(vacant_sq); }
  void set(std::size_t lane, Float3 center, float radius_sq) {
    centers.x[lane] = center.x;
    centers.y[lane] = center.y;
    centers.z[lane] = center.z;
    radii_sq[lane] = radius_sq;
  }
};

/// The bounds of sixteen children.
struct alignas(64) PackedNode {
  Points low;
  Points high;
  Column largest_sq;
  /// If even this is accepted at the farthest corner, so is the whole child, without a look at it.
  Column smallest_sq;
};

struct PackedTree {
  std::uint32_t first_leaf = 0;
  std::uint32_t leaves = 0;
  /// From the level above the leaves to the root: where its nodes start, and how many children they have in all.
  std::uint32_t top = 0;
  std::array<std::uint32_t, 8> first_nodes{};
  std::array<std::uint32_t, 8> children{};
};

struct PackedEntry {
  Float3 center;
  float radius_sq;
  std::uint32_t object;
};

struct PackedForest {
  std::vector<PackedTree> trees;
  std::vector<PackedNode> nodes;
  std::vector<PackedLeaf> leaves;
  /// By slot, which is 16 leaf + lane.
  std::vector<std::uint32_t> objects;
  /// The summed sides of the leaves' boxes.
  double span = 0;

  void build(std::span<const PackedEntry> entries, std::vector<KdItem>& scratch);
  /// After some leaves have changed. The list is used up.
  void refit(std::vector<std::uint32_t>& changed_leaves);
  /// Its `radius` is the largest squared radius.
  [[nodiscard]] Bounds bounds_of_leaf(std::uint32_t leaf) const;
  void append_entries(std::vector<PackedEntry>& entries) const;
};

/// Both append the accepted objects and return the comparisons. Their plain twin is InterestQuery::accepts.
std::uint64_t find_in_forest(const PackedForest& forest, const InterestQuery& query, std::vector<std::uint32_t>& found);
/// Here an object's number is its slot.
void find_in_leaves(std::span<const PackedLeaf> leaves, const InterestQuery& query, std::vector<std::uint32_t>& found);

}  // namespace lodbench::lod
