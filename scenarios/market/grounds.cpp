#include "scenarios/market/grounds.hpp"

namespace lodbench::market {
namespace {

using lod::Float2;

constexpr float tile_m = 8 * Grounds::block_m;
constexpr float errand_reach_m = 16;

/// From about 0.1 to 1.
float popularity(Float2 point) {
  const Float2 offset =
      Float2{std::fmod(point.x, tile_m), std::fmod(point.y, tile_m)} - Float2{0.78F * tile_m, 0.75F * tile_m};
  const float nearness = 1 / (1 + dot(offset, offset) / (28 * 28));
  return 0.06F + 0.94F * nearness * nearness;
}

Float2 center_of(std::uint32_t column, std::uint32_t row) {
  return Grounds::block_m * Float2{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
}

}  // namespace

Float2 Grounds::stall_extent(std::uint32_t column, std::uint32_t row) {
  constexpr std::array<Float2, 5> kinds{{{3, 1.5F}, {1.5F, 3}, {0, 0}, {2, 2}, {3, 2}}};
  return kinds[(column * 3 + row * row + column * row) % kinds.size()];
}

Grounds::Grounds(std::uint32_t blocks_a_side) : blocks_(blocks_a_side) {
  std::vector<lod::Obstacle> stalls;
  for (std::uint32_t block = 0; block < blocks_ * blocks_; ++block) {
    const Float2 center = center_of(block % blocks_, block / blocks_);
    const Float2 extent = stall_extent(block % blocks_, block / blocks_);
    const Float2 mirrored{extent.x, -extent.y};
    if (extent.x > 0) stalls.push_back({{center - extent, center + mirrored, center + extent, center - mirrored}});
  }
  stalls_ = lod::ObstacleMap(stalls);
}

bool Grounds::is_blocked(Float2 point, float margin) const {
  if (std::min(point.x, point.y) < 0 || std::max(point.x, point.y) >= side_m()) return true;
  const auto column = static_cast<std::uint32_t>(point.x / block_m);
  const auto row = static_cast<std::uint32_t>(point.y / block_m);
  const Float2 offset = point - center_of(column, row);
  const Float2 extent = stall_extent(column, row);
  return extent.x > 0 && std::abs(offset.x) < extent.x + margin && std::abs(offset.y) < extent.y + margin;
}

bool Grounds::accepts(Float2 point, Draws& draws) const {
  return !is_blocked(point, 2 * body_radius_m) && draws.next() < popularity(point);
}

Float2 Grounds::draw_place(Draws& draws) const {
  while (true) {
    const Float2 point = side_m() * Float2{draws.next(), draws.next()};
    if (accepts(point, draws)) return point;
  }
}

Float2 Grounds::draw_errand(Float2 home, Draws& draws) const {
  while (true) {
    const Float2 point = home + draws.offset(errand_reach_m);
    if (accepts(point, draws)) return point;
  }
}

}  // namespace lodbench::market
