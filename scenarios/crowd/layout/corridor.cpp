// A corridor whose ends are joined, in which speed can be measured at a steady density.
#include <fmt/format.h>

#include <algorithm>

#include "core/support/random.hpp"
#include "core/support/text/numbers.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/crowd/layout/layout.hpp"

namespace lodbench::crowd {
namespace {

/// Rows along the corridor, of which every other one is shifted by half a place.
struct Rows {
  std::int64_t count = 1;
  double along_m = 0;
  double across_m = 0;
  /// The least gap between two agents, or twice that to a wall.
  double room_m = -HUGE_VAL;
};

Rows roomiest_rows(const Corridor& corridor, double radius) {
  Rows best;
  for (std::int64_t count = 1; count <= corridor.agents && static_cast<double>(count) * radius <= corridor.width_m;
       ++count) {
    const auto number = static_cast<double>(count);
    const std::int64_t in_a_row = (corridor.agents + count - 1) / count;
    const double along_m = corridor.length_m / static_cast<double>(in_a_row);
    // Rows that are closer than a body is wide fit into each other's gaps.
    const double across_m =
        count > 1 ? std::min(corridor.width_m / number, (corridor.width_m - 2 * radius) / (number - 1)) : 0;
    const double slanted_m = count > 1 ? std::sqrt(across_m * across_m + along_m * along_m / 4) : HUGE_VAL;
    const double room_m = std::min({along_m, slanted_m, count > 2 ? 2 * across_m : HUGE_VAL,
                                    corridor.width_m - (number - 1) * across_m + 1e-9}) -
                          2 * radius;
    if (room_m > best.room_m || (best.room_m < 1e-6 && room_m >= 0)) best = {count, along_m, across_m, room_m};
  }
  return best;
}

}  // namespace

Parameter corridor_parameter() {
  const auto extent = [](std::string name, std::string help, double usual) {
    return Parameter::number(std::move(name), std::move(help)).in("m").above(0).at_most(1e4).with_default(usual);
  };
  return record_with_kind(
      "corridor", "Agents who walk along x, from 0, and come back in at the other end. y starts at 0",
      {extent("length_m", "Its length", 20), extent("width_m", "Its width, from wall to wall", 1.8),
       Parameter::number("density", "Agents on a square metre").above(0).at_most(1e6).with_default(1),
       Parameter::boolean("counterflow", "Whether half of them walk the other way").with_default(false)});
}

std::vector<lod::Obstacle> corridor_walls(const Corridor& corridor, const lod::AgentSettings& settings) {
  const float beyond = settings.max_speed * settings.obstacle_horizon_s + 4 * settings.radius;
  const float end = static_cast<float>(corridor.length_m) + beyond;
  const auto width = static_cast<float>(corridor.width_m);
  return {{{{-beyond, 0}, {end, 0}}}, {{{-beyond, width}, {end, width}}}};
}

bool fill_corridor(const Corridor& corridor, std::uint32_t number, Layout& layout) {
  Kind& kind = layout.kinds[number];
  const Rows rows = roomiest_rows(corridor, kind.settings.radius);
  if (rows.room_m < 0) return false;
  kind.jitter = static_cast<float>(std::min(rows.room_m / 3, kind.settings.radius / 2.0));
  layout.loop_m = static_cast<float>(corridor.length_m);
  std::int64_t left_to_turn = corridor.has_counterflow ? corridor.agents / 2 : 0;
  for (std::int64_t i = 0; i < corridor.agents; ++i) {
    const std::int64_t column = i / rows.count;
    const std::int64_t row = i % rows.count;
    const double x = (static_cast<double>(column) + (row % 2 == 0 ? 0.25 : 0.75)) * rows.along_m;
    const double y = (corridor.width_m + static_cast<double>(2 * row + 1 - rows.count) * rows.across_m) / 2;
    // The two streams start well mixed, so that any lanes are their own doing.
    const double draw = to_unit_interval(random_bits(0, static_cast<std::uint32_t>(i), 0, 0));
    const bool is_turned = draw * static_cast<double>(corridor.agents - i) < static_cast<double>(left_to_turn);
    left_to_turn -= is_turned ? 1 : 0;
    const float speed = is_turned ? -kind.settings.preferred_speed : kind.settings.preferred_speed;
    layout.members.push_back({{{static_cast<float>(x), static_cast<float>(y), 0}}, {speed, 0, 0}, false, number});
  }
  return true;
}

std::vector<lod::Obstacle> add_corridor(const Record& params, Layout& layout, Problems& problems) {
  const Value& given = params["corridor"];
  const std::uint32_t kind = add_kind(params, given, "corridor", layout);
  const lod::AgentSettings& settings = layout.kinds[kind].settings;
  Corridor corridor{given["length_m"].number(), given["width_m"].number(), 0, given["counterflow"].boolean()};
  const double agents = std::round(corridor.length_m * corridor.width_m * given["density"].number());
  corridor.agents = static_cast<std::int64_t>(agents);
  if (agents < 1 || agents > most_agents) {
    problems.add("corridor.density", fmt::format("this gives {} agents; the corridor takes from 1 to {}",
                                                 exact_text(agents), exact_text(most_agents)));
  } else if (!fill_corridor(corridor, kind, layout)) {
    problems.add("corridor", fmt::format("{} agents of radius {} m do not fit; lower density or agent_radius, or for "
                                         "people set \"preset\": \"pedestrian\"",
                                         corridor.agents, rounded_text(settings.radius)));
  }
  return corridor_walls(corridor, settings);
}

}  // namespace lodbench::crowd
