#include "scenarios/bots/moving_ai.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "core/support/text/numbers.hpp"

namespace lodbench::bots {
namespace {

constexpr std::string_view open_terrain = ".GS";
constexpr std::string_view closed_terrain = "@OTW";

/// Tabs separate the fields of newer files, and spaces those of older ones.
Words fields_of(std::string line) {
  std::ranges::replace(line, '\t', ' ');
  Words fields = split(line, ' ');
  std::erase(fields, "");
  return fields;
}

std::optional<std::uint32_t> whole_number(const std::string& field, std::uint32_t least, std::uint32_t most) {
  const double number = parse_number(field).value_or(-1);
  if (!(number >= least && number <= most) || number != std::floor(number)) return {};
  return static_cast<std::uint32_t>(number);
}

std::size_t first_filled(const Words& lines) {
  return static_cast<std::size_t>(std::ranges::find_if_not(lines, &std::string::empty) - lines.begin());
}

Problem at_line(const std::string& path, std::size_t index, std::string message) {
  return {path, fmt::format("line {}", index + 1), std::move(message)};
}

/// Moves `index` to the line "map", or to the one that is wrong, and then says what is.
std::string read_map_header(const Words& lines, std::size_t& index, Coordinates& size) {
  for (; index < lines.size(); ++index) {
    const Words fields = fields_of(lower_case(lines[index]));
    if (fields.empty() || fields == Words{"type", "octile"}) continue;
    if (fields == Words{"map"})
      return size[0] > 0 && size[1] > 0 ? "" : R"("height" and "width" must come before "map")";
    if (fields.size() != 2 || (fields[0] != "width" && fields[0] != "height")) {
      return fmt::format(R"(found "{}"; the header's lines are "type octile", "height N", "width N" and "map")",
                         shortened(lines[index], 30));
    }
    const std::optional<std::uint32_t> side = whole_number(fields[1], 1, largest_side);
    if (!side)
      return fmt::format("the {} is {}; it must be from 1 to {}", fields[0], shortened(fields[1], 30), largest_side);
    size[fields[0] == "width" ? 0 : 1] = *side;
  }
  --index;
  return R"(the file ends before the line "map")";
}

/// Says what is wrong, if anything is.
std::string read_terrain(const std::string& row, std::uint32_t y, TileMap& map) {
  if (row.size() != map.width())
    return fmt::format("the row has {}, and the header gives a width of {}", counted(row.size(), "tile"), map.width());
  for (std::uint32_t x = 0; x < map.width(); ++x) {
    if (open_terrain.find(row[x]) != std::string_view::npos) continue;
    if (closed_terrain.find(row[x]) == std::string_view::npos)
      return fmt::format("the tile [{}, {}] is none of {} (free) and {} (walls)", x, y, open_terrain, closed_terrain);
    map.block(map.at(x, y));
  }
  return {};
}

/// Says what is wrong, if anything is. The map's name may hold spaces, so the numbers are counted from the end.
std::string read_task(const Words& fields, std::size_t index, TaskFile& file) {
  constexpr std::array names{"map's width", "map's height", "start's x", "start's y", "goal's x", "goal's y"};
  if (fields.size() < names.size() + 3) {
    return fmt::format(
        "found {}; a line has a bucket, a map, its width and height, the start's x and y, the goal's x "
        "and y, and a length",
        counted(fields.size(), "field"));
  }
  const std::size_t first = fields.size() - names.size() - 1;
  std::array<std::uint32_t, names.size()> numbers{};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::uint32_t least = i < 2 ? 1 : 0;
    const std::uint32_t most = i < 2 ? largest_side : numbers[i % 2] - 1;
    const std::optional<std::uint32_t> number = whole_number(fields[first + i], least, most);
    if (!number) {
      return fmt::format("the {} is {}; it must be a whole number from {} to {}", names[i],
                         shortened(fields[first + i], 30), least, most);
    }
    numbers[i] = *number;
  }
  const double length = parse_number(fields.back()).value_or(-1);
  if (!(length >= 0)) return fmt::format("the length is {}; it must be a number from 0", shortened(fields.back(), 30));
  const std::string map = joined({fields.begin() + 1, fields.begin() + static_cast<std::ptrdiff_t>(first)}, " ");
  const Coordinates size{numbers[0], numbers[1]};
  if (!file.tasks.empty() && (map != file.map || size != file.size))
    return "it names another map, or another size, than the first line does; give one map's lines";
  file.map = map;
  file.size = size;
  file.tasks.push_back({index + 1, {numbers[2], numbers[3]}, {numbers[4], numbers[5]}, length > 0});
  return {};
}

}  // namespace

bool is_moving_ai_map(const Words& lines) {
  const std::size_t first = first_filled(lines);
  return first < lines.size() && lower_case(lines[first].substr(0, 4)) == "type";
}

TileMap read_moving_ai_map(const std::string& path, const Words& lines, Words& notes, Problems& problems) {
  std::size_t index = 0;
  Coordinates size{};
  std::string fault = read_map_header(lines, index, size);
  if (const std::size_t rows = lines.size() - index - 1; fault.empty() && rows != size[1])
    fault = fmt::format("the map has {}, and the header gives a height of {}", counted(rows, "row"), size[1]);
  TileMap map(size[0], size[1]);
  std::size_t water = 0;
  for (std::uint32_t y = 0; y < size[1] && fault.empty(); ++y) {
    fault = read_terrain(lines[++index], y, map);
    water += static_cast<std::size_t>(std::ranges::count(lines[index], 'W'));
  }
  if (!fault.empty()) problems.add(at_line(path, index, fault));
  if (water > 0)
    notes.push_back(fmt::format("bots do not swim, so the map's water is walls: {}", counted(water, "tile")));
  return map;
}

TaskFile read_task_file(const std::string& path, Problems& problems) {
  const std::size_t earlier = problems.reports();
  const Words lines = read_lines(path, problems);
  if (problems.reports() != earlier) return {};
  const std::size_t first = first_filled(lines);
  const Words version = first < lines.size() ? fields_of(lower_case(lines[first])) : Words();
  if (version.size() != 2 || version[0] != "version" || parse_number(version[1]) != 1) {
    problems.add(at_line(path, first, R"(a .scen file starts with "version 1", and this does not)"));
    return {};
  }
  TaskFile file{path};
  for (std::size_t index = first + 1; index < lines.size(); ++index) {
    const std::string fault = lines[index].empty() ? "" : read_task(fields_of(lines[index]), index, file);
    if (fault.empty()) continue;
    problems.add(at_line(path, index, fault));
    return {};
  }
  if (file.tasks.empty()) problems.add({path, "", "it has no line after its version; give one for each bot"});
  return file;
}

std::optional<std::string> find_map_of(const TaskFile& file, Problems& problems) {
  std::string named = file.map;
  std::ranges::replace(named, '\\', '/');
  const std::filesystem::path folder = std::filesystem::path(file.path).parent_path();
  const std::filesystem::path name = std::filesystem::path(named).filename();
  for (const char* up : {".", "..", "../.."}) {
    for (const std::filesystem::path& path : {std::filesystem::path(named).relative_path(), name, "maps" / name}) {
      std::error_code ignored;
      if (is_regular_file(folder / up / path, ignored)) return (folder / up / path).lexically_normal().string();
    }
  }
  problems.add(at_line(file.path, file.tasks[0].line - 1,
                       fmt::format(R"(the map "{}" is not beside this file; give its path as the parameter map)",
                                   shortened(file.map, 100))));
  return {};
}

TileMap scaled_for(const TaskFile& file, TileMap map, Words& notes) {
  const auto [width, height] = file.size;
  if (map.width() == width && map.height() == height) return map;
  notes.push_back(fmt::format("the map has {} by {} tiles, and was scaled to the {} by {} that orders gives",
                              map.width(), map.height(), width, height));
  TileMap scaled(width, height);
  for (std::uint32_t y = 0; y < height; ++y) {
    for (std::uint32_t x = 0; x < width; ++x) {
      if (!map.is_free(map.at(x * map.width() / width, y * map.height() / height))) scaled.block(scaled.at(x, y));
    }
  }
  return scaled;
}

}  // namespace lodbench::bots
