// Reading `level`, `navmesh` and `doors`, and putting the user's agents on the mesh.
#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/file.hpp"
#include "core/support/text/numbers.hpp"
#include "core/support/text/words.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/crowd/layout/layout.hpp"

namespace lodbench::crowd {
namespace {

using lod::Float3;
using navigation::Place;

constexpr int most_doors = 1000;

std::string point_text(Float3 point) {
  const Float3 shown = navigation::to_y_up(point);
  return fmt::format("({:.2f}, {:.2f}, {:.2f})", shown.x, shown.y, shown.z);
}

void add_door_moves(const Value& door, std::uint32_t number, Layout& layout, Problems& problems) {
  double open_from_s = -1;
  const List& spans = door["closed_s"].items();
  for (std::size_t i = 0; i < spans.size(); ++i) {
    const List& span = spans[i].list();
    const double opens_s = span.size() > 1 ? span[1].number() : HUGE_VAL;
    if (span[0].number() <= open_from_s || opens_s <= span[0].number())
      problems.add(item_place(field_place(item_place("doors", number), "closed_s"), i),
                   "the times must rise, within each pair and from one to the next; only the last may lack its end");
    layout.door_moves.push_back({span[0].number(), number, false});
    if (span.size() > 1) layout.door_moves.push_back({opens_s, number, true});
    open_from_s = opens_s;
  }
}

navigation::MeshSettings read_mesh_settings(const Record& params, Layout& layout, Problems& problems) {
  const Value& given = params["navmesh"];
  navigation::MeshSettings settings{.agent_radius_m = float_of(given["agent_radius"]),
                                    .agent_height_m = float_of(given["agent_height"]),
                                    .max_climb_m = float_of(given["max_climb"]),
                                    .max_slope_degrees = float_of(given["max_slope_deg"]),
                                    .cell_size_m = float_of(given["cell_size"]),
                                    .cell_height_m = float_of(given["cell_height"])};
  for (const Value& door : params["doors"].items()) {
    add_door_moves(door, static_cast<std::uint32_t>(settings.doors.size()), layout, problems);
    settings.doors.push_back(
        {navigation::from_y_up(point_of(door["from"])), navigation::from_y_up(point_of(door["to"]))});
  }
  std::ranges::stable_sort(layout.door_moves, {}, &DoorMove::time_s);
  return settings;
}

std::string key_of(const std::string& path, const navigation::MeshSettings& settings) {
  std::string key =
      fmt::format("crowd level {} {} {} {} {} {}", settings.agent_radius_m, settings.agent_height_m,
                  settings.max_climb_m, settings.max_slope_degrees, settings.cell_size_m, settings.cell_height_m);
  for (const auto& [from, to] : settings.doors)
    key += fmt::format(" {} {} {} {} {} {}", from.x, from.y, from.z, to.x, to.y, to.z);
  return fmt::format("{}: {}", key, path);
}

std::shared_ptr<const LevelMap> build_level(const std::string& path, const navigation::MeshSettings& settings,
                                            Problems& problems) {
  const std::optional<std::string> text = read_text_file(path, problems, navigation::ObjLimits().bytes);
  if (!text) return nullptr;
  const navigation::ObjReading reading = navigation::read_obj(*text);
  navigation::MeshResult built;
  if (reading.error.empty()) built = navigation::NavMesh::build(reading.level, settings);
  if (!built.mesh) {
    problems.add({path, "", reading.error.empty() ? built.error : reading.error});
    return nullptr;
  }
  return std::make_shared<const LevelMap>(
      LevelMap{settings, std::move(*built.mesh), navigation::LevelSight(reading.level)});
}

}  // namespace

std::vector<Parameter> level_parameters() {
  const navigation::MeshSettings usual;
  const auto metres = [](std::string name, std::string help, double least, float value) {
    return Parameter::number(std::move(name), std::move(help))
        .in("m")
        .between(least, 1000)
        .with_default(decimal_of(value));
  };
  const auto end = [](std::string name, std::string help) {
    return point_parameter(std::move(name), std::move(help), "m", 3).between(3, 3).required();
  };
  Parameter span = Parameter::list("span", "", Parameter::number("time", "").in("s").between(0, 1e7)).between(1, 2);
  Parameter door = Parameter::record(
      "door", "",
      {end("from", "One end of its threshold, on the floor. It may reach into the wall"), end("to", "The other end"),
       Parameter::list("closed_s", "When it closes and opens again, such as [[10, 40], [90]]. Else it is open",
                       std::move(span))
           .at_most(1e5)});
  return {Parameter::path("level", "An OBJ file with y up, on which agents walk. Points then have three numbers"),
          Parameter::record(
              "navmesh", "How the level's navigation mesh is made",
              {metres("agent_radius", "The mesh keeps this far from walls and ledges", 0, usual.agent_radius_m),
               metres("agent_height", "The headroom that an agent needs", 1e-3, usual.agent_height_m),
               metres("max_climb", "The highest step that it can take", 0, usual.max_climb_m),
               Parameter::number("max_slope_deg", "The steepest floor")
                   .between(1, 89)
                   .with_default(usual.max_slope_degrees),
               metres("cell_size", "The level is sampled in cells this wide", 1e-3, usual.cell_size_m),
               metres("cell_height", "And this high", 1e-3, usual.cell_height_m)})
              .with_default(Record{}),
          Parameter::list("doors", "Places on the level that close and open during the run", std::move(door))
              .at_most(most_doors)};
}

void read_level(const Record& params, SharedInputs& shared, Layout& layout, Problems& problems) {
  const std::size_t earlier_problems = problems.reports();
  const std::string& path = params["level"].text();
  const navigation::MeshSettings settings = read_mesh_settings(params, layout, problems);
  if (!params["obstacles"].items().empty())
    problems.add("obstacles", "a level has its own walls; put these into its file, or leave out level");
  if (!params["waypoints"].boolean())
    problems.add("waypoints", "on a level, agents always follow paths; leave this out");
  if (problems.reports() > earlier_problems) return;
  layout.level = shared.get<LevelMap>(key_of(path, settings), [&] { return build_level(path, settings, problems); });
  if (!layout.level && problems.reports() == earlier_problems) problems.add("level", "the level could not be read");
}

std::optional<Place> place_on_level(const LevelMap& level, Float3 point, const std::string& place,
                                    std::string_view subject, Problems& problems) {
  if (const std::optional<Place> found = level.mesh.nearest(point)) return found;
  const Float3 nearest =
      level.mesh.nearest(point, 4 * navigation::farthest_m, 4 * navigation::farthest_m).value().point;
  problems.add(place,
               fmt::format("{} {} is off the navigation mesh, whose nearest point is {}, {} m away. A level has y up",
                           subject, point_text(point), point_text(nearest), rounded_text(length(nearest - point), 3)));
  return {};
}

void put_on_level(const LevelMap& level, std::size_t id, const std::string& place, Member& member, Problems& problems) {
  member.start.velocity = lod::on_ground(navigation::from_y_up(member.start.velocity).xy());
  member.target = navigation::from_y_up(member.target);
  const std::optional<Place> start =
      place_on_level(level, navigation::from_y_up(member.start.position), field_place(place, "position"),
                     fmt::format("agent {}'s start", id), problems);
  if (start) member.start.position = start->point;
  if (!member.has_goal) {
    member.target.z = 0;
    return;
  }
  const std::optional<Place> goal =
      place_on_level(level, member.target, field_place(place, "goal"), fmt::format("agent {}'s goal", id), problems);
  if (goal) member.target = goal->point;
  if (start && goal && level.island_of(*start) != level.island_of(*goal))
    problems.add(field_place(place, "goal"),
                 fmt::format("agent {}'s goal {} is unreachable: no way leads there from {}. If one should, lower "
                             "navmesh.agent_radius and cell_size, or raise max_climb or max_slope_deg",
                             id, point_text(goal->point), point_text(start->point)));
}

}  // namespace lodbench::crowd
