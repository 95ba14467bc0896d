// Who is in a scene and where they want to go, before any seed is drawn.
#pragma once

#include <string>
#include <vector>

#include "lodbench/crowd.hpp"
#include "lodbench/parameter.hpp"
#include "lodbench/problems.hpp"

namespace lodbench::crowd {

inline constexpr double most_agents = 1e7;

/// What the agents of a ring or a field have in common.
struct Kind {
  /// Where the config describes it.
  std::string place;
  lod::AgentSettings settings;
  float arrival_distance = 0;
  bool leaves_on_arrival = false;
  double start_s = 0;
  /// Each seed moves each coordinate of a start by up to this much.
  float jitter = 0;
  /// If above 0, goals are drawn within this distance of the start, one after another.
  float wander_distance = 0;
};

struct Member {
  lod::AgentState start;
  /// A goal, or else a velocity.
  lod::Float3 target;
  bool has_goal = true;
  std::uint32_t kind = 0;
};

struct Layout {
  bool has_height = false;
  std::vector<Kind> kinds;
  /// In the order of their ids.
  std::vector<Member> members;
  lod::ObstacleMap obstacles;
  std::vector<std::string> notes;

  [[nodiscard]] const Kind& kind_of(std::uint32_t member) const { return kinds[members[member].kind]; }
};

/// The settings of an agent. With defaults they stand in `params`; without, they override those.
std::vector<Parameter> kind_parameters(bool with_defaults);
/// A record with these fields and the settings.
Parameter record_with_kind(std::string name, std::string help, std::vector<Parameter> fields);
/// Adds a kind from the settings in `own`, and else in `params`. Returns its number.
std::uint32_t add_kind(const Record& params, const Value& own, std::string place, Layout& layout);

/// `rings`, `blocks`, `sphere` and `field`.
std::vector<Parameter> layout_parameters();
Parameter own_agents_parameter();
void add_own_agents(const Record& params, Layout& layout, Problems& problems);
/// Adds notes on what is allowed, but probably not meant.
void add_warnings(Layout& layout, double step_s);

Layout read_layout(const Record& params, Problems& problems);

}  // namespace lodbench::crowd
