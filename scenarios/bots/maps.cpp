#include "scenarios/bots/maps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/file.hpp"
#include "core/support/text/words.hpp"
#include "scenarios/bots/land.hpp"
#include "scenarios/bots/moving_ai.hpp"

namespace lodbench::bots {
namespace {

/// Eight times the largest map, which allows for any encoding.
constexpr std::size_t largest_file_bytes = std::size_t{8} * largest_side * largest_side;

Words rows_of(const Value& given, Problems& problems) {
  Words rows = given.is_text() ? read_lines(given.text(), problems) : Words();
  for (const Value& row : given.items()) rows.emplace_back(trimmed(row.text()));
  return rows;
}

void read_row(const std::string& row, std::uint32_t y, TileMap& map, Marks& marks) {
  for (std::uint32_t x = 0; x < map.width(); ++x) {
    if (row[x] == '#') map.block(map.at(x, y));
    const std::size_t mark = std::string_view("RDrd").find(row[x]);
    if (mark != std::string_view::npos) marks[mark % 2].push_back(map.at(x, y));
  }
}

}  // namespace

Words read_lines(const std::string& path, Problems& problems) {
  std::string text = read_text_file(path, problems, largest_file_bytes).value_or("");
  if (text.find('\n') != std::string::npos) std::erase(text, '\r');
  std::ranges::replace(text, '\r', '\n');
  Words lines = split(text, '\n');
  for (std::string& line : lines) line = trimmed(line);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

TileMap generate_map(const Record& params) {
  const auto side = params["map_size"].integer<std::uint32_t>();
  const auto seed = params["map_seed"].integer<Seed>();
  TileMap map(side, side);
  const std::uint32_t longest = std::clamp(side / 8, 1U, 10U);
  double to_block = std::round(params["wall_share"].number() * side * side);
  for (std::uint32_t wall = 0; to_block > 0; ++wall) {
    const auto below = [&](std::uint32_t bound, std::uint64_t counter) {
      return pick_below(static_cast<std::uint32_t>(draw(seed, wall, Draw::wall, counter)), bound);
    };
    const std::uint32_t left = below(side, 0);
    const std::uint32_t top = below(side, 1);
    const std::uint32_t right = std::min(left + 1 + below(longest, 2), side);
    for (std::uint32_t y = top; y < std::min(top + 1 + below(longest, 3), side); ++y) {
      for (std::uint32_t x = left; x < right; ++x) {
        to_block -= map.is_free(map.at(x, y)) ? 1 : 0;
        map.block(map.at(x, y));
      }
    }
  }
  return map;
}

TileMap read_map(const Value& given, Marks& marks, Words& notes, Problems& problems) {
  const std::size_t earlier = problems.reports();
  Words rows = rows_of(given, problems);
  if (problems.reports() != earlier) return {0, 0};
  if (given.is_text()) {
    if (is_moving_ai_map(rows)) return read_moving_ai_map(given.text(), rows, notes, problems);
    rows.erase(rows.begin(), std::ranges::find_if_not(rows, &std::string::empty));
  }
  if (rows.empty() || rows.size() > largest_side || rows[0].size() > largest_side) {
    problems.add("map", fmt::format("found {}; a map has from 1 to {} rows and columns", counted(rows.size(), "row"),
                                    largest_side));
    return {0, 0};
  }
  TileMap map(static_cast<std::uint32_t>(rows[0].size()), static_cast<std::uint32_t>(rows.size()));
  for (std::uint32_t y = 0; y < rows.size(); ++y) {
    const std::size_t odd = rows[y].find_first_not_of(".#RDrd");
    if (odd != std::string::npos || rows[y].size() != map.width()) {
      problems.add(
          "map",
          odd != std::string::npos
              ? fmt::format("the tile [{}, {}] is none of . (free), # (wall), R (resource) and D (depot)", odd, y)
              : fmt::format("row {} has {} and the first has {}; make them equal", y, counted(rows[y].size(), "tile"),
                            map.width()));
      return {0, 0};
    }
    read_row(rows[y], y, map, marks);
  }
  return map;
}

}  // namespace lodbench::bots
