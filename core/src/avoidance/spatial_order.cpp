#include "core/src/avoidance/spatial_order.hpp"

#include <algorithm>
#include <span>

namespace lodbench::lod {
namespace {

/// Half a packet, which fills the lanes of AVX2.
constexpr std::size_t leaf_items = packet_size / 2;
constexpr std::size_t items_per_job = 2048;

void take_all(const Agents& from, std::span<const KdItem> items, std::size_t first, Agents& to) {
  const auto take = [items, first](auto& sorted, const auto& array) {
    for (std::size_t i = 0; i < items.size(); ++i) sorted[first + i] = array[items[i].number];
  };
  to.each_array(take, from);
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
      const std::size_t first_part =
          count > items_per_job ? cut_between_children({items_.data() + first, count}, packet_size) : count;
      halves_[2 * job] = {first, first_part};
      halves_[2 * job + 1] = {first + first_part, count - first_part};
    });
    std::erase_if(halves_, [](Range range) { return range.count == 0; });
    ranges_.assign(halves_.begin(), halves_.end());
  }

  sorted_.count = agents.count;
  sorted_.each_array([&agents](auto& array) { array.resize(agents.motions.size()); });
  parallel_for(ranges_.size(), [this, &agents](std::size_t job) {
    const std::span<KdItem> items(items_.data() + ranges_[job].first, ranges_[job].count);
    order_for_tree(items, packet_size, leaf_items);
    take_all(agents, items, ranges_[job].first, sorted_);
  });
  std::swap(agents, sorted_);
}

}  // namespace lodbench::lod
