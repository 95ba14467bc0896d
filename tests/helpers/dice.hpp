// Seeded draws for property tests, the same with every standard library.
#pragma once

#include <cmath>
#include <vector>

#include "core/support/random.hpp"
#include "lodbench/obstacles.hpp"

namespace lodbench {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : seed_(seed) {}

  float between(float low, float high) { return low + (high - low) * static_cast<float>(to_unit_interval(bits())); }
  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(bits() % bound); }
  bool one_in(std::size_t odds) { return below(odds) == 0; }
  lod::Float3 point(float extent, bool has_height = false) {
    return {between(-extent, extent), between(-extent, extent), has_height ? between(-extent, extent) : 0};
  }

  /// A wall, or a spiky polygon in either winding.
  lod::Obstacle obstacle(lod::Float2 center, float size) {
    lod::Obstacle made;
    const std::uint32_t corners = 2 + below(7);
    const float turn = (one_in(2) ? 6.283F : -6.283F) / static_cast<float>(corners);
    const float start = between(0, 6);
    for (std::uint32_t i = 0; i < corners; ++i) {
      const float angle = start + turn * (static_cast<float>(i) + between(0, 0.4F));
      made.points.push_back(center + between(0.15F * size, size) * lod::Float2{std::cos(angle), std::sin(angle)});
    }
    return made;
  }

  std::vector<lod::Obstacle> obstacles(std::size_t count, float extent, float size) {
    std::vector<lod::Obstacle> made(count);
    for (lod::Obstacle& one : made) one = obstacle(point(extent).xy(), size);
    return made;
  }

  lod::Float3 free_point(const lod::ObstacleMap& map, float extent, float radius) {
    while (true) {
      const lod::Float3 found = point(extent);
      if (map.distance_to_edge(found.xy(), radius) >= radius && !map.obstacle_at(found.xy())) return found;
    }
  }

 private:
  std::uint64_t bits() { return random_bits(seed_, 0, 0, counter_++); }

  std::uint64_t seed_;
  std::uint64_t counter_ = 0;
};

inline lod::Obstacle box(float left, float bottom, float right, float top) {
  return {{{left, bottom}, {right, bottom}, {right, top}, {left, top}}};
}

}  // namespace lodbench
