// One regression tree on binned rows, grown from histograms (Ke et al., "LightGBM", 2017).
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/src/stats/binning.hpp"

namespace lodbench::stats {

/// What one row asks of a tree, or the sum of that over many rows.
struct Pull {
  /// The error that is left to explain, times the weight. An error is about 1 in size, and a weight at most 1.
  double error = 0;
  double weight = 0;
};

struct Tree {
  struct Node {
    /// The place of its left child, which the right one follows. 0 for a leaf.
    std::uint32_t left = 0;
    std::uint32_t column = 0;
    /// The bins of `column` whose rows go to the right.
    std::bitset<most_bins> goes_right;
    /// By how much its split lowered the sum of the squared errors.
    double gain = 0;
    /// The mean error of a leaf's rows, drawn towards 0 by as much as chance could explain.
    double value = 0;
  };

  /// The value of the leaf that a row reaches. `row` points to its bins, one for each column.
  [[nodiscard]] double value_of(const std::uint8_t* row) const {
    const Node* node = nodes.data();
    while (node->left != 0) node = &nodes[node->left + (node->goes_right[row[node->column]] ? 1U : 0U)];
    return node->value;
  }

  /// The root is the first.
  std::vector<Node> nodes;
};

/// What a tree is fitted to. It owns nothing.
struct TreeTask {
  std::span<const Bins> columns;
  /// As `append_binned` makes them, with one of `pulls` for each row.
  std::span<const std::uint8_t> bins;
  std::span<const Pull> pulls;
  /// Trees with an odd number split at random near the root, where no split stands out. Only so can they find a
  /// difference that lies in two columns together and in neither alone. The number also keys those draws.
  std::size_t number = 0;
};

/// Fits a tree to those of the task's rows that are listed. `values` gets each one's `value_of`, at its row's place.
Tree grow_tree(const TreeTask& task, std::vector<std::uint32_t> rows, std::span<double> values);

}  // namespace lodbench::stats
