// Balls side by side, for testing in SIMD lanes.
#pragma once

#include <cassert>

#include "core/src/spatial/packets.hpp"
#include "lodbench/vectors.hpp"

namespace lodbench::lod {

/// As a squared radius, no query accepts it.
inline constexpr float vacant_sq = -1;

template <std::size_t Width>
struct alignas(64) BallPack {
  PointsOf<Width> centers{};
  std::array<float, Width> radii_sq;

  BallPack() { radii_sq.fill(vacant_sq); }
  void set(std::size_t lane, Float3 center, float radius_sq) {
    assert(lane < Width);
    assert(radius_sq >= 0 || radius_sq == vacant_sq);
    centers.x[lane] = center.x;
    centers.y[lane] = center.y;
    centers.z[lane] = center.z;
    radii_sq[lane] = radius_sq;
  }
};

}  // namespace lodbench::lod
