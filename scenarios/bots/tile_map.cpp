#include "scenarios/bots/tile_map.hpp"

#include <algorithm>
#include <bit>

namespace lodbench::bots {

namespace {

/// Taking the first way and the last by turns keeps to the diagonal, as a bot that picks at random does.
std::uint32_t way_of_step(std::uint32_t open, std::uint64_t step) {
  return static_cast<std::uint32_t>(step % 2 == 0 ? std::countr_zero(open) : 31 - std::countl_zero(open));
}

}  // namespace

TileMap::TileMap(std::uint32_t width, std::uint32_t height)
    : stride_(width + 2), is_free_(std::size_t{stride_} * (height + 2)) {
  for (std::uint32_t y = 0; y < height; ++y) std::fill_n(&is_free_[at(0, y)], width, 1);
}

std::vector<Segment> TileMap::walls() const {
  std::vector<Segment> walls;
  // An edge that goes on from the last one lengthens it.
  const auto add = [&walls](Segment edge) {
    const bool goes_on = !walls.empty() && walls.back().to_x == edge.from_x && walls.back().to_y == edge.from_y &&
                         (walls.back().from_x == edge.to_x || walls.back().from_y == edge.to_y);
    if (!goes_on) return walls.push_back(edge);
    walls.back().to_x = edge.to_x;
    walls.back().to_y = edge.to_y;
  };
  for (std::uint32_t y = 0; y <= height(); ++y) {
    for (std::uint32_t x = 0; x < width(); ++x) {
      if (is_free(at(x, y)) != is_free(at(x, y) - stride_)) add({x - 0.5, y - 0.5, x + 0.5, y - 0.5});
    }
  }
  for (std::uint32_t x = 0; x <= width(); ++x) {
    for (std::uint32_t y = 0; y < height(); ++y) {
      if (is_free(at(x, y)) != is_free(at(x, y) - 1)) add({x - 0.5, y - 0.5, x - 0.5, y + 0.5});
    }
  }
  return walls;
}

Site::Site(const TileMap& map, Tile site_center, std::uint32_t radius)
    : center(site_center), distances(map.tiles(), unreachable), ways(map.tiles()), ends(map.tiles()) {
  const std::array<Tile, 4> steps = map.steps();
  std::vector<Tile> reached{center};
  distances[center] = 0;
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const Tile tile = reached[i];
    for (std::size_t way = 0; way < steps.size(); ++way) {
      const Tile before = tile - steps[way];
      if (!map.is_free(before)) continue;
      if (distances[before] == unreachable) {
        distances[before] = distances[tile] + 1;
        reached.push_back(before);
      }
      if (distances[before] > std::max(distances[tile], radius)) ways[before] |= static_cast<std::uint8_t>(1U << way);
    }
  }
  for (const Tile tile : reached) distances[tile] -= std::min(distances[tile], radius);
  for (const Tile tile : reached) ends[tile] = ways[tile] == 0 ? tile : ends[walk(map, tile, 2)];
}

void Site::plan_leaps(const TileMap& map) {
  // A tile's leap is a step and then the next tile's leap, but that starts with a step of the other parity.
  std::vector<Tile> nearest_first;
  for (Tile tile = 0; tile < map.tiles(); ++tile) {
    if (ways[tile] == 0 && distances[tile] == 0) nearest_first.push_back(tile);
  }
  std::array<std::vector<Leap>, 2> by_parity{std::vector<Leap>(map.tiles()), std::vector<Leap>(map.tiles())};
  for (std::size_t i = 0; i < nearest_first.size(); ++i) {
    const Tile next = nearest_first[i];
    for (std::uint32_t way = 0; way < 4; ++way) {
      const Tile tile = next - map.steps()[way];
      if (ways[tile] == 0) continue;
      if (way_of_step(ways[tile], 1) == way) by_parity[1][tile] = by_parity[0][next].after_step(way);
      if (way_of_step(ways[tile], 0) != way) continue;
      by_parity[0][tile] = by_parity[1][next].after_step(way);
      nearest_first.push_back(tile);
    }
  }
  leaps = std::move(by_parity[0]);
}

Tile Site::walk(const TileMap& map, Tile from, std::uint64_t steps) const {
  if (leaps.empty()) {
    for (std::uint64_t step = 0; step < steps && ways[from] != 0; ++step)
      from += map.steps()[way_of_step(ways[from], step)];
    return from;
  }
  auto left = static_cast<std::uint32_t>(std::min<std::uint64_t>(steps, distances[from]));
  Spot spot = map.spot(from);
  for (; left > Leap::steps; left -= Leap::steps) spot = leaps[map.at(spot)].from(spot);
  return map.at(leaps[map.at(spot)].from(spot, left));
}

}  // namespace lodbench::bots
