#include "core/src/stats/tree.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/support/random.hpp"

namespace lodbench::stats {
namespace {

constexpr std::size_t tree_depth = 5;
constexpr std::size_t random_split_depth = 2;
/// Each leaf is taken to hold this much more weight, with no error, so that small leaves say little.
constexpr double leaf_prior_weight = 10;
constexpr double lightest_leaf = 3;
/// On noise, the gain of one given split is about chi-squared with one degree of freedom.
constexpr double worthwhile_gain = 4;
constexpr double outstanding_gain = 14;

Pull operator+(Pull one, Pull other) {
  return {one.error + other.error, one.weight + other.weight};
}

Pull operator-(Pull one, Pull other) {
  return {one.error - other.error, one.weight - other.weight};
}

double explained_by(Pull leaf) {
  return leaf.error * leaf.error / (leaf.weight + leaf_prior_weight);
}

double leaf_value(Pull leaf) {
  const double beyond_chance = std::abs(leaf.error) - 0.5 * std::sqrt(std::max(leaf.weight, 0.0));
  return beyond_chance > 0 ? std::copysign(beyond_chance, leaf.error) / (leaf.weight + leaf_prior_weight) : 0;
}

struct TreeSplit {
  std::size_t column = 0;
  /// These go to the right. Without any, there is no split.
  std::vector<std::uint8_t> bins;
  double gain = 0;
};

/// Tries to send the first few bins of `order` to the right. `handicap` is taken off each gain.
void try_splits(std::size_t column, std::span<const Pull> sums, std::span<const std::uint8_t> order, Pull total,
                double handicap, TreeSplit& best) {
  const double before = explained_by(total) + handicap;
  std::size_t taken = 0;
  Pull right;
  for (std::size_t i = 0; i < order.size(); ++i) {
    right = right + sums[order[i]];
    if (right.weight < lightest_leaf || total.weight - right.weight < lightest_leaf) continue;
    const double gain = explained_by(right) + explained_by(total - right) - before;
    if (gain > best.gain) {
      best.gain = gain;
      taken = i + 1;
    }
  }
  if (taken == 0) return;
  best.column = column;
  best.bins.assign(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(taken));
}

class TreeGrower {
 public:
  TreeGrower(const TreeTask& task, std::span<double> values) : task_(task), values_(values) {
    for (const Bins& column : task.columns) starts_.push_back(starts_.back() + column.count());
  }

  Tree grow(std::span<std::uint32_t> rows) && {
    spare_rows_.resize(rows.size());
    tree_.nodes.resize(1);
    grow_node(0, rows, histogram_of(rows), 0);
    return std::move(tree_);
  }

 private:
  /// The sum of the pulls in each bin, column after column.
  using Histogram = std::vector<Pull>;

  [[nodiscard]] Histogram histogram_of(std::span<const std::uint32_t> rows) const {
    Histogram histogram(starts_.back());
    const std::size_t columns = task_.columns.size();
    for (const std::uint32_t row : rows) {
      const Pull pull = task_.pulls[row];
      const std::uint8_t* bins = &task_.bins[row * columns];
      for (std::size_t column = 0; column < columns; ++column) {
        Pull& sum = histogram[starts_[column] + bins[column]];
        sum = sum + pull;
      }
    }
    return histogram;
  }

  [[nodiscard]] std::span<const Pull> sums_in(const Histogram& histogram, std::size_t column) const {
    return std::span(histogram).subspan(starts_[column], task_.columns[column].count());
  }

  [[nodiscard]] TreeSplit best_split(const Histogram& histogram, Pull total) const {
    TreeSplit best;
    std::vector<std::uint8_t> order;
    for (std::size_t column = 0; column < task_.columns.size(); ++column) {
      const std::span<const Pull> sums = sums_in(histogram, column);
      order.resize(sums.size());
      std::iota(order.begin(), order.end(), missing_bin);
      // Taking one histogram from another leaves specks of rounding in empty bins.
      const auto is_empty = [&sums](std::uint8_t bin) { return sums[bin].weight < 1e-6; };
      if (task_.columns[column].is_text()) {
        std::erase_if(order, is_empty);
        const auto rank = [&sums](std::uint8_t bin) {
          return std::pair(sums[bin].error / (sums[bin].weight + leaf_prior_weight), bin);
        };
        std::ranges::sort(order, {}, rank);
        // Sorting texts by their error gains this much from noise alone, which would let names crowd out the rest.
        const double from_noise = 2 * std::numbers::inv_pi * std::max(static_cast<double>(order.size()) - 2, 0.0);
        try_splits(column, sums, order, total, from_noise, best);
      } else {
        // Missing cells may go with the low numbers or with the high ones.
        try_splits(column, sums, order, total, 0, best);
        if (!is_empty(missing_bin)) try_splits(column, sums, std::span(order).subspan(1), total, 0, best);
      }
    }
    return best;
  }

  /// Roots take the columns in turn. Numbers are cut in their middle half, and texts are dealt out by a coin.
  [[nodiscard]] TreeSplit random_split(const Histogram& histogram, Pull total, std::uint32_t node) const {
    const auto draw = [&](std::size_t counter) { return random_bits(task_.number, node, 0, counter); };
    TreeSplit split{.column = (node == 0 ? task_.number / 2 : draw(most_bins)) % task_.columns.size()};
    const std::span<const Pull> sums = sums_in(histogram, split.column);
    const double wanted = total.weight * (0.25 + 0.5 * to_unit_interval(draw(most_bins + 1)));
    double weight = 0;
    for (std::size_t bin = 0; bin < sums.size(); ++bin) {
      const bool goes_right =
          task_.columns[split.column].is_text() ? draw(bin) % 2 == 0 : weight + sums[bin].weight / 2 < wanted;
      weight += sums[bin].weight;
      if (goes_right) split.bins.push_back(static_cast<std::uint8_t>(bin));
    }
    return split;
  }

  [[nodiscard]] TreeSplit chosen_split(const Histogram& histogram, Pull total, std::uint32_t node,
                                       std::size_t depth) const {
    if (depth == tree_depth) return {};
    TreeSplit best = best_split(histogram, total);
    if (task_.number % 2 == 1 && depth < random_split_depth && best.gain < outstanding_gain)
      return random_split(histogram, total, node);
    return depth == 0 || best.gain >= worthwhile_gain ? std::move(best) : TreeSplit();
  }

  /// Moves the rows that go left to the front, and counts them. Both parts keep their order, and so do the sums.
  std::size_t divide(std::span<std::uint32_t> rows, const Tree::Node& node) {
    const std::size_t columns = task_.columns.size();
    std::size_t left = 0;
    std::size_t right = 0;
    for (const std::uint32_t row : rows) {
      // Both places are written, as a branch here could not be predicted.
      const auto goes_right = static_cast<std::size_t>(node.goes_right[task_.bins[row * columns + node.column]]);
      rows[left] = spare_rows_[right] = row;
      left += 1 - goes_right;
      right += goes_right;
    }
    std::copy_n(spare_rows_.begin(), right, rows.subspan(left).begin());
    return left;
  }

  void grow_node(std::uint32_t place, std::span<std::uint32_t> rows, Histogram histogram, std::size_t depth) {
    const std::span<const Pull> sums = sums_in(histogram, 0);
    const Pull total = std::accumulate(sums.begin(), sums.end(), Pull(), [](Pull sum, Pull bin) { return sum + bin; });
    const TreeSplit split = chosen_split(histogram, total, place, depth);
    if (split.bins.empty()) {
      const double value = leaf_value(total);
      tree_.nodes[place].value = value;
      for (const std::uint32_t row : rows) values_[row] = value;
      return;
    }
    Tree::Node node{.left = static_cast<std::uint32_t>(tree_.nodes.size()),
                    .column = static_cast<std::uint32_t>(split.column),
                    .gain = split.gain};
    for (const std::uint8_t bin : split.bins) node.goes_right.set(bin);
    tree_.nodes[place] = node;
    tree_.nodes.resize(tree_.nodes.size() + 2);

    const std::span<std::uint32_t> left = rows.first(divide(rows, node));
    const std::span<std::uint32_t> right = rows.subspan(left.size());
    // Only the smaller child's rows are counted. The other's histogram is what is left of the parent's.
    Histogram other = histogram_of(left.size() < right.size() ? left : right);
    for (std::size_t bin = 0; bin < histogram.size(); ++bin) histogram[bin] = histogram[bin] - other[bin];
    if (left.size() < right.size()) histogram.swap(other);
    grow_node(node.left, left, std::move(histogram), depth + 1);
    grow_node(node.left + 1, right, std::move(other), depth + 1);
  }

  const TreeTask& task_;
  std::span<double> values_;
  /// Where each column starts in a histogram, and where the last one ends.
  std::vector<std::size_t> starts_{0};
  std::vector<std::uint32_t> spare_rows_;
  Tree tree_;
};

}  // namespace

Tree grow_tree(const TreeTask& task, std::vector<std::uint32_t> rows, std::span<double> values) {
  return TreeGrower(task, values).grow(rows);
}

}  // namespace lodbench::stats
