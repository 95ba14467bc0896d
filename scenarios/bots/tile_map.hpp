// The tiles, and the shortest ways across them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "lodbench/figures.hpp"
#include "lodbench/value.hpp"
#include "scenarios/bots/leap.hpp"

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
  [[nodiscard]] Tile at(Spot spot) const { return at(spot.x, spot.y); }
  [[nodiscard]] List position(Tile tile) const { return {tile % stride_ - 1, tile / stride_ - 1}; }
  [[nodiscard]] Spot spot(Tile tile) const {
    return {static_cast<std::uint16_t>(tile % stride_ - 1), static_cast<std::uint16_t>(tile / stride_ - 1)};
  }
  [[nodiscard]] bool is_free(Tile tile) const { return is_free_[tile] != 0; }
  /// The outlines of what is not free.
  [[nodiscard]] std::vector<Segment> walls() const;
  void block(Tile tile) { is_free_[tile] = 0; }
  /// What to add to a tile to get each neighbour. Sums wrap round.
  [[nodiscard]] std::array<Tile, 4> steps() const { return {1, stride_, ~0U, 0U - stride_}; }
  /// Visits the free tiles that are connected to `start`, nearest first, until `is_done` returns true for one. Returns
  /// the tiles that it has marked as seen.
  template <typename IsDone>
  std::vector<Tile> flood(Tile start, std::vector<bool>& is_seen, const IsDone& is_done) const {
    std::vector<Tile> seen{start};
    is_seen[start] = true;
    for (std::size_t i = 0; i < seen.size() && !is_done(seen[i]); ++i) {
      for (const Tile step : steps()) {
        const Tile next = seen[i] + step;
        if (!is_free(next) || is_seen[next]) continue;
        is_seen[next] = true;
        seen.push_back(next);
      }
    }
    return seen;
  }

 private:
  std::uint32_t stride_;
  std::vector<std::uint8_t> is_free_;
};

/// The plan for everyone who goes to one place: all shortest ways there, found once by a breadth-first search.
struct Site {
  static constexpr std::uint32_t unreachable = ~0U;

  /// A bot has arrived within `radius` steps of `center`.
  Site(const TileMap& map, Tile center, std::uint32_t radius);

  /// Makes long walks fast, for four more bytes a tile.
  void plan_leaps(const TileMap& map);
  /// Where a bot is after at most so many steps along one shortest way.
  [[nodiscard]] Tile walk(const TileMap& map, Tile from, std::uint64_t steps) const;

  Tile center;
  /// By tile, the steps until it has arrived.
  std::vector<std::uint32_t> distances;
  /// By tile, a bit for each step that gets closer. None where it has arrived.
  std::vector<std::uint8_t> ways;
  /// By tile, where its walk arrives.
  std::vector<Tile> ends;
  /// By tile, the first steps of its walk. Those past its end mean nothing. Empty until they are planned.
  std::vector<Leap> leaps;
};

}  // namespace lodbench::bots
