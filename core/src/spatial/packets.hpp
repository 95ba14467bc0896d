// Things in sixteens, which fill the widest SIMD lanes.
#pragma once

#include <array>
#include <cstdint>

namespace lodbench::lod {

inline constexpr std::uint32_t packet_size = 16;

using Column = std::array<float, packet_size>;

struct alignas(64) Points {
  Column x;
  Column y;
  Column z;
};

}  // namespace lodbench::lod
