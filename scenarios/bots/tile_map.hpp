// The tiles, and the shortest ways across them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "lodbench/figures.hpp"
#include "lodbench/value.hpp"

namespace lodbench::bots {

using Tile = std::uint32_t;

/// It has a border of walls round it, so that every free tile has four neighbours.
class TileMap {
 public:
  /// All free.
  TileMap(std::uint32_t width, std::uint32_t height);

  [[nodiscard]] std::uint32_t width() const { return stride_ - 2; }
  [[nodiscard]] std::uint32_t height() const { return tiles() / stride_ - 2; }
  /// With the border.
  [[nodiscard]] Tile tiles() const { return static_cast<Tile>(is_free_.size()); }
  [[nodiscard]] Tile at(std::uint32_t x, std::uint32_t y) const { return (y + 1) * stride_ + x + 1; }
  [[nodiscard]] List position(Tile tile) const { return {tile % stride_ - 1, tile / stride_ - 1}; }
  [[nodiscard]] bool is_free(Tile tile) const { return is_free_[tile] != 0; }
  /// The outlines of what is not free.
  [[nodiscard]] std::vector<Segment> walls() const;
  void block(Tile tile) { is_free_[tile] = 0; }
  /// What to add to a tile to get each neighbour. Sums wrap round.
  [[nodiscard]] std::array<Tile, 4> steps() const { return {1, stride_, ~0U, 0U - stride_}; }

 private:
  std::uint32_t stride_;
  std::vector<std::uint8_t> is_free_;
};

/// The plan for everyone who goes to one place: all shortest ways there, found once by a breadth-first search.
struct Site {
  static constexpr std::uint32_t unreachable = ~0U;

  /// A bot has arrived within `radius` steps of `center`.
  Site(const TileMap& map, Tile center, std::uint32_t radius);

  /// Where a bot is after at most so many steps along one shortest way.
  [[nodiscard]] Tile walk(const TileMap& map, Tile from, std::uint64_t steps) const;

  Tile center;
  /// By tile, the steps until it has arrived.
  std::vector<std::uint32_t> distances;
  /// By tile, a bit for each step that gets closer. None where it has arrived.
  std::vector<std::uint8_t> ways;
  /// By tile, where its walk arrives.
  std::vector<Tile> ends;
};

}  // namespace lodbench::bots
