// Sixteen steps of a way in 32 bits, from which a bot's tile at any of them follows without a loop.
#pragma once

#include <cassert>
#include <cstdint>

#include "lodbench/vectors.hpp"

namespace lodbench::bots {

/// A tile by its column and its row.
struct Spot {
  std::uint16_t x = 0;
  std::uint16_t y = 0;

  [[nodiscard]] lod::Float2 point() const { return {static_cast<float>(x), static_cast<float>(y)}; }
};

class Leap {
 public:
  static constexpr std::uint32_t steps = 16;

  /// Puts a step first, and drops the last. `way` is an index into TileMap::steps().
  [[nodiscard]] Leap after_step(std::uint32_t way) const {
    Leap longer;
    longer.bits_ = (bits_ << 1U & 0xfffefffeU) | (way < 2 ? 1U : 0U) | (way == 0 || way == 3 ? 0x10000U : 0U);
    return longer;
  }

  /// Where the first `count` steps lead.
  [[nodiscard]] Spot from(Spot start, std::uint32_t count = steps) const {
    assert(count <= steps);
    // Counts the bits of both halves at once.
    std::uint32_t sums = bits_ & ((1U << count) - 1) * 0x10001U;
    sums -= sums >> 1U & 0x55555555U;
    sums = (sums & 0x33333333U) + (sums >> 2U & 0x33333333U);
    sums = (sums + (sums >> 4U)) & 0x0f0f0f0fU;
    sums += sums >> 8U;
    const std::uint32_t sum_rises = sums & 0xffU;
    const std::uint32_t difference_rises = sums >> 16U & 0xffU;
    return {static_cast<std::uint16_t>(start.x + sum_rises + difference_rises - count),
            static_cast<std::uint16_t>(start.y + sum_rises - difference_rises)};
  }

 private:
  /// Each step changes both x + y and x - y by one. The lower half has a bit for each step that raises the first, and
  /// the upper half for the second.
  std::uint32_t bits_ = 0;
};

}  // namespace lodbench::bots
