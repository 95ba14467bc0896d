#pragma once

#include <algorithm>
#include <limits>

#include "lodbench/level.hpp"

namespace lodbench::navigation {

inline constexpr float endless = std::numeric_limits<float>::infinity();

/// The box round some points. It starts empty.
struct Bounds {
  Float3 low{endless, endless, endless};
  Float3 high{-endless, -endless, -endless};

  void add(Float3 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }
  [[nodiscard]] Float3 size() const { return high - low; }
};

/// False for a NaN.
inline bool is_within_reach(Float3 point) {
  return std::abs(point.x) <= farthest_m && std::abs(point.y) <= farthest_m && std::abs(point.z) <= farthest_m;
}

}  // namespace lodbench::navigation
