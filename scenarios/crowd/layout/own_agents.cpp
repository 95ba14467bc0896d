// Agents that the user lists.
#include <fmt/format.h>

#include "core/support/text/words.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/crowd/layout/layout.hpp"

namespace lodbench::crowd {

Parameter own_agents_parameter() {
  Parameter agent = record_with_kind(
      "agent", "",
      {point_parameter("position", "Two numbers, or three for 3D and on a level", "m", 3).required(),
       point_parameter("velocity", "At the start; by default at rest", "m/s", 3),
       point_parameter("goal", "Where it wants to go", "m", 3),
       point_parameter("preferred_velocity", "Instead of a goal. With neither, it prefers to stand", "m/s", 3),
       Parameter::number("jitter", "Each seed moves each coordinate of its start by up to this")
           .in("m")
           .between(0, 1e4)});
  return Parameter::list("agents", "Your own agents, which replace a layout's", std::move(agent))
      .between(1, most_agents);
}

void add_own_agents(const Record& params, Layout& layout, Problems& problems) {
  const List& agents = params["agents"].list();
  const std::size_t dimensions = layout.level ? 3 : agents[0]["position"].list().size();
  layout.has_height = dimensions == 3 && !layout.level;
  layout.members.reserve(agents.size());
  for (const Value& agent : agents) {
    const std::string place = item_place("agents", layout.members.size());
    const std::size_t earlier_problems = problems.reports();
    for (const char* name : {"position", "velocity", "goal", "preferred_velocity"}) {
      if (agent[name].is_null() || agent[name].list().size() == dimensions) continue;
      problems.add(field_place(place, name),
                   layout.level
                       ? "found 2 numbers; on a level it takes three, with y up"
                       : fmt::format("found {} numbers, but agents[0].position has {}; a crowd is either 2D or 3D",
                                     agent[name].list().size(), dimensions));
    }
    const bool has_goal = !agent["goal"].is_null();
    if (has_goal && !agent["preferred_velocity"].is_null())
      problems.add(place, "found both goal and preferred_velocity; give one of them");
    layout.members.push_back({{point_of(agent["position"]), point_of(agent["velocity"])},
                              point_of(agent[has_goal ? "goal" : "preferred_velocity"]),
                              has_goal,
                              add_kind(params, agent, place, layout)});
    // A speed that is given for one agent is meant exactly.
    if (!has_goal || (!agent["preferred_speed"].is_null() && agent["speed_spread"].is_null()))
      layout.kinds.back().speed_spread = 0;
    if (layout.level && problems.reports() == earlier_problems)
      put_on_level(*layout.level, layout.members.size() - 1, place, layout.members.back(), problems);
  }
}

}  // namespace lodbench::crowd
