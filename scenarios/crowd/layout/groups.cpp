// Layouts that spread agents over the room that there is: `groups`, and `field` on a level.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/support/random.hpp"
#include "core/support/text/numbers.hpp"
#include "core/support/text/words.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/crowd/ground/terrain.hpp"

namespace lodbench::crowd {
namespace {

using lod::Float3;

/// No lattice is tried that has more points than this in its area, which bounds the time and memory of a bad config.
constexpr double most_lattice_points = 4 * most_agents;

constexpr Float3 farthest{navigation::farthest_m, navigation::farthest_m, navigation::farthest_m};
constexpr Box everywhere{{-farthest.x, -farthest.y, -farthest.z}, farthest};

Box box_round(Float3 one, Float3 other) {
  Box box{one, one};
  box.cover(other);
  return box;
}

/// The floor of an area, where agents have room. On a level, it is the part on one island.
class Floor {
 public:
  /// Without an island, it takes the one of which the area has most.
  Floor(const Layout& layout, const Box& area, float radius, std::uint32_t island = navigation::none)
      : layout_(layout), terrain_(terrain_of(layout)), area_(area), radius_(radius), island_(island) {
    if (!layout.level) {
      pieces_.push_back({area, navigation::none});
      area_m2_ = double{area.high.x - area.low.x} * (area.high.y - area.low.y);
      return;
    }
    std::map<std::uint32_t, double> areas_m2;
    const std::span<const navigation::Polygon> polygons = layout.level->mesh.polygons();
    for (std::uint32_t polygon = 0; polygon < polygons.size(); ++polygon) {
      const Box part = part_over(polygon);
      if (part.low.x >= part.high.x || part.low.y >= part.high.y || part.low.z > part.high.z) continue;
      pieces_.push_back({part, polygon});
      areas_m2[polygons[polygon].island] +=
          std::min(polygons[polygon].area_m2, (part.high.x - part.low.x) * (part.high.y - part.low.y));
    }
    if (island_ == navigation::none && !areas_m2.empty())
      island_ = std::ranges::max_element(areas_m2, {}, [](const auto& entry) { return entry.second; })->first;
    std::erase_if(pieces_, [&](const Piece& piece) { return polygons[piece.polygon].island != island_; });
    area_m2_ = areas_m2[island_];
  }

  [[nodiscard]] std::uint32_t island() const { return island_; }

  /// This many places of a square lattice, as wide as allows for them but at least `least_spacing`, in a shuffled
  /// order. Returns fewer if there is no room.
  [[nodiscard]] std::vector<Float3> spread(std::size_t count, double least_spacing, std::uint32_t stream) const {
    std::vector<Float3> places;
    const double finest = std::max(least_spacing, std::sqrt(area_m2_ / most_lattice_points));
    for (double spacing = std::sqrt(area_m2_ / static_cast<double>(count)); area_m2_ > 0;) {
      places = lattice(std::max(spacing, finest));
      if (places.size() >= count || spacing <= finest) break;
      spacing *= std::clamp(std::sqrt(static_cast<double>(places.size()) / static_cast<double>(count)), 0.5, 0.98);
    }
    for (std::uint32_t i = 0; i + 1 < places.size(); ++i) {
      const auto bits = static_cast<std::uint32_t>(random_bits(0, i, stream, 0));
      std::swap(places[i], places[i + pick_below(bits, static_cast<std::uint32_t>(places.size()) - i)]);
    }
    places.resize(std::min(places.size(), count));
    return places;
  }

 private:
  /// On a level, the part of the area that is round one polygon of the mesh.
  struct Piece {
    Box box;
    std::uint32_t polygon;
  };

  [[nodiscard]] Box part_over(std::uint32_t polygon) const {
    const Box box = box_of(layout_.level->mesh, polygon);
    return {box_round(box.low, area_.low).high, box_round(box.high, area_.high).low};
  }

  [[nodiscard]] std::optional<Float3> place_at(const Piece& piece, lod::Float2 point) const {
    if (!layout_.level) return terrain_->standing_place(lod::on_ground(point), radius_);
    const navigation::NavMesh& mesh = layout_.level->mesh;
    if (!is_over(mesh, piece.polygon, point)) return {};
    const Float3 place = mesh.place_in(piece.polygon, point).point;
    return area_.low.z <= place.z && place.z <= area_.high.z ? std::optional(place) : std::nullopt;
  }

  [[nodiscard]] std::vector<Float3> lattice(double spacing) const {
    const Float3 middle = 0.5F * (area_.low + area_.high);
    // The area's own lattice has equal margins on both sides.
    const auto origin = [spacing](float at, float extent) {
      return at + static_cast<float>(std::fmod(std::round(extent / spacing), 2) == 0 ? spacing / 2 : 0);
    };
    const lod::Float2 through{origin(middle.x, area_.high.x - area_.low.x),
                              origin(middle.y, area_.high.y - area_.low.y)};
    std::vector<Float3> places;
    for (const Piece& piece : pieces_) {
      each_lattice_point(piece.box, through, spacing, [&](lod::Float2 point) {
        if (const auto place = place_at(piece, point)) places.push_back(*place);
      });
    }
    return places;
  }

  const Layout& layout_;
  std::unique_ptr<Terrain> terrain_;
  Box area_;
  float radius_;
  std::uint32_t island_;
  std::vector<Piece> pieces_;
  /// No less than the floor's.
  double area_m2_ = 0;
};

bool has_points_of_the_ground(const Value& group, const std::string& place, const Layout& layout, Problems& problems) {
  const std::size_t earlier_problems = problems.reports();
  const std::size_t dimensions = layout.level ? 3 : 2;
  for (const char* name : {"from", "to", "goal"}) {
    const auto is_foreign = [dimensions](const Value& point) { return point.list().size() != dimensions; };
    if (group[name].is_null()) continue;
    if (name == std::string_view("goal") ? is_foreign(group[name])
                                         : std::ranges::any_of(group[name].list(), is_foreign))
      problems.add(field_place(place, name), layout.level ? "on a level, each point needs three numbers, with y up"
                                                          : "without a level, each point needs two numbers");
  }
  if (!group["goal"].is_null() && !group["to"].is_null())
    problems.add(place, "found both to and goal; give one of them");
  if (!layout.level && (group["from"].is_null() || (group["to"].is_null() && group["goal"].is_null())))
    problems.add(place, "without a level, a group needs from, and to or goal");
  return problems.reports() == earlier_problems;
}

Box read_area(const Value& corners, const Layout& layout) {
  if (corners.is_null()) return everywhere;
  const Float3 one = point_of(corners.list()[0]);
  const Float3 other = point_of(corners.list()[1]);
  if (!layout.level) return box_round(one, other);
  // Two corners on a floor mean that floor, although the mesh lies a little above it.
  const Box area = box_round(navigation::from_y_up(one), navigation::from_y_up(other));
  const Float3 slack{0, 0, layout.level->mesh.agent_height_m() / 2};
  return {area.low - slack, area.high + slack};
}

void complain_of_room(std::size_t found, std::size_t wanted, const std::string& place, Problems& problems) {
  problems.add(place, fmt::format("there is room for {} of the {} agents; use fewer, a smaller agent_radius or jitter, "
                                  "or a larger area",
                                  found, wanted));
}

std::vector<Float3> goals_of(const Value& group, const Kind& kind, std::uint32_t island, std::size_t count,
                             const Layout& layout, Problems& problems) {
  if (group["goal"].is_null()) {
    const auto stream = static_cast<std::uint32_t>(2 * layout.kinds.size() + 1);
    // Those who leave at their goals can share them.
    std::vector<Float3> goals = Floor(layout, read_area(group["to"], layout), kind.settings.radius, island)
                                    .spread(count, 2 * kind.settings.radius, stream);
    if (goals.empty()) {
      problems.add(field_place(kind.place, "to"),
                   "no floor here has room for an agent, and can be reached from its start");
    } else if (goals.size() < count && !kind.leaves_on_arrival) {
      complain_of_room(goals.size(), count, field_place(kind.place, "to"), problems);
    }
    return goals;
  }
  if (!layout.level) return {point_of(group["goal"])};
  const std::string place = field_place(kind.place, "goal");
  const auto goal =
      place_on_level(*layout.level, navigation::from_y_up(point_of(group["goal"])), place, "the goal", problems);
  if (!goal) return {};
  if (layout.level->island_of(*goal) != island)
    problems.add(place, "the goal is unreachable from where the group starts");
  return {goal->point};
}

double least_spacing_of(const Kind& kind) {
  return 2.0 * (kind.settings.radius + kind.jitter);
}

void add_group(const Record& params, const Value& group, const std::string& place, Layout& layout, Problems& problems) {
  const std::uint32_t number = add_kind(params, group, place, layout);
  const Kind& kind = layout.kinds[number];
  const auto count = group["agents"].integer<std::size_t>();
  if (!has_points_of_the_ground(group, place, layout, problems)) return;
  if (static_cast<double>(layout.members.size() + count) > most_agents) {
    problems.add(place, fmt::format("the groups have more than {} agents in all", exact_text(most_agents)));
    return;
  }
  const Floor floor(layout, read_area(group["from"], layout), kind.settings.radius + kind.jitter);
  const std::vector<Float3> starts = floor.spread(count, least_spacing_of(kind), 2 * number);
  if (starts.size() < count) return complain_of_room(starts.size(), count, field_place(place, "from"), problems);
  const std::vector<Float3> goals = goals_of(group, kind, floor.island(), count, layout, problems);
  for (std::size_t i = 0; i < count && !goals.empty(); ++i)
    layout.members.push_back({{starts[i]}, goals[i % goals.size()], true, number});
}

}  // namespace

Parameter groups_parameter() {
  const auto area = [](std::string name, std::string help) {
    return Parameter::list(std::move(name), std::move(help), point_parameter("corner", "", "m", 3)).between(2, 2);
  };
  Parameter group =
      record_with_kind("group", "",
                       {Parameter::integer("agents", "How many").between(1, most_agents).required(),
                        area("from", "Two opposite corners of the box in which they start; by default the whole level"),
                        area("to", "Those of the box in which each has a goal of its own; by default the whole level"),
                        point_parameter("goal", "Instead of to: one goal for all", "m", 3),
                        Parameter::number("jitter", "Each seed moves each coordinate of a start by up to this")
                            .in("m")
                            .between(0, 1e4)
                            .with_default(0.05)});
  return Parameter::list("groups", "Agents who are spread over one area, and walk to another", std::move(group))
      .between(1, 1e4);
}

void add_listed_groups(const Record& params, Layout& layout, Problems& problems) {
  const List& groups = params["groups"].list();
  for (std::size_t i = 0; i < groups.size(); ++i)
    add_group(params, groups[i], item_place("groups", i), layout, problems);
}

void spread_over_level(std::size_t count, double least_spacing, std::uint32_t number, Layout& layout,
                       Problems& problems) {
  const Kind& kind = layout.kinds[number];
  const std::vector<Float3> homes =
      Floor(layout, everywhere, kind.settings.radius).spread(count, std::max(least_spacing, least_spacing_of(kind)), 0);
  for (const Float3 home : homes) layout.members.push_back({{home}, home, true, number});
  if (homes.empty()) complain_of_room(0, count, "field", problems);
  if (homes.size() < count)
    layout.notes.push_back(fmt::format("the level has room for {} of the field's {} agents", homes.size(), count));
}

}  // namespace lodbench::crowd
