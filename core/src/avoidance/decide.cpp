// The plain way to decide, one agent at a time. It is the oracle of simd/, and takes the agents that do not fit there.
#include "core/src/avoidance/decide.hpp"

#include "core/src/avoidance/headway.hpp"
#include "core/src/avoidance/orca.hpp"

namespace lodbench::lod {
namespace {

Encounter<Float3> encounter(const Step& step, Slot slot, Slot other) {
  const Agents& agents = step.agents;
  const Traits& own = agents.traits[slot];
  const Traits& theirs = agents.traits[other];
  const bool they_yield = (step.all_decide || theirs.woken_step == step.number) && avoids(theirs, own);
  return {.offset = agents.position(other) - agents.position(slot),
          .closing = agents.velocity(slot) - agents.velocity(other),
          .radius = own.radius + theirs.radius,
          .share = own.yielding / (own.yielding + (they_yield ? theirs.yielding : 0)),
          .hand = agents.indices[slot] < agents.indices[other] ? -1.0F : 1.0F};
}

Encounter<Float2> flat(const Encounter<Float3>& other) {
  return {other.offset.xy(), other.closing.xy(), other.radius, other.share, other.hand};
}

float per_horizon(const Step& step, Slot slot) {
  return 1 / std::max(step.agents.limits[slot].horizon_s, step.hold_s(slot));
}

Choice<Float3> choose_in_space(const Step& step, Slot slot, Float3 preferred, Workspace& workspace) {
  const float horizon = per_horizon(step, slot);
  const float per_step = 1 / step.hold_s(slot);
  workspace.spaces.clear();
  for (const Neighbor& neighbor : workspace.neighbors) {
    workspace.spaces.push_back(
        orca_constraint(encounter(step, slot, neighbor.slot), step.agents.velocity(slot), horizon, per_step));
  }
  return choose_velocity<Float3>(workspace.spaces, 0, preferred, step.agents.limits[slot].max_speed,
                                 workspace.spare_spaces);
}

/// Returns how many of the cones are never given up: those of walls, and of neighbours that the agent overlaps.
/// It is flattened, as passing the small records through memory costs as much as the arithmetic.
[[gnu::flatten]] std::size_t list_cones(const Step& step, Slot slot, Float2 preferred, Workspace& workspace) {
  workspace.cones.clear();
  for (const HalfPlane& wall : workspace.planes) workspace.cones.push_back(cone_outside(wall));
  std::size_t kept = workspace.cones.size();
  for (const Neighbor& neighbor : workspace.neighbors) {
    const Encounter<Float2> other = flat(encounter(step, slot, neighbor.slot));
    const Float2 theirs = step.avoidance == Avoidance::hrvo ? preferred_velocity(step, neighbor.slot).xy() : Float2{};
    workspace.cones.push_back(
        cone_of(step.avoidance, other, step.agents.motions[slot].velocity, preferred - theirs, step.hold_s(slot)));
    if (neighbor.distance_sq <= other.radius * other.radius) kept = workspace.cones.size();
  }
  return kept;
}

Choice<Float2> choose_on_ground(const Step& step, Slot slot, Float2 preferred, Workspace& workspace, LegSieve* sieve) {
  const Walker walker = step.walker(slot);
  find_walls(step, slot, walker, workspace);
  const bool uses_cones = step.avoidance != Avoidance::orca;
  if (uses_cones) {
    const std::size_t kept = list_cones(step, slot, preferred, workspace);
    if (const auto choice = choose_outside(workspace.cones, kept, preferred, walker.max_speed, workspace.legs, sieve))
      return *choice;
  }

  // An agent that the cones leave no way out of its overlaps also ends up here.
  const std::size_t walls = workspace.planes.size();
  for (const Neighbor& neighbor : workspace.neighbors)
    workspace.planes.push_back(orca_half_plane(step, slot, neighbor.slot));
  const Choice<Float2> choice =
      choose_velocity<Float2>(workspace.planes, walls, preferred, walker.max_speed, workspace.spare_planes);
  return {choice.velocity, choice.is_feasible && !uses_cones};
}

}  // namespace

HalfPlane orca_half_plane(const Step& step, Slot slot, Slot other) {
  return orca_constraint(flat(encounter(step, slot, other)), step.agents.motions[slot].velocity,
                         per_horizon(step, slot), 1 / step.hold_s(slot));
}

Float3 aimed_velocity(const Step& step, Slot slot) {
  const Aim& aim = step.agents.aims[slot];
  Float3 preferred = step.steered(step.agents.target(slot));
  if (aim.is_goal != 0) {
    const Float3 way = preferred - step.steered(step.agents.position(slot));
    const float distance = std::sqrt(std::max(dot(way, way), least_length_sq));
    preferred = std::min(aim.preferred_speed / distance, 1 / std::max(approach_s, step.hold_s(slot))) * way;
  }
  return preferred;
}

Float3 preferred_velocity(const Step& step, Slot slot) {
  const Float3 preferred = aimed_velocity(step, slot);
  const float veer = std::max(step.agents.paces[slot].stalled_s - patience_s, 0.0F) * veer_per_s;
  return (1 - veer) * preferred + veer * right_of(preferred);
}

void find_walls(const Step& step, Slot slot, const Walker& walker, Workspace& workspace) {
  workspace.planes.clear();
  if (step.obstacles == nullptr) return;
  const Float2 margin = (walker.range() * wall_search_slack) * Float2{1, 1};
  step.obstacles->edges_near(walker.position - margin, walker.position + margin, workspace.edges);
  if (step.obstacles->has_heights()) {
    std::erase_if(workspace.edges, [&](const ObstacleMap::Edge* edge) {
      return !step.obstacles->heights_of(edge->obstacle).hold(step.agents.heights[slot].z);
    });
  }
  wall_half_planes(walker, workspace.edges, workspace.near_edges, workspace.planes);
}

void decide_among_neighbors(const Step& step, Slot slot, Workspace& workspace, LegSieve* sieve) {
  Float3 preferred = preferred_velocity(step, slot);
  if (step.anyone_keeps_headway && step.avoidance != Avoidance::orca_3d)
    preferred = on_ground(keep_headway(step, slot, preferred.xy(), workspace.neighbors));
  Choice<Float3> choice{limited(preferred, step.agents.limits[slot].max_speed), true};
  if (step.agents.traits[slot].yielding > 0) {
    if (step.avoidance == Avoidance::orca_3d) {
      choice = choose_in_space(step, slot, preferred, workspace);
    } else {
      const Choice<Float2> flat_choice = choose_on_ground(step, slot, preferred.xy(), workspace, sieve);
      choice = {on_ground(flat_choice.velocity), flat_choice.is_feasible};
    }
  }

  const Limits& limits = step.agents.limits[slot];
  const std::vector<Neighbor>& neighbors = workspace.neighbors;
  const bool is_full = !neighbors.empty() && neighbors.size() == limits.max_neighbors;
  step.decisions[slot] = {choice.velocity.xy(), neighbors.empty() ? 0 : dot(preferred, preferred),
                          is_full ? std::sqrt(neighbors.back().distance_sq) : limits.neighbor_distance};
  step.climbs[slot] = choice.velocity.z;
  workspace.work += {1, neighbors.size(), choice.is_feasible ? 0U : 1U};
}

void decide_agent(const Step& step, Slot slot, Workspace& workspace) {
  find_neighbors(step.agents, step.tree, slot, step.likely_reach(slot), workspace.neighbors, step.vertical);
  decide_among_neighbors(step, slot, workspace);
}

void decide_packets_scalar(const Step& step, std::uint32_t first, std::uint32_t last, Workspace& workspace) {
  for (std::uint32_t packet = first; packet < last; ++packet)
    each_bit(step.deciding[packet], [&](std::uint32_t i) { decide_agent(step, packet * packet_size + i, workspace); });
}

}  // namespace lodbench::lod
