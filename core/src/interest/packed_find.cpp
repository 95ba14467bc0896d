// A query in a packed forest, with the children of a node in the lanes of one vector.
#include <bit>

#include "core/src/interest/packed_forest.hpp"
#include "core/src/spatial/simd_targets.hpp"

#define LODBENCH_MOST_LANES 8
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/src/interest/packed_find.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// The second builds on the first.
// clang-format off
#include "core/src/spatial/lanes.hpp"
#include "core/src/interest/accept_lanes.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {
namespace {

std::uint64_t test_leaves(const PackedForest& forest, const PackedTree& tree, std::span<const std::uint32_t> leaves,
                          Acceptor& acceptor) {
  for (const std::uint32_t index : leaves) {
    const std::size_t leaf = tree.first_leaf + index;
    acceptor.test(forest.leaves[leaf],
                  [&](std::uint32_t first) HWY_ATTR { return load(&forest.objects[leaf * fan + first]); });
  }
  return leaves.size() * fan;
}

/// Goes level by level, so that the children that pass are listed without a branch, and their cache misses overlap.
/// Returns the comparisons.
std::uint64_t test_nodes(const PackedForest& forest, const PackedTree& tree, std::uint32_t level,
                         std::span<const std::uint32_t> indices, Acceptor& acceptor) {
  const std::uint32_t* objects = &forest.objects[std::size_t{tree.first_leaf} * fan];
  const std::size_t objects_a_child = std::size_t{fan} << std::countr_zero(fan) * static_cast<int>(level);
  std::uint64_t comparisons = 0;
  std::array<std::uint32_t, 128> passed;
  while (!indices.empty()) {
    std::size_t count = 0;
    for (; !indices.empty() && count + fan <= passed.size(); indices = indices.subspan(1)) {
      const PackedNode& node = forest.nodes[tree.first_nodes[level] + indices[0]];
      comparisons += std::min(fan, tree.children[level] - indices[0] * fan);
      for (std::uint32_t first = 0; first < fan; first += lanes) {
        const std::uint32_t first_child = indices[0] * fan + first;
        const Mask whole = acceptor.needed_sq(node.high, node.low, first) <= load(&node.smallest_sq[first]);
        const Mask partly =
            hn::AndNot(whole, acceptor.needed_sq(node.low, node.high, first) <= load(&node.largest_sq[first]));
        store(bits_of(compress(floats_of(hn::Iota(IntTag(), 0) + all_ints(first_child)), partly)), &passed[count]);
        count += hn::CountTrue(FloatTag(), partly);
        for (std::uint32_t set = set_of(whole); set != 0; set &= set - 1)
          acceptor.keep(objects + (first_child + static_cast<std::uint32_t>(std::countr_zero(set))) * objects_a_child,
                        objects_a_child);
      }
    }
    const std::span<const std::uint32_t> children(passed.data(), count);
    comparisons += level == 0 ? test_leaves(forest, tree, children, acceptor)
                              : test_nodes(forest, tree, level - 1, children, acceptor);
  }
  return comparisons;
}

std::uint64_t find_in_forest(const PackedForest& forest, const InterestQuery& query,
                             std::vector<std::uint32_t>& found) {
  constexpr std::array<std::uint32_t, 1> root{0};
  Acceptor acceptor(query, found);
  std::uint64_t comparisons = 0;
  for (const PackedTree& tree : forest.trees) comparisons += test_nodes(forest, tree, tree.top, root, acceptor);
  acceptor.flush();
  return comparisons;
}

}  // namespace
}  // namespace lodbench::lod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lodbench::lod {

HWY_EXPORT(find_in_forest);

std::uint64_t find_in_forest(const PackedForest& forest, const InterestQuery& query,
                             std::vector<std::uint32_t>& found) {
  return HWY_DYNAMIC_DISPATCH(find_in_forest)(forest, query, found);
}

}  // namespace lodbench::lod
#endif
