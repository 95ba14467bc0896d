#include "core/src/avoidance/neighbors.hpp"

#include <algorithm>

#include "core/support/bits.hpp"

namespace lodbench::lod {
namespace {

float larger(float a, float b) {
  return a > b ? a : b;
}

/// Where a search is made from. Whether it has floors is a constant, so that the loops below stay vectors.
template <bool HasFloors>
struct Probe {
  Float3 center;
  float floor_gap;

  [[nodiscard]] float distance_sq(Float3 offset) const {
    if constexpr (HasFloors) offset.z = Vertical{Vertical::Kind::floors, floor_gap}.distance_of(offset.z);
    return dot(offset, offset);
  }
};

template <bool HasFloors>
Column distances_sq(const Points& points, const Probe<HasFloors>& probe) {
  const Float3 center = probe.center;
  Column result{};
  for (std::size_t i = 0; i < packet_size; ++i) {
    const Float3 offset = Float3{points.x[i], points.y[i], points.z[i]} - center;
    result[i] = probe.distance_sq(offset);
  }
  return result;
}

template <bool HasFloors>
Column distances_sq(const Boxes& boxes, const Probe<HasFloors>& probe) {
  const Float3 center = probe.center;
  const auto gap = [](float low, float high, float at) { return larger(larger(low - at, at - high), 0); };
  Column result{};
  for (std::size_t i = 0; i < packet_size; ++i) {
    const Float3 offset{gap(boxes.low.x[i], boxes.high.x[i], center.x), gap(boxes.low.y[i], boxes.high.y[i], center.y),
                        gap(boxes.low.z[i], boxes.high.z[i], center.z)};
    result[i] = probe.distance_sq(offset);
  }
  return result;
}

/// Calls `visit(i)` for each distance within the limit, which may shrink meanwhile.
template <typename Visit>
void each_within(const Column& distances, const float& limit_sq, const Visit& visit) {
  std::uint32_t within = 0;
  for (std::uint32_t i = 0; i < packet_size; ++i) within |= (distances[i] <= limit_sq ? 1U : 0U) << i;
  each_bit(within, [&](std::uint32_t i) {
    if (distances[i] <= limit_sq) visit(i);
  });
}

template <bool HasFloors, typename Visit>
void walk(const PacketTree& tree, std::size_t level, std::uint32_t node, const Probe<HasFloors>& probe,
          const float& limit_sq, const Visit& visit) {
  each_within(distances_sq(tree.node(level, node), probe), limit_sq, [&](std::uint32_t box) {
    const std::uint32_t child = node * packet_size + box;
    if (level > 0) return walk(tree, level - 1, child, probe, limit_sq, visit);
    const Column distances = distances_sq(tree.points(child), probe);
    each_within(distances, limit_sq, [&](std::uint32_t i) { visit(Neighbor{distances[i], child * packet_size + i}); });
  });
}

template <typename Visit>
void walk_from(const PacketTree& tree, Float3 center, Vertical vertical, const float& limit_sq, const Visit& visit) {
  if (vertical.kind == Vertical::Kind::floors) {
    walk(tree, tree.top(), 0, Probe<true>{center, vertical.floor_gap}, limit_sq, visit);
  } else {
    walk(tree, tree.top(), 0, Probe<false>{center, 0}, limit_sq, visit);
  }
}

}  // namespace

void find_neighbors(const Agents& agents, const PacketTree& tree, Slot slot, float likely_reach,
                    std::vector<Neighbor>& found, Vertical vertical) {
  found.clear();
  const Limits& limits = agents.limits[slot];
  if (limits.max_neighbors == 0) return;
  const float range_sq = limits.neighbor_distance * limits.neighbor_distance;
  const auto is_before = [&agents](Neighbor a, Neighbor b) {
    return a.distance_sq < b.distance_sq ||
           (a.distance_sq == b.distance_sq && agents.indices[a.slot] < agents.indices[b.slot]);
  };

  float limit_sq = 0;
  const auto offer = [&](Neighbor offered) {
    if (offered.slot == slot || offered.distance_sq >= range_sq) return;
    if (!avoids(agents.traits[slot], agents.traits[offered.slot])) return;
    if (found.size() < limits.max_neighbors) {
      found.push_back(offered);
    } else if (!is_before(offered, found.back())) {
      return;
    }
    std::size_t place = found.size() - 1;
    for (; place > 0 && is_before(offered, found[place - 1]); --place) found[place] = found[place - 1];
    found[place] = offered;
    if (found.size() == limits.max_neighbors) limit_sq = found.back().distance_sq;
  };

  // The tree is not walked nearest first, so a search starts small and widens until it has enough.
  for (float reach_sq = std::max(likely_reach * likely_reach, 1e-6F);; reach_sq *= 4) {
    found.clear();
    limit_sq = std::min(reach_sq, range_sq);
    walk_from(tree, agents.position(slot), vertical, limit_sq, offer);
    if (found.size() == limits.max_neighbors || reach_sq >= range_sq) return;
  }
}

void find_within(const PacketTree& tree, Float3 center, float distance, std::vector<Neighbor>& found,
                 Vertical vertical) {
  found.clear();
  const float limit_sq = distance > 0 ? std::min(distance * distance, 1e30F) : 0;
  walk_from(tree, center, vertical, limit_sq, [&](Neighbor neighbor) {
    if (neighbor.distance_sq < limit_sq) found.push_back(neighbor);
  });
}

}  // namespace lodbench::lod
