#include "core/src/avoidance/spatial_order.hpp"

#include <algorithm>
#include <span>

namespace lodbench::lod {
namespace {

using Item = SpatialOrder::Item;

/// Half a packet, which fills the lanes of AVX2.
constexpr std::size_t leaf_items = packet_size / 2;
constexpr std::size_t items_per_job = 2048;

std::size_t longest_axis(std::span<const Item> items) {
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
std::size_t partition(std::span<Item> items, const Passes& passes) {
  std::size_t passed = 0;
  for (Item& item : items) {
    const Item moved = item;
    item = items[passed];
    items[passed] = moved;
    passed += passes(moved) ? 1U : 0U;
  }
  return passed;
}

/// Moves the `count` lowest items to the front. std::nth_element is slower, and its order differs between libraries.
void select(std::span<Item> items, std::size_t count, std::size_t axis) {
  std::uint64_t state = items.size();
  const auto draw = [&] {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return items[((state >> 32U) * items.size()) >> 32U].position[axis];
  };
  while (count > 0 && count < items.size()) {
    const std::array sample{draw(), draw(), draw()};
    const float pivot = std::max(std::min(sample[0], sample[1]), std::min(std::max(sample[0], sample[1]), sample[2]));
    std::size_t below = partition(items, [=](const Item& item) { return item.position[axis] < pivot; });
    if (below > count) {
      items = items.first(below);
      continue;
    }
    if (below == 0)
      below = std::min(count, partition(items, [=](const Item& item) { return item.position[axis] <= pivot; }));
    items = items.subspan(below);
    count -= below;
  }
}

/// Cuts the items in two, and returns the size of the first part.
std::size_t cut(std::span<Item> items) {
  std::size_t unit = items.size() > packet_size ? packet_size : leaf_items;
  while (unit * packet_size < items.size()) unit *= packet_size;
  const std::size_t first_part = (items.size() + unit - 1) / unit / 2 * unit;
  select(items, first_part, longest_axis(items));
  return first_part;
}

void cut_to_leaves(std::span<Item> items) {
  if (items.size() <= leaf_items) return;
  const std::size_t first_part = cut(items);
  cut_to_leaves(items.first(first_part));
  cut_to_leaves(items.subspan(first_part));
}

template <typename T>
void take(const std::vector<T>& from, std::span<const Item> items, std::size_t first, std::vector<T>& to) {
  for (const Item& item : items) to[first++] = from[item.slot];
}

void take_all(const Agents& from, std::span<const Item> items, std::size_t first, Agents& to) {
  take(from.motions, items, first, to.motions);
  take(from.carries, items, first, to.carries);
  take(from.heights, items, first, to.heights);
  take(from.traits, items, first, to.traits);
  take(from.limits, items, first, to.limits);
  take(from.aims, items, first, to.aims);
  take(from.paces, items, first, to.paces);
  take(from.destinations, items, first, to.destinations);
  take(from.indices, items, first, to.indices);
}

}  // namespace

void SpatialOrder::sort(Agents& agents, const ParallelFor& parallel_for) {
  items_.resize(agents.count);
  for (Slot slot = 0; slot < agents.count; ++slot) {
    const Float3 position = agents.position(slot);
    items_[slot] = {{position.x, position.y, position.z}, slot};
  }

  ranges_.assign(1, {0, items_.size()});
  while (std::ranges::max(ranges_, {}, &Range::count).count > items_per_job) {
    halves_.resize(2 * ranges_.size());
    parallel_for(ranges_.size(), [this](std::size_t job) {
      const auto [first, count] = ranges_[job];
      const std::size_t first_part = count > items_per_job ? cut({items_.data() + first, count}) : count;
      halves_[2 * job] = {first, first_part};
      halves_[2 * job + 1] = {first + first_part, count - first_part};
    });
    std::erase_if(halves_, [](Range range) { return range.count == 0; });
    ranges_.assign(halves_.begin(), halves_.end());
  }

  sorted_.count = agents.count;
  sorted_.each_array([&agents](auto& array) { array.resize(agents.motions.size()); });
  parallel_for(ranges_.size(), [this, &agents](std::size_t job) {
    const std::span<Item> items(items_.data() + ranges_[job].first, ranges_[job].count);
    cut_to_leaves(items);
    take_all(agents, items, ranges_[job].first, sorted_);
  });
  std::swap(agents, sorted_);
}

}  // namespace lodbench::lod
