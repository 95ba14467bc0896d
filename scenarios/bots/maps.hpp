// Generated maps, and the user's.
#pragma once

#include "core/support/text/words.hpp"
#include "lodbench/problems.hpp"
#include "scenarios/bots/tile_map.hpp"

namespace lodbench::bots {

inline constexpr std::uint32_t largest_side = 4096;

/// Where the resources and the depots are.
using Marks = std::array<std::vector<Tile>, 2>;

/// Trimmed, and without the empty ones at the end.
Words read_lines(const std::string& path, Problems& problems);

TileMap generate_map(const Record& params);
/// `given` is a path, or a list of rows. A file may also be one of Moving AI's.
TileMap read_map(const Value& given, Marks& marks, Words& notes, Problems& problems);

}  // namespace lodbench::bots
