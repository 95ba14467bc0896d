// The generated layouts.
#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "core/support/portable_math.hpp"
#include "core/support/text/numbers.hpp"
#include "core/support/text/words.hpp"
#include "scenarios/common/obstacles.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/crowd/layout/layout.hpp"

namespace lodbench::crowd {
namespace {

using lod::Float3;
using std::numbers::pi;

constexpr int default_field_agents = 4000;
constexpr double default_jitter_m = 0.1;
/// Between neighbours at the start, in radii: 5 m for the usual agent.
constexpr double default_spacing = 10.0 / 3;

Float3 point(double x, double y, double z = 0) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

Parameter count_parameter(std::string help) {
  return Parameter::integer("agents", std::move(help)).between(1, most_agents);
}

Parameter jitter_parameter() {
  return Parameter::number("jitter", "Each seed moves each coordinate of a start by up to this")
      .in("m")
      .between(0, 1e4)
      .with_default(default_jitter_m);
}

Parameter size_parameter(std::string name, std::string help) {
  return Parameter::number(std::move(name), std::move(help)).in("m").above(0).at_most(farthest_m);
}

bool is_within_bounds(double extent_m, const std::string& place, Problems& problems) {
  if (extent_m <= farthest_m) return true;
  problems.add(
      place,
      fmt::format("this would reach {} m from the origin, and positions end at {} m; use fewer or smaller agents",
                  rounded_text(extent_m), rounded_text(farthest_m)));
  return false;
}

/// Returns whether agents that are `spacing` apart on a ring or sphere of this radius have room.
bool has_room(const Value& given, double radius, double spacing, const Kind& kind, Problems& problems) {
  const double needed = 2.0 * kind.settings.radius;
  if (given["agents"].integer() == 1 || spacing >= needed * (1 - 1e-6)) return true;
  problems.add(
      kind.place,
      fmt::format("{} agents of radius {} m do not fit on a radius of {} m; use fewer, or a radius of at least {} m",
                  given["agents"].integer(), rounded_text(kind.settings.radius), rounded_text(radius),
                  rounded_text(std::ceil(100 * radius * needed / spacing) / 100, 8)));
  return false;
}

void add_ring(const Record& params, const Value& ring, const std::string& place, Layout& layout, Problems& problems) {
  const std::uint32_t kind = add_kind(params, ring, place, layout);
  const double count = ring["agents"].number();
  const double agent_radius = layout.kinds[kind].settings.radius;
  const double radius = ring["radius"].optional_number().value_or(std::max(0.8 / 1.5 * count, 4.0) * agent_radius);
  const Float3 center = point_of(ring["center"]);
  if (!has_room(ring, radius, 2 * radius * portable::sin(pi / count), layout.kinds[kind], problems) ||
      !is_within_bounds(radius + std::max(std::abs(center.x), std::abs(center.y)), place, problems))
    return;
  if (static_cast<double>(layout.members.size()) + count > most_agents) {
    problems.add(place, fmt::format("the rings have more than {} agents in all", exact_text(most_agents)));
    return;
  }
  for (std::int64_t i = 0; i < ring["agents"].integer(); ++i) {
    const double angle = 2 * pi * static_cast<double>(i) / count;
    const Float3 spoke = point(radius * portable::cos(angle), radius * portable::sin(angle));
    layout.members.push_back({{center + spoke}, center - spoke, true, kind});
  }
}

/// A Fibonacci lattice, whose nearest points are 3.09 radii / sqrt(count) apart.
void add_sphere(const Record& params, Layout& layout, Problems& problems) {
  const Value& sphere = params["sphere"];
  const std::uint32_t kind = add_kind(params, sphere, "sphere", layout);
  const double count = sphere["agents"].number();
  const double unit_spacing = std::min(3.09 / std::sqrt(count), 1.7);
  const double radius = sphere["radius"].optional_number().value_or(2 * default_spacing *
                                                                    layout.kinds[kind].settings.radius / unit_spacing);
  layout.has_height = true;
  if (!has_room(sphere, radius, radius * unit_spacing, layout.kinds[kind], problems) ||
      !is_within_bounds(radius, "sphere", problems))
    return;
  for (std::int64_t i = 0; i < sphere["agents"].integer(); ++i) {
    const double z = 1 - (2 * static_cast<double>(i) + 1) / count;
    const double angle = 2 * pi * std::fmod(static_cast<double>(i) * std::numbers::phi, 1);
    const double across = radius * std::sqrt(1 - z * z);
    const Float3 spoke = point(across * portable::cos(angle), across * portable::sin(angle), radius * z);
    layout.members.push_back({{spoke}, -1 * spoke, true, kind});
  }
}

constexpr std::array<std::array<double, 2>, 4> quadrants{{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

std::vector<lod::Obstacle> four_blocks() {
  std::vector<lod::Obstacle> blocks;
  blocks.reserve(quadrants.size());
  for (const auto& [x, y] : quadrants) {
    blocks.push_back({{point(10 * x, 10 * y).xy(), point(40 * x, 10 * y).xy(), point(40 * x, 40 * y).xy(),
                       point(10 * x, 40 * y).xy()}});
  }
  return blocks;
}

void add_block_groups(const Record& params, Layout& layout, Problems& problems) {
  constexpr double spacing_m = 10;
  const Value& blocks = params["blocks"];
  const std::uint32_t kind = add_kind(params, blocks, "blocks", layout);
  const int side = blocks["group_side"].integer<int>();
  const double middle = 55 + spacing_m * (side - 1) / 2;
  if (blocks["arrival_distance"].is_null() && params["arrival_distance"].is_null())
    layout.kinds[kind].arrival_distance = 2 * layout.kinds[kind].settings.radius * static_cast<float>(side);
  if (side > 1 && 2 * layout.kinds[kind].settings.radius > spacing_m)
    problems.add("blocks", "agents start 10 m apart, so agent_radius can be at most 5 m");
  for (const auto& [x, y] : quadrants) {
    for (int i = 0; i < side * side; ++i) {
      const int row = i / side;
      const Float3 start = point(x * (55 + spacing_m * (i % side)), y * (55 + spacing_m * row));
      layout.members.push_back({{start}, point(-x * middle, -y * middle), true, kind});
    }
  }
}

void add_field(const Record& params, Layout& layout, Problems& problems) {
  const Value& field = params["field"];
  const std::uint32_t number = add_kind(params, field, "field", layout);
  Kind& kind = layout.kinds[number];
  const double radius = kind.settings.radius;
  const double spacing = field["spacing"].optional_number().value_or(default_spacing * radius);
  const auto count = static_cast<std::int64_t>(field["agents"].optional_number().value_or(default_field_agents));
  kind.jitter = static_cast<float>(field["jitter"].optional_number().value_or(default_jitter_m));
  kind.wander_distance = static_cast<float>(field["wander_distance"].optional_number().value_or(20 * radius));
  if (spacing < 2 * radius * (1 - 1e-6))
    problems.add("field.spacing", fmt::format("found {} m; agents of this radius need at least {} m",
                                              rounded_text(spacing), rounded_text(2 * radius)));
  if (layout.level) return spread_over_level(static_cast<std::size_t>(count), spacing, number, layout, problems);

  const auto side = static_cast<std::int64_t>(std::ceil(std::sqrt(static_cast<double>(count))));
  const auto coordinate = [&](std::int64_t i) { return spacing * static_cast<double>(2 * i + 1 - side) / 2; };
  if (!is_within_bounds(coordinate(side - 1), "field", problems)) return;
  layout.members.reserve(static_cast<std::size_t>(count));
  const float clearance = kind.settings.radius + kind.jitter;
  for (std::int64_t i = 0; i < count; ++i) {
    const Float3 home = point(coordinate(i % side), coordinate(i / side));
    if (layout.obstacles.distance_to_edge(home.xy(), clearance) < clearance || layout.obstacles.obstacle_at(home.xy()))
      continue;
    layout.members.push_back({{home}, home, true, number});
  }
  const std::size_t blocked = static_cast<std::size_t>(count) - layout.members.size();
  if (layout.members.empty()) problems.add("field", "the obstacles leave no room for any agent");
  if (blocked > 0)
    layout.notes.push_back("left out of the field, for starting in an obstacle: " + counted(blocked, "agent"));
}

/// Reads the level or the obstacles, and returns whether agents can be placed. A corridor's come with its walls.
bool read_ground(const Record& params, const std::string& name, SharedInputs& shared, Layout& layout,
                 Problems& problems) {
  if (params["level"].is_null()) {
    if (!params["doors"].items().empty()) problems.add("doors", "doors are on a level; set level to an OBJ file");
    std::vector<lod::Obstacle> generated;
    if (name == "blocks") generated = four_blocks();
    if (name == "corridor") generated = add_corridor(params, layout, problems);
    layout.obstacles = read_obstacles(params, generated, problems);
    return true;
  }
  if (name == "field" || name == "groups") {
    read_level(params, shared, layout, problems);
  } else {
    problems.add(name, "this layout needs open ground; on a level, use groups, field or agents");
  }
  return layout.level != nullptr;
}

void add_generated_agents(const Record& params, const std::string& name, Layout& layout, Problems& problems) {
  const List& rings = params["rings"].items();
  for (std::size_t i = 0; i < rings.size(); ++i) add_ring(params, rings[i], item_place("rings", i), layout, problems);
  if (name == "blocks") add_block_groups(params, layout, problems);
  if (name == "sphere") add_sphere(params, layout, problems);
  if (name == "field") add_field(params, layout, problems);
  if (name == "groups") add_listed_groups(params, layout, problems);
}

}  // namespace

std::vector<Parameter> layout_parameters() {
  Parameter ring = record_with_kind("ring", "",
                                    {count_parameter("How many").required(),
                                     size_parameter("radius", "By default 0.8 m an agent, for the usual agent"),
                                     point_parameter("center", "By default the origin", "m", 2), jitter_parameter()});
  return {Parameter::list("rings", "Circles of agents, who each cross to the opposite point", std::move(ring))
              .between(1, 1e4),
          record_with_kind(
              "blocks", "Four groups that swap corners, between four square blocks",
              {Parameter::integer("group_side", "Agents along a side of each group").between(1, 1000).with_default(5),
               jitter_parameter()}),
          record_with_kind(
              "sphere", "Agents on a sphere in 3D, who each cross to the opposite point",
              {count_parameter("How many").with_default(200),
               size_parameter("radius", "By default one that leaves the usual agents 10 m apart"), jitter_parameter()}),
          record_with_kind(
              "field", "Agents on a square lattice, who wander from goal to goal. This is the default layout",
              {count_parameter("How many").with_default(default_field_agents),
               size_parameter("spacing", "By default 5 m, for the usual agent"),
               size_parameter("wander_distance", "Goals are within this of an agent's start; by default 20 radii"),
               jitter_parameter()}),
          groups_parameter(),
          corridor_parameter()};
}

Layout read_layout(const Record& params, SharedInputs& shared, Problems& problems) {
  Words named;
  for (const char* name : {"rings", "blocks", "sphere", "field", "groups", "corridor"}) {
    if (!params[name].is_null()) named.emplace_back(name);
  }
  Layout layout;
  if (named.size() > 1) {
    problems.add(named[1],
                 fmt::format("found the layouts {}; give one, or set the others to null", joined(named, " and ")));
    return layout;
  }
  const std::string name = named.empty() ? "field" : named[0];
  const bool has_own_agents = !params["agents"].is_null();
  if (name == "corridor" && has_own_agents) {
    problems.add("agents", "a corridor has agents of its own; leave out one of the two");
    return layout;
  }
  if (!read_ground(params, name, shared, layout, problems)) return layout;

  if (has_own_agents) {
    if (!named.empty()) layout.notes.push_back(fmt::format("agents replaces the agents of {}", name));
    add_own_agents(params, layout, problems);
  } else {
    add_generated_agents(params, name, layout, problems);
  }
  if (layout.has_height && !layout.obstacles.empty())
    problems.add(name == "blocks" ? "blocks" : "obstacles",
                 "obstacles are 2D and the agents are 3D; a crowd is either 2D or 3D");
  return layout;
}

}  // namespace lodbench::crowd
