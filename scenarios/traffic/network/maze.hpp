// The generated city: a grid with uneven blocks, of which a random spanning tree and some other streets are kept.
#pragma once

#include <cstdint>

#include "scenarios/traffic/network/road_map.hpp"

namespace lodbench::traffic {

struct MazePlan {
  /// Junctions a side; at least 2.
  std::uint32_t size = 8;
  /// The share of the streets outside the tree that is kept.
  double loops = 0.6;
  double shortest_road_m = 50;
  double longest_road_m = 130;
  std::uint32_t lanes = 1;
  std::uint64_t seed = 1;

  /// Each street is two roads, one each way.
  [[nodiscard]] std::uint64_t streets() const;
};

/// Every road can be reached from every other.
RoadMap generate_maze(const MazePlan& plan);

}  // namespace lodbench::traffic
