// The constraints that keep an agent out of obstacles. Each allows standing still, so they can always all be met.
#pragma once

#include <span>
#include <vector>

#include "core/src/avoidance/constraint.hpp"
#include "lodbench/obstacles.hpp"

namespace lodbench::lod {

struct Walker {
  Float2 position;
  Float2 velocity;
  float radius;
  float max_speed;
  float horizon_s;

  /// No edge that is farther can be reached within the horizon.
  [[nodiscard]] float range() const { return horizon_s * max_speed + radius; }
};

/// Edges are looked up this much beyond the range, which covers the rounding of the box.
inline constexpr float wall_search_slack = 1.05F;

/// In metres: an edge that reaches less far past an earlier half-plane is covered by it.
inline constexpr float cover_tolerance = 1e-5F;
/// An agent whose squared distance is less is exactly on the edge.
inline constexpr float on_wall_sq = 1e-12F;

struct NearEdge {
  float distance_sq;
  const ObstacleMap::Edge* edge;
};

/// Replaces `planes`. `edges` holds those in range, and any others, in any order.
void wall_half_planes(const Walker& walker, std::span<const ObstacleMap::Edge* const> edges,
                      std::vector<NearEdge>& scratch, std::vector<HalfPlane>& planes);

}  // namespace lodbench::lod
