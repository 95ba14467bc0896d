// Gaps between obstacles, in which agents have little room to pass each other.
#pragma once

#include <span>

#include "core/src/navigation/segments.hpp"
#include "lodbench/obstacles.hpp"

namespace lodbench::lod {

/// In radii: the most room that a narrow gap leaves for an agent's centre. Three agents abreast just fit.
inline constexpr float narrow_gap_radii = 4;

/// Whether two of the edges, both within `widest` of the point, leave a gap of at most that between them. The two sides
/// of a corner do not: there, the middle of the line between them is close to both.
inline bool is_by_gap(std::span<const ObstacleMap::Edge* const> edges, Float2 point, float widest) {
  const auto offset_to = [](const ObstacleMap::Edge* edge, Float2 from) {
    return nearest_to_origin(edge->from - from, edge->to - from);
  };
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Float2 one = offset_to(edges[i], point);
    for (std::size_t j = 0; j < i && length(one) <= widest; ++j) {
      const Float2 other = offset_to(edges[j], point);
      const float width = length(other - one);
      if (length(other) > widest || width > widest || width < 1e-2F * widest) continue;
      const Float2 middle = point + 0.5F * (one + other);
      if (std::ranges::all_of(edges, [&](const auto* edge) { return length(offset_to(edge, middle)) > 0.42F * width; }))
        return true;
    }
  }
  return false;
}

}  // namespace lodbench::lod
