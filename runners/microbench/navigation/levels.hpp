// Levels made of boxes and ramps, for the benchmark and the tests.
#pragma once

#include "core/support/random.hpp"
#include "lodbench/level.hpp"

namespace lodbench::microbench {

using navigation::Float2;
using navigation::Float3;
using navigation::Level;

inline void add_quad(Level& level, const std::array<Float3, 4>& corners) {
  const auto first = static_cast<std::uint32_t>(level.vertices.size());
  level.vertices.insert(level.vertices.end(), corners.begin(), corners.end());
  level.triangles.push_back({first, first + 1, first + 2});
  level.triangles.push_back({first, first + 2, first + 3});
}

/// It is at `low.z` along its side of low x, and at `high.z` along that of high x.
inline void add_floor(Level& level, Float3 low, Float3 high) {
  add_quad(level, {low, {high.x, low.y, high.z}, high, {low.x, high.y, low.z}});
}

/// With its top and its four sides.
inline void add_box(Level& level, Float3 low, Float3 high) {
  add_floor(level, {low.x, low.y, high.z}, high);
  const std::array<Float2, 5> rim{low.xy(), {high.x, low.y}, high.xy(), {low.x, high.y}, low.xy()};
  for (std::size_t i = 0; i < 4; ++i) {
    const auto [from, to] = std::pair(rim[i], rim[i + 1]);
    add_quad(level, {{{from.x, from.y, low.z}, {to.x, to.y, low.z}, {to.x, to.y, high.z}, {from.x, from.y, high.z}}});
  }
}

/// Square rooms of 15 m, with an opening in the middle of every inner wall.
inline Level rooms(int count, float opening_m) {
  Level level;
  const float side = 15 * static_cast<float>(count);
  add_floor(level, {0, 0, 0}, {side, side, 0});
  for (int line = 1; line < count; ++line) {
    for (int piece = 0; piece <= count; ++piece) {
      const float at = 15 * static_cast<float>(line);
      const float from = std::max(15 * static_cast<float>(piece) - 7.5F + opening_m / 2, 0.0F);
      const float to = std::min(15 * static_cast<float>(piece) + 7.5F - opening_m / 2, side);
      add_box(level, {at - 0.15F, from, 0}, {at + 0.15F, to, 3});
      add_box(level, {from, at - 0.15F, 0}, {to, at + 0.15F, 3});
    }
  }
  return level;
}

/// Three floors of 60 by 50 m with pillars, 4 m above each other. Ramps join them on one side, and stairs on the other.
inline Level storeys() {
  Level level;
  for (const float z : {0.0F, 4.0F, 8.0F}) {
    add_floor(level, {0, 0, z}, {60, 50, z});
    for (int i = 0; i < 20; ++i) {
      const int row = i / 5;
      const Float3 corner{9 + 10 * static_cast<float>(i % 5), 9 + 10 * static_cast<float>(row), z};
      add_box(level, corner, corner + Float3{1.2F, 1.2F, 3.8F});
    }
    for (const float y : {-8.0F, 50.0F}) {
      add_floor(level, {10, y, z}, {20, y + 8, z});
      add_floor(level, {36, y, z}, {46, y + 8, z});
    }
    if (z == 8) break;
    add_floor(level, {20, -8, z}, {36, -2, z + 4});
    for (int step = 0; step < 20; ++step) {
      const Float3 corner{20 + 0.8F * static_cast<float>(step), 52, z + 0.2F * static_cast<float>(step)};
      add_box(level, corner, corner + Float3{0.8F, 6, 0.2F});
    }
  }
  return level;
}

/// Blocks of uneven size, 25 m apart, with streets of 4 to 12 m between them.
inline Level town(int blocks) {
  Level level;
  const float side = 25 * static_cast<float>(blocks);
  add_floor(level, {0, 0, 0}, {side, side, 0});
  for (int i = 0; i < blocks * blocks; ++i) {
    const auto inset = [i](std::uint64_t which) {
      return 2 + 4 * static_cast<float>(to_unit_interval(random_bits(1, static_cast<std::uint32_t>(i), 0, which)));
    };
    const int row = i / blocks;
    const Float3 corner{25 * static_cast<float>(i % blocks), 25 * static_cast<float>(row), 0};
    add_box(level, corner + Float3{inset(0), inset(1), 0}, corner + Float3{25 - inset(2), 25 - inset(3), 1.5F});
  }
  return level;
}

}  // namespace lodbench::microbench
