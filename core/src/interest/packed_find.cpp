// InterestQuery::accepts for sixteen objects or boxes at once, operation by operation.
#include <array>
#include <bit>

#include "core/src/interest/packed_forest.hpp"
#include "core/src/spatial/simd_targets.hpp"
#include "core/support/bits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/src/interest/packed_find.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/src/spatial/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {
namespace {

class Search {
 public:
  Search(const InterestQuery& query, std::vector<std::uint32_t>& found) : query_(query), found_(found) {}

  void flush() {
    found_.insert(found_.end(), kept_.begin(), kept_.begin() + count_);
    count_ = 0;
  }

  /// `objects_of(first)` gives the numbers of the objects from that lane on.
  template <typename ObjectsOf>
  HWY_INLINE void test_leaf(const PackedLeaf& leaf, const ObjectsOf& objects_of) {
    std::uint32_t count = count_;
    for (std::uint32_t first = 0; first < packet_size; first += lanes) {
      const Mask is_accepted = needed_sq(leaf.centers, leaf.centers, first) <= load(&leaf.radii_sq[first]);
      store(bits_of(compress(floats_of(objects_of(first)), is_accepted)), &kept_[count]);
      count += static_cast<std::uint32_t>(hn::CountTrue(FloatTag(), is_accepted));
    }
    count_ = count;
    if (count > kept_.size() - packet_size) flush();
  }

  /// Returns the comparisons.
  std::uint64_t test_node(const PackedForest& forest, const PackedTree& tree, std::uint32_t level,
                          std::uint32_t index) {
    const PackedNode& node = forest.nodes[tree.first_nodes[level] + index];
    std::uint32_t some = 0;
    std::uint32_t every = 0;
    for (std::uint32_t first = 0; first < packet_size; first += lanes) {
      some |= set_of(needed_sq(node.low, node.high, first) <= load(&node.largest_sq[first])) << first;
      every |= set_of(needed_sq(node.high, node.low, first) <= load(&node.smallest_sq[first])) << first;
    }
    const std::uint32_t first_child = index * packet_size;
    std::uint64_t comparisons = std::min(packet_size, tree.children[level] - first_child);
    const std::uint32_t* objects = &forest.objects[std::size_t{tree.first_leaf} * packet_size];
    if (level == 0) {
      for (; every != 0; some &= ~(every & -every), every &= every - 1)
        keep_leaf(objects +
                  std::size_t{first_child + static_cast<std::uint32_t>(std::countr_zero(every))} * packet_size);
      comparisons += packet_size * static_cast<std::uint32_t>(std::popcount(some));
      for (; some != 0; some &= some - 1) {
        const std::size_t leaf = first_child + static_cast<std::uint32_t>(std::countr_zero(some));
        test_leaf(forest.leaves[tree.first_leaf + leaf],
                  [&](std::uint32_t first) HWY_ATTR { return load(objects + leaf * packet_size + first); });
      }
      return comparisons;
    }
    const std::size_t below = std::size_t{packet_size} << 4 * level;
    each_bit(every, [&](std::size_t lane) {
      found_.insert(found_.end(), objects + (first_child + lane) * below, objects + (first_child + lane + 1) * below);
    });
    for (some &= ~every; some != 0; some &= some - 1)
      comparisons +=
          test_node(forest, tree, level - 1, first_child + static_cast<std::uint32_t>(std::countr_zero(some)));
    return comparisons;
  }

 private:
  /// The least squared radius at the boxes' nearest points. With the corners swapped, it is that at their farthest.
  [[nodiscard]] HWY_INLINE Floats needed_sq(const Points& low, const Points& high, std::uint32_t first) const {
    const auto gap = [first](const Column& lows, const Column& highs, float from, float to) HWY_ATTR {
      return hn::Max(hn::Max(load(&lows[first]) - all(to), all(from) - load(&highs[first])), all(0));
    };
    const Floats x = gap(low.x, high.x, query_.low.x, query_.high.x);
    const Floats y = gap(low.y, high.y, query_.low.y, query_.high.y);
    const Floats z = gap(low.z, high.z, query_.low.z, query_.high.z);
    return all(query_.least_ratio_sq) * (x * x + y * y + z * z);
  }

  HWY_INLINE void keep_leaf(const std::uint32_t* objects) {
    for (std::uint32_t first = 0; first < packet_size; first += lanes)
      store(load(objects + first), &kept_[count_ + first]);
    count_ += packet_size;
    if (count_ > kept_.size() - packet_size) flush();
  }

  const InterestQuery query_;
  std::vector<std::uint32_t>& found_;
  std::uint32_t count_ = 0;
  std::array<std::uint32_t, 1024> kept_;
};

std::uint64_t find_in_forest(const PackedForest& forest, const InterestQuery& query,
                             std::vector<std::uint32_t>& found) {
  Search search(query, found);
  std::uint64_t comparisons = 0;
  for (const PackedTree& tree : forest.trees) comparisons += search.test_node(forest, tree, tree.top, 0);
  search.flush();
  return comparisons;
}

void find_in_leaves(std::span<const PackedLeaf> leaves, const InterestQuery& query, std::vector<std::uint32_t>& found) {
  Search search(query, found);
  for (std::uint32_t leaf = 0; leaf < leaves.size(); ++leaf)
    search.test_leaf(leaves[leaf], [leaf](std::uint32_t first) HWY_ATTR {
      return hn::Iota(IntTag(), 0) + all_ints(leaf * packet_size + first);
    });
  search.flush();
}

}  // namespace
}  // namespace lodbench::lod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lodbench::lod {

HWY_EXPORT(find_in_forest);
HWY_EXPORT(find_in_leaves);

std::uint64_t find_in_forest(const PackedForest& forest, const InterestQuery& query,
                             std::vector<std::uint32_t>& found) {
  return HWY_DYNAMIC_DISPATCH(find_in_forest)(forest, query, found);
}

void find_in_leaves(std::span<const PackedLeaf> leaves, const InterestQuery& query, std::vector<std::uint32_t>& found) {
  HWY_DYNAMIC_DISPATCH(find_in_leaves)(leaves, query, found);
}

}  // namespace lodbench::lod
#endif
