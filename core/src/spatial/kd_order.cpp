#include "core/src/spatial/kd_order.hpp"

#include <algorithm>

namespace lodbench::lod {
namespace {

std::size_t longest_axis(std::span<const KdItem> items) {
  // A sample is enough for a large range.
  const std::size_t stride = items.size() / 64 + 1;
  std::array<float, 3> low = items[0].position;
  std::array<float, 3> high = low;
  for (std::size_t i = 0; i < items.size(); i += stride) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], items[i].position[axis]);
      high[axis] = std::max(high[axis], items[i].position[axis]);
    }
  }
  // A square would otherwise be cut now one way and now the other, which would reshuffle every agent's locality.
  constexpr float reluctance = 1.2F;
  std::size_t longest = 0;
  for (std::size_t axis = 1; axis < 3; ++axis) {
    if (high[axis] - low[axis] > reluctance * (high[longest] - low[longest])) longest = axis;
  }
  return longest;
}

/// Moves the items that pass to the front, without a branch that could be mispredicted. Returns their number.
template <typename Passes>
std::size_t partition(std::span<KdItem> items, const Passes& passes) {
  std::size_t passed = 0;
  for (KdItem& item : items) {
    const KdItem moved = item;
    item = items[passed];
    items[passed] = moved;
    passed += passes(moved) ? 1U : 0U;
  }
  return passed;
}

/// Moves the `count` lowest items to the front. std::nth_element is slower, and its order differs between libraries.
void select(std::span<KdItem> items, std::size_t count, std::size_t axis) {
  std::uint64_t state = items.size();
  const auto draw = [&] {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return items[((state >> 32U) * items.size()) >> 32U].position[axis];
  };
  while (count > 0 && count < items.size()) {
    const std::array sample{draw(), draw(), draw()};
    const float pivot = std::max(std::min(sample[0], sample[1]), std::min(std::max(sample[0], sample[1]), sample[2]));
    std::size_t below = partition(items, [=](const KdItem& item) { return item.position[axis] < pivot; });
    if (below > count) {
      items = items.first(below);
      continue;
    }
    if (below == 0)
      below = std::min(count, partition(items, [=](const KdItem& item) { return item.position[axis] <= pivot; }));
    items = items.subspan(below);
    count -= below;
  }
}

}  // namespace

std::size_t cut_between_units(std::span<KdItem> items, std::size_t unit) {
  const std::size_t first_part = (items.size() + unit - 1) / unit / 2 * unit;
  select(items, first_part, longest_axis(items));
  return first_part;
}

std::size_t cut_between_children(std::span<KdItem> items, std::size_t width) {
  std::size_t unit = items.size() > width ? width : width / 2;
  while (unit * width < items.size()) unit *= width;
  return cut_between_units(items, unit);
}

void order_for_tree(std::span<KdItem> items, std::size_t width, std::size_t part_size) {
  if (items.size() <= part_size) return;
  const std::size_t first_part = cut_between_children(items, width);
  order_for_tree(items.first(first_part), width, part_size);
  order_for_tree(items.subspan(first_part), width, part_size);
}

}  // namespace lodbench::lod
