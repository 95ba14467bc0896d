// Who is in a scene and where they want to go, before any seed is drawn.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "lodbench/crowd.hpp"
#include "lodbench/scenario.hpp"
#include "scenarios/crowd/layout/level.hpp"

namespace lodbench::crowd {

inline constexpr double most_agents = 1e7;

/// What the agents of a ring or a field have in common.
struct Kind {
  /// Where the config describes it.
  std::string place;
  lod::AgentSettings settings;
  /// The standard deviation of its agents' preferred speeds, as a share of their mean.
  float speed_spread = 0;
  float arrival_distance = 0;
  bool leaves_on_arrival = false;
  double start_s = 0;
  /// Each seed moves each coordinate of a start by up to this much.
  float jitter = 0;
  /// If above 0, goals are drawn within this distance of the start, one after another.
  float wander_distance = 0;

  /// Towards a goal, before its spread.
  [[nodiscard]] float free_speed() const { return std::min(settings.preferred_speed, settings.max_speed); }
};

struct Member {
  lod::AgentState start;
  /// A goal, or else a velocity.
  lod::Float3 target;
  bool has_goal = true;
  std::uint32_t kind = 0;
};

struct Layout {
  /// Whether agents fly. Those on a level do not.
  bool has_height = false;
  std::vector<Kind> kinds;
  /// In the order of their ids.
  std::vector<Member> members;
  lod::ObstacleMap obstacles;
  /// Null without one. With one, there are no obstacles.
  std::shared_ptr<const LevelMap> level;
  /// In the order of their times.
  std::vector<DoorMove> door_moves;
  /// If above 0, x runs from 0 up to this, and then starts again.
  float loop_m = 0;
  std::vector<std::string> notes;

  [[nodiscard]] const Kind& kind_of(std::uint32_t member) const { return kinds[members[member].kind]; }
  [[nodiscard]] float largest_radius() const {
    return std::ranges::max_element(kinds, {}, [](const Kind& kind) { return kind.settings.radius; })->settings.radius;
  }
  /// Whether the method `proxy` can stand in for it: it walks to a goal, and keeps out of walls.
  [[nodiscard]] bool can_travel_unseen(const Member& member) const {
    return member.has_goal && kinds[member.kind].free_speed() > 0 && !kinds[member.kind].settings.is_scripted;
  }
  [[nodiscard]] lod::Float3 wrapped(lod::Float3 point) const {
    if (loop_m > 0) point.x -= loop_m * std::floor(point.x / loop_m);
    return point;
  }
};

struct Corridor {
  double length_m;
  double width_m;
  std::int64_t agents;
  bool has_counterflow;
};

/// The settings of an agent. With defaults they stand in `params`; without, they override those.
std::vector<Parameter> kind_parameters(bool with_defaults);
/// A record with these fields and the settings.
Parameter record_with_kind(std::string name, std::string help, std::vector<Parameter> fields);
/// Adds a kind from the settings in `own`, and else in `params`. Returns its number.
std::uint32_t add_kind(const Record& params, const Value& own, std::string place, Layout& layout);

Parameter preset_parameter();

/// `level`, `navmesh` and `doors`.
std::vector<Parameter> level_parameters();
/// Sets the layout's level and its doors' moves, or adds a problem.
void read_level(const Record& params, SharedInputs& shared, Layout& layout, Problems& problems);
/// The nearest place to a point with z up, or a problem at `place` that starts with `subject`.
std::optional<navigation::Place> place_on_level(const LevelMap& level, lod::Float3 point, const std::string& place,
                                                std::string_view subject, Problems& problems);
/// Turns the points of a listed agent from y up to z up, and moves its start and its goal onto the mesh.
void put_on_level(const LevelMap& level, std::size_t id, const std::string& place, Member& member, Problems& problems);

Parameter corridor_parameter();
/// Adds its agents, and returns its walls.
std::vector<lod::Obstacle> add_corridor(const Record& params, Layout& layout, Problems& problems);
std::vector<lod::Obstacle> corridor_walls(const Corridor& corridor, const lod::AgentSettings& settings);
/// Adds agents of the kind with this number, and joins the ends. Returns false if they do not fit.
bool fill_corridor(const Corridor& corridor, std::uint32_t number, Layout& layout);

Parameter groups_parameter();
void add_listed_groups(const Record& params, Layout& layout, Problems& problems);
/// Adds up to `count` agents of the kind with this number, on the level's largest island.
void spread_over_level(std::size_t count, double least_spacing, std::uint32_t number, Layout& layout,
                       Problems& problems);

/// One for each layout.
std::vector<Parameter> layout_parameters();
Parameter own_agents_parameter();
void add_own_agents(const Record& params, Layout& layout, Problems& problems);
/// Adds notes on what is allowed, but probably not meant.
void add_warnings(Layout& layout, double step_s);

Layout read_layout(const Record& params, SharedInputs& shared, Problems& problems);

}  // namespace lodbench::crowd
