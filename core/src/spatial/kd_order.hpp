// The order of a k-d tree, which is the same on every machine.
#pragma once

#include <span>

#include "core/src/spatial/packets.hpp"

namespace lodbench::lod {

struct alignas(16) KdItem {
  std::array<float, 3> position;
  std::uint32_t number;
};

/// Cuts more than one unit of items across their longest axis, near the middle. Returns the size of the first part,
/// which is a number of whole units.
std::size_t cut_between_units(std::span<KdItem> items, std::size_t unit);

/// The same, between the children of a tree over packets that is sixteen wide. A single packet is cut in half.
std::size_t cut_between_packets(std::span<KdItem> items);

/// Cuts again and again, until no part has more than `leaf_size` items. That is a packet, or half of one.
void order_for_packets(std::span<KdItem> items, std::size_t leaf_size);

}  // namespace lodbench::lod
