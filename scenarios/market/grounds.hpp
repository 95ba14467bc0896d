// The square, in blocks. Most blocks have a stall in the middle, so the lines between them are open aisles. Every eight
// blocks by eight have a crowded corner and an empty one.
#pragma once

#include "core/support/random.hpp"
#include "lodbench/obstacles.hpp"
#include "lodbench/scenario.hpp"

namespace lodbench::market {

inline constexpr float body_radius_m = 0.3F;
inline constexpr float walking_speed = 1.3F;

/// One entity's random numbers, in the order in which it asks.
struct Draws {
  Seed seed = 0;
  std::uint32_t entity = 0;
  std::uint32_t& counter;

  /// From 0 up to 1.
  float next() { return static_cast<float>(random_bits(seed, entity, 0x6d6b74, counter++) >> 40U) * 0x1p-24F; }
  lod::Float2 offset(float extent) { return {(2 * next() - 1) * extent, (2 * next() - 1) * extent}; }
};

class Grounds {
 public:
  static constexpr float block_m = 12.5F;

  explicit Grounds(std::uint32_t blocks_a_side);

  [[nodiscard]] float side_m() const { return block_m * static_cast<float>(blocks_); }
  [[nodiscard]] const lod::ObstacleMap& stalls() const { return stalls_; }
  /// Whether a point is outside the square, or within `margin` of a stall.
  [[nodiscard]] bool is_blocked(lod::Float2 point, float margin) const;

  /// An open place, more likely where it is popular.
  [[nodiscard]] lod::Float2 draw_place(Draws& draws) const;
  /// The same, within a short walk of `home`.
  [[nodiscard]] lod::Float2 draw_errand(lod::Float2 home, Draws& draws) const;

 private:
  /// Half the size of the block's stall, which is nothing if it has none.
  [[nodiscard]] static lod::Float2 stall_extent(std::uint32_t column, std::uint32_t row);
  [[nodiscard]] bool accepts(lod::Float2 point, Draws& draws) const;

  std::uint32_t blocks_;
  lod::ObstacleMap stalls_;
};

}  // namespace lodbench::market
