// Objects in leaves of eight, in a tree for each class of sizes. A tree's shape follows from its number of leaves.
#pragma once

#include <array>

#include "core/src/interest/ball_pack.hpp"
#include "core/src/spatial/kd_order.hpp"
#include "lodbench/interest.hpp"

namespace lodbench::lod {

/// Sixteen would test a third more nodes and objects.
inline constexpr std::uint32_t fan = 8;
using FanColumn = std::array<float, fan>;
using FanPoints = PointsOf<fan>;
using PackedLeaf = BallPack<fan>;

/// The bounds of eight children.
struct alignas(64) PackedNode {
  FanPoints low;
  FanPoints high;
  FanColumn largest_sq;
  /// If even this is accepted at the farthest corner, so is the whole child, without a look at it.
  FanColumn smallest_sq;
};

struct PackedTree {
  std::uint32_t first_leaf = 0;
  std::uint32_t leaves = 0;
  /// From the level above the leaves to the root: where its nodes start, and how many children they have in all.
  std::uint32_t top = 0;
  std::array<std::uint32_t, 11> first_nodes{};
  std::array<std::uint32_t, 11> children{};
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
  /// By slot, which is 8 leaf + lane.
  std::vector<std::uint32_t> objects;
  /// The summed sides of the leaves' boxes.
  double span = 0;

  void build(std::span<const PackedEntry> entries, std::vector<KdItem>& scratch);
  /// After some leaves have changed. The list is used up.
  void refit(std::vector<std::uint32_t>& changed_leaves);
  /// Its `radius` is the largest squared radius.
  [[nodiscard]] Bounds bounds_of_leaf(std::uint32_t leaf) const;
  void append_entries(std::vector<PackedEntry>& entries) const;
  /// Whether each node's bounds are the tightest for what is below it.
  [[nodiscard]] bool validate() const;
};

/// Appends the accepted objects and returns the comparisons. Its plain twin is InterestQuery::accepts.
std::uint64_t find_in_forest(const PackedForest& forest, const InterestQuery& query, std::vector<std::uint32_t>& found);

}  // namespace lodbench::lod
