// The height of the ground within each polygon, from Detour's detail triangles.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "lodbench/level.hpp"

namespace lodbench::navigation {

class Ground {
 public:
  using Triangle = std::array<Float3, 3>;

  /// Adds the next polygon. `center` gives its height if no triangle has an area.
  void add_polygon(std::span<const Triangle> triangles, Float3 center);
  /// For a point of the polygon, or one that rounding has put just outside it.
  [[nodiscard]] float height_at(std::uint32_t polygon, Float2 point) const;

 private:
  /// A triangle. The dot products of a point's offset from `corner` with `per_first` and `per_second` are the point's
  /// shares of the other two corners.
  struct Facet {
    Float3 corner;
    Float2 per_first;
    Float2 per_second;
    float first_rise = 0;
    float second_rise = 0;
  };

  std::vector<Facet> facets_;
  /// Those of a polygon go from its start to the next one's. A level polygon has one.
  std::vector<std::uint32_t> starts_{0};
};

}  // namespace lodbench::navigation
