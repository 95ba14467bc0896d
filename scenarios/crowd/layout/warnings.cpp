// What is allowed, but probably not meant.
#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/numbers.hpp"
#include "core/support/text/words.hpp"
#include "scenarios/crowd/layout/layout.hpp"
#include "scenarios/crowd/measure/overlaps.hpp"

namespace lodbench::crowd {
namespace {

/// One note for all the cases of a warning: the first in full, and the number of others.
class Warning {
 public:
  template <typename Describe>
  void add(const Describe& describe) {
    if (cases_++ == 0) first_ = describe();
  }

  void write(Layout& layout) const {
    if (cases_ > 0) layout.notes.push_back(cases_ == 1 ? first_ : fmt::format("{} (and {} more)", first_, cases_ - 1));
  }

 private:
  std::size_t cases_ = 0;
  std::string first_;
};

void warn_of_short_sight(Layout& layout, double step_s) {
  float largest_radius = 0;
  float top_speed = 0;
  for (const Kind& kind : layout.kinds) {
    largest_radius = std::max(largest_radius, kind.settings.radius);
    top_speed = std::max(top_speed, kind.settings.max_speed);
  }
  Warning warning;
  for (const Kind& kind : layout.kinds) {
    const lod::AgentSettings& own = kind.settings;
    const double needed = own.radius + largest_radius + (own.max_speed + top_speed) * step_s;
    if (own.is_scripted || own.max_neighbors == 0 || own.avoids == 0 || own.neighbor_distance >= needed) continue;
    warning.add([&] {
      return fmt::format("{}: a neighbor_distance of {} m is too short to see a collision coming, which takes {} m",
                         kind.place, rounded_text(own.neighbor_distance), rounded_text(needed));
    });
  }
  if (layout.members.size() > 1) warning.write(layout);
}

void warn_of_obstacles(Layout& layout) {
  Warning starts;
  Warning goals;
  Warning tight_goals;
  for (std::uint32_t id = 0; !layout.obstacles.empty() && id < layout.members.size(); ++id) {
    const Member& member = layout.members[id];
    const auto check = [&](Warning& warning, lod::Float3 point, const char* verb) {
      const std::optional<std::uint32_t> obstacle = layout.obstacles.obstacle_at(point.xy());
      if (obstacle)
        warning.add([&] { return fmt::format("agent {} {} the solid side of obstacles[{}]", id, verb, *obstacle); });
    };
    if (layout.kind_of(id).settings.is_scripted) continue;
    check(starts, member.start.position, "starts on");
    if (!member.has_goal) continue;
    check(goals, member.target, "has its goal on");
    const float needed_m = layout.kind_of(id).settings.radius - layout.kind_of(id).arrival_distance;
    if (needed_m > 0 && layout.obstacles.distance_to_edge(member.target.xy(), needed_m) < needed_m)
      tight_goals.add([&] {
        return fmt::format("agent {} cannot arrive, as its goal is too close to an obstacle; raise arrival_distance",
                           id);
      });
  }
  starts.write(layout);
  goals.write(layout);
  tight_goals.write(layout);
}

void warn_of_narrow_mesh(Layout& layout) {
  Warning warning;
  for (const Kind& kind : layout.kinds) {
    if (!layout.level || kind.settings.radius <= layout.level->mesh.agent_radius_m()) continue;
    warning.add([&] {
      return fmt::format(
          "{}: agents of radius {} m reach into the walls of a mesh that was made for {} m; set "
          "agent_radius and navmesh.agent_radius alike",
          kind.place, rounded_text(kind.settings.radius), rounded_text(layout.level->mesh.agent_radius_m()));
    });
  }
  warning.write(layout);
}

void warn_of_overlaps(Layout& layout) {
  // A generated layout keeps the agents of one kind apart.
  if (layout.kinds.size() < 2) return;
  std::vector<Body> bodies;
  for (std::uint32_t id = 0; id < layout.members.size(); ++id) {
    if (layout.kind_of(id).start_s == 0) bodies.push_back({layout.members[id].start.position, id});
  }
  Warning warning;
  OverlapFinder(layout).find(bodies, [&](const Overlap& overlap) {
    warning.add([&] {
      const auto [first, second] = std::minmax(bodies[overlap.first].member, bodies[overlap.second].member);
      return fmt::format("agents {} and {} overlap at the start", first, second);
    });
  });
  warning.write(layout);
}

}  // namespace

void add_warnings(Layout& layout, double step_s) {
  warn_of_short_sight(layout, step_s);
  warn_of_obstacles(layout);
  warn_of_narrow_mesh(layout);
  warn_of_overlaps(layout);
}

}  // namespace lodbench::crowd
