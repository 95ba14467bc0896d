#include "core/src/navmesh/ground.hpp"

#include <cassert>

#include "core/src/navmesh/bounds.hpp"

namespace lodbench::navigation {
namespace {

/// Recast leaves upright slivers along some edges. They would give any height.
constexpr float least_twice_area_m2 = 1e-4F;

}  // namespace

void Ground::add_polygon(std::span<const Triangle> triangles, Float3 center) {
  bool is_level = true;
  for (const Triangle& triangle : triangles) {
    const Float3 first = triangle[1] - triangle[0];
    const Float3 second = triangle[2] - triangle[0];
    const float twice_area = cross(first.xy(), second.xy());
    if (std::abs(twice_area) < least_twice_area_m2) continue;
    facets_.push_back({triangle[0], (-1 / twice_area) * left_of(second.xy()), (1 / twice_area) * left_of(first.xy()),
                       first.z, second.z});
    is_level &= first.z == 0 && second.z == 0 && triangle[0].z == center.z;
  }
  if (is_level) {
    facets_.resize(starts_.back());
    facets_.push_back({center});
  }
  starts_.push_back(static_cast<std::uint32_t>(facets_.size()));
}

float Ground::height_at(std::uint32_t polygon, Float2 point) const {
  assert(polygon + 1 < starts_.size());
  float height = 0;
  float deepest = -endless;
  for (std::uint32_t index = starts_[polygon]; index < starts_[polygon + 1] && deepest < 0; ++index) {
    const Facet& facet = facets_[index];
    const float first = dot(point - facet.corner.xy(), facet.per_first);
    const float second = dot(point - facet.corner.xy(), facet.per_second);
    const float depth = std::min({first, second, 1 - first - second});
    if (depth <= deepest) continue;
    deepest = depth;
    height = facet.corner.z + std::clamp(first, 0.0F, 1.0F) * facet.first_rise +
             std::clamp(second, 0.0F, 1.0F) * facet.second_rise;
  }
  return height;
}

}  // namespace lodbench::navigation
