// The order of a k-d tree, which is the same on every machine.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace lodbench::lod {

struct alignas(16) KdItem {
  std::array<float, 3> position;
  std::uint32_t number;
};

/// Cuts more than one unit of items across their longest axis, near the middle. Returns the size of the first part,
/// which is a number of whole units.
std::size_t cut_between_units(std::span<KdItem> items, std::size_t unit);

/// The same, between the children of a tree that is `width` wide, with as many items in a leaf. One leaf is cut in
/// half.
std::size_t cut_between_children(std::span<KdItem> items, std::size_t width);

/// Cuts in that way again and again, until no part has more than `part_size` items. That is a leaf, or half of one.
void order_for_tree(std::span<KdItem> items, std::size_t width, std::size_t part_size);

}  // namespace lodbench::lod
