// Generated maps, and the user's.
#pragma once

#include "lodbench/problems.hpp"
#include "scenarios/bots/tile_map.hpp"

namespace lodbench::bots {

inline constexpr std::uint32_t largest_side = 4096;

/// Where the resources and the depots are.
using Marks = std::array<std::vector<Tile>, 2>;

TileMap generate_map(const Record& params);
/// `given` is a path, or a list of rows.
TileMap read_map(const Value& given, Marks& marks, Problems& problems);

}  // namespace lodbench::bots
