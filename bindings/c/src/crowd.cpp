// One kind of handle serves a Crowd and a NavCrowd.
#include <variant>

#include "bindings/c/src/ground.hpp"
#include "lodbench/nav_crowd.hpp"

namespace lodbench::c_api {
namespace {

using navigation::AgentStatus;
using navigation::NavCrowd;

static_assert(LOD_VO == static_cast<int>(lod::Avoidance::vo) &&
              LOD_ORCA_3D == static_cast<int>(lod::Avoidance::orca_3d));
static_assert(LOD_AGENT_GOAL_UNREACHABLE == static_cast<int>(AgentStatus::goal_unreachable));
static_assert(LOD_LINE_CONSTRAINT == static_cast<int>(lod::DebugLine::Kind::constraint));

constexpr float least_setting = 0.001F;
constexpr float least_step_s = 1e-5F;

lod::AgentId id_of(lod_agent agent) {
  return {static_cast<std::uint32_t>(agent), static_cast<std::uint32_t>(agent >> 32U)};
}

lod_agent agent_of(lod::AgentId id) {
  return lod_agent{id.generation} << 32U | id.index;
}

lod::AgentSettings read_agent_settings(const lod_agent_settings* given) {
  const lod_agent_settings own = or_defaults(given, lod_agent_settings_default);
  const auto bits = [](const char* name, std::uint32_t value) {
    return static_cast<std::uint16_t>(within(name, value, 0, 0xffff));
  };
  return {.radius = within("radius", own.radius, least_setting, LOD_MOST_METRES),
          .max_speed = within("max_speed", own.max_speed, 0, LOD_MOST_RATE),
          .preferred_speed = within("preferred_speed", own.preferred_speed, 0, LOD_MOST_RATE),
          .horizon_s = within("horizon_s", own.horizon_s, least_setting, LOD_MOST_RATE),
          .obstacle_horizon_s = within("obstacle_horizon_s", own.obstacle_horizon_s, least_setting, LOD_MOST_RATE),
          .neighbor_distance = within("neighbor_distance", own.neighbor_distance, 0, LOD_MOST_METRES),
          .max_neighbors = bits("max_neighbors", own.max_neighbors),
          .priority = within("priority", own.priority, least_setting, LOD_MOST_RATE),
          .is_scripted = own.is_scripted != 0,
          .layers = bits("layers", own.layers),
          .avoids = bits("avoids", own.avoids),
          .max_acceleration = within("max_acceleration", own.max_acceleration, least_setting, endless),
          .headway_s = within("headway_s", own.headway_s, 0, LOD_MOST_RATE)};
}

/// The jobs of one call of the caller's parallel_for. No exception may pass through that.
struct Jobs {
  const std::function<void(std::size_t)>& job;
  std::size_t count;
  std::atomic<bool> has_failed = false;

  static void run(void* jobs, std::uint32_t index) noexcept {
    Jobs& own = *static_cast<Jobs*>(jobs);
    try {
      if (index < own.count) own.job(index);
    } catch (...) {
      own.has_failed = true;
    }
  }
};

struct Crowd final : Object {
  static constexpr const char* name = "a crowd";

  /// Null off a mesh.
  NavCrowd* walkers() { return std::get_if<NavCrowd>(&either); }
  lod::Crowd& agents() { return walkers() != nullptr ? walkers()->crowd() : std::get<lod::Crowd>(either); }

  NavCrowd& only_on_mesh() {
    if (walkers() == nullptr) throw Refusal{LOD_UNSUPPORTED, "this is only for a crowd on a mesh"};
    return *walkers();
  }
  lod::Crowd& only_off_mesh() {
    if (walkers() != nullptr) throw Refusal{LOD_UNSUPPORTED, "this is not for a crowd on a mesh"};
    return agents();
  }

  [[noreturn]] static void refuse_agent(const Name& argument) {
    refuse(LOD_UNKNOWN_ID, argument, "is not in this crowd: it was removed, or never added");
  }
  std::span<const lod_agent> present(const lod_agent* given, std::size_t count) {
    const std::span<const lod_agent> all = array("agents", given, count);
    for (std::size_t i = 0; i < count; ++i) {
      if (!agents().contains(id_of(all[i]))) refuse_agent({"agents", i});
    }
    return all;
  }
  std::span<const lod_vec3> standing_places(const lod_vec3* given, std::size_t count) const {
    const std::span<const lod_vec3> all = checked_vectors("positions", given, count);
    for (std::size_t i = 0; mesh && i < count; ++i) std::ignore = mesh->place_of({"positions", i}, all[i]);
    return all;
  }

  /// These two outlive `either`.
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const lod::ObstacleMap> obstacles;
  std::variant<lod::Crowd, NavCrowd> either;
  ParallelFor parallel_for = one_by_one;
  /// Scratch space for lists.
  std::vector<lod::AgentId> near;
  std::vector<lod::DebugLine> lines;
  std::vector<std::byte> bytes;
};

lod_status step_crowd(const char* function, lod_handle crowd, float step_s, bool all_decide, lod_step_work* work) {
  return with<Crowd>(function, crowd, [&](Crowd& own) {
    within("step_s", step_s, least_step_s, LOD_MOST_RATE);
    const auto step = [&](auto& agents) {
      return all_decide ? agents.step(step_s, own.parallel_for) : agents.step_woken(step_s, own.parallel_for);
    };
    const lod::StepWork done = std::visit(step, own.either);
    if (work != nullptr) *work = {done.decisions, done.neighbors, done.infeasible};
  });
}

/// Replaces the agents' goals with another aim.
void aim_agents(Crowd& own, std::span<const lod_agent> agents, std::span<const lod_vec3> aims,
                bool (lod::Crowd::*aim)(lod::AgentId, lod::Float3)) {
  for (std::size_t i = 0; i < agents.size(); ++i) {
    if (own.walkers() != nullptr) own.walkers()->clear_goal(id_of(agents[i]));
    (own.agents().*aim)(id_of(agents[i]), from_c(aims[i]));
  }
}

void send_walkers(NavCrowd& walkers, std::span<const lod_agent> agents, std::span<const lod_vec3> goals,
                  float distance) {
  for (std::size_t i = 0; i < agents.size(); ++i) walkers.set_goal(id_of(agents[i]), from_c(goals[i]), distance);
  for (std::size_t i = 0; i < agents.size(); ++i) {
    const AgentStatus status = walkers.status(id_of(agents[i]));
    if (status != AgentStatus::goal_off_mesh && status != AgentStatus::goal_unreachable) continue;
    refuse(LOD_NO_WAY, {"goals", i},
           "is " + shown(goals[i]) +
               (status == AgentStatus::goal_off_mesh ? ", which is not on a floor of the mesh; z is up"
                                                     : ", and no way leads there from its agent"));
  }
}

}  // namespace
}  // namespace lodbench::c_api

using namespace lodbench;
using namespace lodbench::c_api;

lod_status lod_crowd_options_default(lod_crowd_options* options) {
  return guarded(__func__, [&] {
    const lod::CrowdOptions own;
    required("options", options) = {
        LOD_ORCA,      own.uses_simd,       own.keeps_z,
        own.floor_gap, own.obstacle_margin, navigation::NavCrowdOptions().searches_per_step};
  });
}

lod_status lod_agent_settings_default(lod_agent_settings* settings) {
  return guarded(__func__, [&] {
    const lod::AgentSettings own;
    required("settings", settings) = {own.radius,
                                      own.max_speed,
                                      own.preferred_speed,
                                      own.horizon_s,
                                      own.obstacle_horizon_s,
                                      own.neighbor_distance,
                                      own.max_neighbors,
                                      own.priority,
                                      own.is_scripted,
                                      own.layers,
                                      own.avoids,
                                      own.max_acceleration,
                                      own.headway_s};
  });
}

lod_status lod_crowd_create(const lod_crowd_options* options, lod_handle ground, lod_handle* created) {
  return create(__func__, created, [&] {
    const lod_crowd_options given = or_defaults(options, lod_crowd_options_default);
    const auto avoidance = static_cast<lod::Avoidance>(within("avoidance", given.avoidance, LOD_ORCA, LOD_VO));
    auto own = std::make_shared<Crowd>();
    own->mesh = std::dynamic_pointer_cast<Mesh>(object_of(ground));
    if (own->mesh) {
      if (given.avoidance == LOD_ORCA_3D) throw Refusal{LOD_UNSUPPORTED, "agents on a mesh cannot avoid in 3D"};
      own->either = NavCrowd(own->mesh->mesh,
                             {.avoidance = avoidance,
                              .uses_simd = given.uses_simd != 0,
                              .searches_per_step = within("searches_per_step", given.searches_per_step, 1, ~0U)});
      return own;
    }
    own->obstacles = obstacles_or_none(ground);
    own->either = lod::Crowd({.avoidance = avoidance,
                              .obstacles = own->obstacles.get(),
                              .uses_simd = given.uses_simd != 0,
                              .keeps_z = given.keeps_z != 0,
                              .floor_gap = within("floor_gap", given.floor_gap, 0, endless),
                              .obstacle_margin = within("obstacle_margin", given.obstacle_margin, 0, LOD_MOST_METRES)});
    return own;
  });
}

lod_status lod_crowd_set_parallel_for(lod_handle crowd, lod_parallel_for parallel_for, void* user) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    own.parallel_for = one_by_one;
    if (parallel_for == nullptr) return;
    own.parallel_for = [parallel_for, user](std::size_t count, const std::function<void(std::size_t)>& job) {
      Jobs jobs{job, count};
      parallel_for(user, static_cast<std::uint32_t>(count), Jobs::run, &jobs);
      if (jobs.has_failed) throw std::bad_alloc();
    };
  });
}

lod_status lod_crowd_set_obstacles(lod_handle crowd, lod_handle obstacles) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    lod::Crowd& agents = own.only_off_mesh();
    own.obstacles = obstacles_or_none(obstacles);
    agents.set_obstacles(own.obstacles.get());
  });
}

lod_status lod_crowd_set_door_open(lod_handle crowd, uint32_t door, lod_bool is_open) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    if (own.only_on_mesh().set_door_open(door, is_open != 0)) return;
    refuse(LOD_BAD_ARGUMENT, "door",
           "is " + std::to_string(door) + ", and must be below " + std::to_string(own.mesh->mesh.door_count()));
  });
}

lod_status lod_crowd_add(lod_handle crowd, const lod_vec3* positions, const lod_vec3* velocities, uint32_t count,
                         const lod_agent_settings* settings, lod_agent* added) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    within<std::size_t>("the crowd's new size", own.agents().size() + count, 0, LOD_MOST_ITEMS);
    const lod::AgentSettings shared = read_agent_settings(settings);
    const std::span<const lod_vec3> places = own.standing_places(positions, count);
    const Velocities moving(velocities, count);
    const std::span<lod_agent> ids = array("added", added, count);
    for (std::size_t i = 0; i < count; ++i) {
      const auto add = [&](auto& agents) { return agents.add({from_c(places[i]), moving[i]}, shared); };
      ids[i] = agent_of(std::visit(add, own.either).value());
    }
  });
}

lod_status lod_crowd_remove(lod_handle crowd, const lod_agent* agents, uint32_t count) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    for (const lod_agent agent : own.present(agents, count))
      std::visit([&](auto& either) { either.remove(id_of(agent)); }, own.either);
  });
}

lod_status lod_crowd_place(lod_handle crowd, const lod_agent* agents, const lod_vec3* positions,
                           const lod_vec3* velocities, uint32_t count) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    const std::span<const lod_agent> ids = own.present(agents, count);
    const std::span<const lod_vec3> places = own.standing_places(positions, count);
    const Velocities moving(velocities, count);
    for (std::size_t i = 0; i < count; ++i) {
      const lod::AgentState state{from_c(places[i]), moving[i]};
      own.mesh ? own.walkers()->teleport(id_of(ids[i]), state) : own.agents().set_state(id_of(ids[i]), state);
    }
  });
}

lod_status lod_crowd_set_heights(lod_handle crowd, const lod_agent* agents, const float* heights, uint32_t count) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    lod::Crowd& flat = own.only_off_mesh();
    const std::span<const lod_agent> ids = own.present(agents, count);
    const std::span<const float> all = array("heights", heights, count);
    for (std::size_t i = 0; i < count; ++i) within({"heights", i}, all[i], -LOD_MOST_METRES, LOD_MOST_METRES);
    for (std::size_t i = 0; i < count; ++i) flat.set_z(id_of(ids[i]), all[i]);
  });
}

lod_status lod_crowd_set_settings(lod_handle crowd, const lod_agent* agents, uint32_t count,
                                  const lod_agent_settings* settings) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    const lod::AgentSettings shared = read_agent_settings(settings);
    for (const lod_agent agent : own.present(agents, count)) own.agents().set_settings(id_of(agent), shared);
  });
}

lod_status lod_crowd_set_goals(lod_handle crowd, const lod_agent* agents, const lod_vec3* goals, uint32_t count,
                               float arrival_distance) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    const std::span<const lod_agent> ids = own.present(agents, count);
    const std::span<const lod_vec3> points = checked_vectors("goals", goals, count);
    within("arrival_distance", arrival_distance, 0, LOD_MOST_METRES);
    if (own.mesh) return send_walkers(*own.walkers(), ids, points, arrival_distance);
    for (std::size_t i = 0; i < count; ++i) own.agents().set_goal(id_of(ids[i]), from_c(points[i]), arrival_distance);
  });
}

lod_status lod_crowd_head_for(lod_handle crowd, const lod_agent* agents, const lod_vec3* waypoints, uint32_t count) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    aim_agents(own, own.present(agents, count), checked_vectors("waypoints", waypoints, count), &lod::Crowd::head_for);
  });
}

lod_status lod_crowd_set_preferred_velocities(lod_handle crowd, const lod_agent* agents, const lod_vec3* velocities,
                                              uint32_t count) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    aim_agents(own, own.present(agents, count), checked_vectors("velocities", velocities, count, LOD_MOST_RATE),
               &lod::Crowd::set_preferred_velocity);
  });
}

lod_status lod_crowd_step(lod_handle crowd, float step_s, lod_step_work* work) {
  return step_crowd(__func__, crowd, step_s, true, work);
}

lod_status lod_crowd_wake(lod_handle crowd, const lod_agent* agents, const float* holds_s, uint32_t count) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    const std::span<const lod_agent> ids = own.present(agents, count);
    const std::span<const float> holds = array("holds_s", holds_s, count);
    for (std::size_t i = 0; i < count; ++i) within({"holds_s", i}, holds[i], 0, LOD_MOST_RATE);
    for (std::size_t i = 0; i < count; ++i) own.agents().wake(id_of(ids[i]), holds[i]);
  });
}

lod_status lod_crowd_step_woken(lod_handle crowd, float step_s, lod_step_work* work) {
  return step_crowd(__func__, crowd, step_s, false, work);
}

lod_status lod_crowd_size(lod_handle crowd, uint32_t* size) {
  return with<Crowd>(__func__, crowd,
                     [&](Crowd& own) { required("size", size) = static_cast<std::uint32_t>(own.agents().size()); });
}

lod_status lod_crowd_read(lod_handle crowd, const lod_agent* agents, uint32_t count, lod_vec3* positions,
                          lod_vec3* velocities) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    const std::span<const lod_agent> ids = array("agents", agents, count);
    const lod::Crowd& all = own.agents();
    for (std::size_t i = 0; i < count; ++i) {
      if (!all.contains(id_of(ids[i]))) Crowd::refuse_agent({"agents", i});
      const lod::AgentState state = all.state(id_of(ids[i]));
      if (positions != nullptr) positions[i] = to_c(state.position);
      if (velocities != nullptr) velocities[i] = to_c(state.velocity);
    }
  });
}

lod_status lod_crowd_statuses(lod_handle crowd, const lod_agent* agents, uint32_t count, uint32_t* statuses) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    const NavCrowd& walkers = own.only_on_mesh();
    std::ranges::transform(own.present(agents, count), array("statuses", statuses, count).begin(),
                           [&](lod_agent agent) { return static_cast<std::uint32_t>(walkers.status(id_of(agent))); });
  });
}

lod_status lod_crowd_arrivals(lod_handle crowd, lod_agent* items, uint32_t capacity, uint32_t* count) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    write_list(own.mesh ? own.walkers()->arrivals() : own.agents().arrivals(), items, capacity, count, agent_of);
  });
}

lod_status lod_crowd_agents_near(lod_handle crowd, const lod_vec3* center, float distance, lod_agent* items,
                                 uint32_t capacity, uint32_t* count) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    own.near.clear();
    own.agents().agents_near(checked_vector("center", required("center", center)),
                             within("distance", distance, 0, LOD_MOST_METRES), own.near);
    write_list(own.near, items, capacity, count, agent_of);
  });
}

lod_status lod_crowd_debug_lines(lod_handle crowd, lod_agent agent, float step_s, lod_debug_line* items,
                                 uint32_t capacity, uint32_t* count) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    own.lines.clear();
    if (!own.agents().debug_lines(id_of(agent), within("step_s", step_s, least_step_s, LOD_MOST_RATE), own.lines))
      Crowd::refuse_agent("agent");
    write_list(own.lines, items, capacity, count, [](const lod::DebugLine& line) {
      return lod_debug_line{static_cast<std::uint32_t>(line.kind), to_c(line.from), to_c(line.to)};
    });
  });
}

lod_status lod_crowd_save(lod_handle crowd, uint8_t* items, uint32_t capacity, uint32_t* count) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    own.only_off_mesh().save(own.bytes);
    write_list(own.bytes, items, capacity, count, [](std::byte byte) { return std::to_integer<std::uint8_t>(byte); });
  });
}

lod_status lod_crowd_restore(lod_handle crowd, const uint8_t* bytes, uint32_t count) {
  return with<Crowd>(__func__, crowd, [&](Crowd& own) {
    if (!own.only_off_mesh().restore(std::as_bytes(array("bytes", bytes, count, std::size_t{1} << 31U))))
      throw Refusal{LOD_BAD_DATA, "the bytes are damaged, or were saved by another version or with other options"};
  });
}
