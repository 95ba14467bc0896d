// Things in groups that fill the lanes of a vector.
#pragma once

#include <array>
#include <cstdint>

namespace lodbench::lod {

template <std::size_t Width>
struct alignas(Width * sizeof(float)) PointsOf {
  std::array<float, Width> x;
  std::array<float, Width> y;
  std::array<float, Width> z;
};

/// The most lanes of any target.
inline constexpr std::uint32_t packet_size = 16;
using Column = std::array<float, packet_size>;
using Points = PointsOf<packet_size>;

}  // namespace lodbench::lod
