// Puts the sites and the bots on a map: gatherers, or the user's own with their orders.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/support/text/words.hpp"
#include "scenarios/bots/land.hpp"
#include "scenarios/bots/maps.hpp"
#include "scenarios/bots/moving_ai.hpp"

namespace lodbench::bots {
namespace {

/// Each takes nine bytes, and four more with viewers.
constexpr double most_planned_tiles = 4e8;
constexpr std::uint32_t default_bots = 1000;

std::string text_of(const TileMap& map, Tile tile) {
  const List position = map.position(tile);
  return fmt::format("[{}, {}]", position[0].integer(), position[1].integer());
}

std::vector<Tile> region_of(const TileMap& map, Tile tile, std::vector<bool>& is_seen) {
  return map.flood(tile, is_seen, [](Tile /*tile*/) { return false; });
}

std::vector<Tile> largest_region(const TileMap& map) {
  std::vector<bool> is_seen(map.tiles());
  std::vector<Tile> largest;
  for (Tile tile = 0; tile < map.tiles(); ++tile) {
    if (!map.is_free(tile) || is_seen[tile]) continue;
    std::vector<Tile> region = region_of(map, tile, is_seen);
    if (region.size() > largest.size()) largest = std::move(region);
  }
  return largest;
}

bool can_plan(const Land& land, std::size_t sites, const char* place, Problems& problems) {
  if (static_cast<double>(sites) * land.map.tiles() <= most_planned_tiles) return true;
  problems.add(
      place, fmt::format("plans to {} places on this map would take over 3.6 GB; use fewer, or a smaller map", sites));
  return false;
}

void add_gatherers(const Record& params, Marks marks, Land& land, Problems& problems) {
  const auto seed = params["map_seed"].integer<Seed>();
  const std::vector<Tile>& any_marks = marks[marks[0].empty() ? 1 : 0];
  std::vector<bool> is_connected(land.map.tiles());
  if (!any_marks.empty()) land.start_tiles = region_of(land.map, any_marks[0], is_connected);
  for (const std::vector<Tile>& tiles : marks) {
    const auto cut_off = std::ranges::find_if(tiles, [&](Tile tile) { return !is_connected[tile]; });
    if (cut_off == tiles.end()) continue;
    problems.add("map", fmt::format("no way leads from the site at {} to the one at {}; open a way, or take one out",
                                    text_of(land.map, any_marks[0]), text_of(land.map, *cut_off)));
    return;
  }
  const auto tile_count = static_cast<std::uint32_t>(land.start_tiles.size());
  for (std::uint32_t kind = 0; kind < marks.size(); ++kind) {
    const auto wanted =
        marks[kind].empty() ? params[kind == 0 ? "resource_sites" : "depots"].integer<std::uint32_t>() : 0;
    for (std::uint32_t i = 0; i < wanted; ++i)
      marks[kind].push_back(
          land.start_tiles[pick_below(static_cast<std::uint32_t>(draw(seed, i, Draw::site_place, kind)), tile_count)]);
  }

  land.bots = static_cast<std::uint32_t>(params["bots"].optional_number().value_or(default_bots));
  if (land.bots > tile_count) {
    problems.add("bots", fmt::format("{} do not fit on {}; use fewer, or a larger map", counted(land.bots, "bot"),
                                     counted(tile_count, "free tile")));
    return;
  }
  if (!can_plan(land, marks[0].size() + marks[1].size(), "resource_sites", problems)) return;
  land.resources = static_cast<std::uint32_t>(marks[0].size());
  for (const std::vector<Tile>& tiles : marks) {
    for (const Tile tile : tiles)
      land.sites.emplace_back(land.map, tile, params["site_radius"].integer<std::uint32_t>());
  }
}

/// `where` has no message yet.
std::optional<Tile> free_tile(const TileMap& map, Coordinates point, Problem where, Problems& problems) {
  const auto [x, y] = point;
  const bool is_on_map = x < map.width() && y < map.height();
  if (is_on_map && map.is_free(map.at(x, y))) return map.at(x, y);
  where.message = is_on_map ? fmt::format("[{}, {}] is a wall; give a free tile", x, y)
                            : fmt::format("[{}, {}] is off the map, which ends at [{}, {}]", x, y, map.width() - 1,
                                          map.height() - 1);
  problems.add(std::move(where));
  return {};
}

std::optional<Tile> read_tile(const TileMap& map, const Value& point, const std::string& place, Problems& problems) {
  return free_tile(map, {point.list()[0].integer<std::uint32_t>(), point.list()[1].integer<std::uint32_t>()},
                   {.place = place}, problems);
}

void add_errands(const Record& params, Land& land, Problems& problems) {
  std::map<Tile, std::uint32_t> site_at;
  std::map<Tile, std::string> started_by;
  for (const Value& given : params["orders"].list()) {
    const std::string place = item_place("orders", land.bots++);
    const std::optional<Tile> start = read_tile(land.map, given["start"], place + ".start", problems);
    if (!start) continue;
    if (!started_by.try_emplace(*start, place).second)
      problems.add(place + ".start",
                   fmt::format("{} starts on this tile too; give each bot its own", started_by[*start]));
    Errand& errand = land.errands.emplace_back(Errand{*start});
    for (std::size_t i = 0; i < given["goals"].list().size(); ++i) {
      const std::string goal_place = item_place(place + ".goals", i);
      const std::optional<Tile> goal = read_tile(land.map, given["goals"].list()[i], goal_place, problems);
      if (!goal) continue;
      if (site_at.try_emplace(*goal, static_cast<std::uint32_t>(land.sites.size())).second) {
        if (!can_plan(land, site_at.size(), "orders", problems)) return;
        land.sites.emplace_back(land.map, *goal, 0);
      }
      errand.sites.push_back(site_at[*goal]);
      if (land.sites[errand.sites.back()].distances[*start] == Site::unreachable)
        problems.add(goal_place, fmt::format("no way leads from {} to {}; open one, or give another goal",
                                             text_of(land.map, *start), text_of(land.map, *goal)));
    }
  }
  if (!params["bots"].is_null()) problems.add("bots", "orders gives the bots; leave this out, or set it to null");
}

/// By tile, a number that connected tiles share.
std::vector<Tile> region_numbers(const TileMap& map) {
  std::vector<bool> is_seen(map.tiles());
  std::vector<Tile> numbers(map.tiles());
  for (Tile tile = 0; tile < map.tiles(); ++tile) {
    if (!map.is_free(tile) || is_seen[tile]) continue;
    for (const Tile member : region_of(map, tile, is_seen)) numbers[member] = tile;
  }
  return numbers;
}

/// The files were made for one agent at a time, so several tasks may start on one tile. All but the first move to the
/// nearest tiles on which nobody starts. Returns how many moved, or nothing if they do not fit.
std::optional<std::size_t> spread_starts(Land& land) {
  std::map<Tile, std::vector<Errand*>> by_start;
  for (Errand& errand : land.errands) by_start[errand.start].push_back(&errand);
  std::vector<bool> is_taken(land.map.tiles());
  for (const auto& [start, errands] : by_start) is_taken[start] = true;
  std::vector<bool> is_seen(land.map.tiles());
  for (const auto& [start, errands] : by_start) {
    std::size_t placed = 1;
    const auto place = [&, &own = errands](Tile tile) {
      if (!is_taken[tile]) own[placed++]->start = tile;
      is_taken[tile] = true;
      return placed == own.size();
    };
    for (const Tile tile : land.map.flood(start, is_seen, place)) is_seen[tile] = false;
    if (placed < errands.size()) return {};
  }
  return land.errands.size() - by_start.size();
}

/// Gives each task that has a way an errand, up to the number of bots that is wanted. Returns the goals, by site.
std::vector<Tile> take_tasks(const TaskFile& file, double wanted, Land& land, Problems& problems) {
  const std::vector<Tile> regions = region_numbers(land.map);
  std::map<Tile, std::uint32_t> site_at;
  std::vector<Tile> goals;
  std::size_t left_out = 0;
  for (const Task& task : file.tasks) {
    if (land.bots == wanted) break;
    const Problem where{file.path, fmt::format("line {}", task.line)};
    const std::optional<Tile> start = free_tile(land.map, task.start, where, problems);
    const std::optional<Tile> goal = free_tile(land.map, task.goal, where, problems);
    if (!start || !goal) return {};
    if (regions[*start] == regions[*goal]) {
      if (site_at.try_emplace(*goal, goals.size()).second) goals.push_back(*goal);
      land.errands.push_back({*start, {site_at[*goal]}});
      ++land.bots;
    } else if (task.has_length) {
      problems.add({where.file, where.place,
                    fmt::format("no way leads from {} to {}; check that the map is the right one",
                                text_of(land.map, *start), text_of(land.map, *goal))});
      return {};
    } else {
      ++left_out;
    }
  }
  if (left_out > 0)
    land.notes.push_back(fmt::format("left out {} of orders, for having no way", counted(left_out, "line")));
  return goals;
}

void add_tasks(const Record& params, const TaskFile& file, Land& land, Problems& problems) {
  const std::size_t earlier = problems.reports();
  const std::optional<double> wanted = params["bots"].optional_number();
  const std::vector<Tile> goals = take_tasks(file, wanted.value_or(1e7), land, problems);
  if (problems.reports() != earlier || !can_plan(land, goals.size(), "bots", problems)) return;
  if (land.bots < wanted.value_or(1)) {
    problems.add("bots",
                 fmt::format("orders gives only {}; ask for fewer, or give another file", counted(land.bots, "bot")));
    return;
  }
  const std::optional<std::size_t> moved = spread_starts(land);
  if (!moved) {
    problems.add("bots", "more bots start in one part of the map than it has tiles; ask for fewer");
    return;
  }
  if (*moved > 0)
    land.notes.push_back(
        fmt::format("moved the start of {} to the nearest tile that no other has", counted(*moved, "bot")));
  for (const Tile goal : goals) land.sites.emplace_back(land.map, goal, 0);
}

TileMap map_of(const Record& params, const TaskFile& file, Marks& marks, Land& land, Problems& problems) {
  if (params["map"].is_null() && file.tasks.empty()) return generate_map(params);
  if (params["map"].is_null()) {
    const std::optional<std::string> path = find_map_of(file, problems);
    if (!path) return {0, 0};
    land.indirect_inputs.push_back(*path);
  }
  const std::size_t earlier = problems.reports();
  TileMap map =
      read_map(params["map"].is_null() ? land.indirect_inputs.back() : params["map"], marks, land.notes, problems);
  return file.tasks.empty() || problems.reports() != earlier ? map : scaled_for(file, std::move(map), land.notes);
}

Parameter tile_parameter(std::string name, std::string help) {
  return Parameter::list(std::move(name), std::move(help), Parameter::integer("coordinate", "").between(0, 1e6))
      .between(2, 2);
}

}  // namespace

std::vector<Parameter> land_parameters() {
  Parameter errand = Parameter::record(
      "bot", "",
      {tile_parameter("start", "Its column and row, from 0").required(),
       Parameter::list("goals", "The tiles to visit, in order. After the last it leaves", tile_parameter("goal", ""))
           .at_least(1)
           .required()});
  return {
      Parameter::integer("bots",
                         "Gatherers, who carry from random resources to random depots; 1000 by default. With a .scen "
                         "file, how many of its lines to take; all by default")
          .between(1, 1e7),
      Parameter::integer("map_size", "Tiles a side of the generated map").between(2, largest_side).with_default(256),
      Parameter::number("wall_share", "The share of it that is walls").between(0, 0.6).with_default(0.15),
      Parameter::integer("map_seed",
                         "Picks the map and the sites. The run's seeds place the bots and give their orders")
          .between(0, 1e15)
          .with_default(1),
      Parameter::one_of("map",
                        "Your own map, as a text file or a list of rows: . free, # wall, R resource, D depot. Or a "
                        "Moving AI .map file",
                        {Parameter::path("map", ""), Parameter::list("map", "", Parameter::text("row", ""))}),
      Parameter::integer("resource_sites", "How many are placed at random, if the map marks none")
          .between(1, 1e4)
          .with_default(32),
      Parameter::integer("depots", "The same").between(1, 1e4).with_default(32),
      Parameter::integer("site_radius", "A gatherer has arrived this many steps from a site")
          .between(0, 1000)
          .with_default(4),
      Parameter::one_of(
          "orders", "Your own bots, instead of gatherers: a list, or a Moving AI .scen file",
          {Parameter::list("orders", "", std::move(errand)).between(1, 1e6), Parameter::path("orders", "")})};
}

Land read_land(const Record& params, Problems& problems) {
  const std::size_t earlier = problems.reports();
  Marks marks;
  Land land;
  const TaskFile file = params["orders"].is_text() ? read_task_file(params["orders"].text(), problems) : TaskFile();
  if (problems.reports() == earlier) land.map = map_of(params, file, marks, land, problems);
  if (problems.reports() != earlier) return land;
  land.start_tiles = largest_region(land.map);
  if (land.start_tiles.empty()) {
    problems.add("map", "it has no free tile; mark some with a dot");
  } else if (params["orders"].is_null()) {
    add_gatherers(params, marks, land, problems);
  } else if (params["orders"].is_text()) {
    add_tasks(params, file, land, problems);
  } else {
    add_errands(params, land, problems);
  }
  return land;
}

std::vector<Tile> Land::starts(Seed seed) const {
  std::vector<Tile> tiles = start_tiles;
  tiles.resize(std::max<std::size_t>(tiles.size(), bots));
  for (std::uint32_t bot = 0; bot < bots; ++bot) {
    const auto left = static_cast<std::uint32_t>(tiles.size()) - bot;
    std::swap(tiles[bot], tiles[bot + pick_below(static_cast<std::uint32_t>(draw(seed, bot, Draw::start, 0)), left)]);
    if (!errands.empty()) tiles[bot] = errands[bot].start;
  }
  tiles.resize(bots);
  return tiles;
}

}  // namespace lodbench::bots
