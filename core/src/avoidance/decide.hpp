// The first half of a step, in which agents choose velocities. It reads the old state, and writes only decisions.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/src/avoidance/cones.hpp"
#include "core/src/avoidance/neighbors.hpp"
#include "core/src/avoidance/walls.hpp"
#include "core/support/bits.hpp"
#include "lodbench/crowd.hpp"

namespace lodbench::lod {

/// Once a stalled agent has lost patience, its preference turns to the right, from a veer of 0 to one of 1, which is a
/// right angle. Nothing less sets a closed ring of agents turning. Then it starts again, as it may be facing a wall.
inline constexpr float patience_s = 1;
inline constexpr float veer_per_s = 0.02F;
inline constexpr float longest_stall_s = patience_s + 1 / veer_per_s;
/// An agent takes at least this long over the last of its way.
inline constexpr float approach_s = 1;

/// The part of its radius that an agent keeps from obstacles, whatever their margin.
inline constexpr float least_wall_radius_share = 0.01F;

struct alignas(16) Decision {
  Float2 velocity;
  /// 0 for an agent without neighbours, which is never stalled.
  float preferred_speed_sq;
  /// The next Pace::reach.
  float reach;
};

struct Step {
  const Agents& agents;
  const PacketTree& tree;
  Avoidance avoidance;
  Vertical vertical;
  /// Null if there are none.
  const ObstacleMap* obstacles;
  float obstacle_margin;
  float step_s;
  std::uint32_t number;
  /// For each packet, a bit for each agent that decides.
  std::span<const std::uint16_t> deciding;
  bool all_decide;
  /// Whether any two agents differ in their Traits, or may not avoid each other.
  bool traits_differ;
  bool layers_matter;
  bool anyone_keeps_headway;
  std::span<Decision> decisions;
  /// The decisions' velocities along z.
  std::span<float> climbs;

  [[nodiscard]] float hold_s(Slot slot) const {
    return all_decide ? step_s : std::max(step_s, agents.paces[slot].hold_s);
  }
  /// Neighbours are seldom farther than this.
  [[nodiscard]] float likely_reach(Slot slot) const {
    const float reach = agents.paces[slot].reach;
    return reach + std::min(agents.limits[slot].max_speed * hold_s(slot), 0.3F * reach);
  }
  /// The part of a vector that the agents steer by.
  [[nodiscard]] Float3 steered(Float3 vector) const {
    return vertical.kind == Vertical::Kind::floors ? on_ground(vector.xy()) : vector;
  }
  [[nodiscard]] Walker walker(Slot slot) const {
    const float radius = agents.traits[slot].radius;
    return {agents.motions[slot].position, agents.motions[slot].velocity,
            std::max(radius - obstacle_margin, least_wall_radius_share * radius), agents.limits[slot].max_speed,
            std::max(agents.paces[slot].obstacle_horizon_s, hold_s(slot))};
  }
};

/// What one job keeps from step to step, so as not to allocate.
struct alignas(64) Workspace {
  StepWork work;
  std::vector<AgentId> arrivals;
  std::vector<std::pair<Slot, Insistence>> insisting;
  std::vector<Neighbor> neighbors;
  std::vector<Neighbor> occupants;
  std::vector<const ObstacleMap::Edge*> edges;
  std::vector<NearEdge> near_edges;
  std::vector<HalfPlane> planes;
  std::vector<HalfPlane> spare_planes;
  std::vector<HalfSpace> spaces;
  std::vector<HalfSpace> spare_spaces;
  std::vector<Cone> cones;
  std::vector<Leg> legs;

  /// Makes room for all that is usually near a stalled agent.
  void reserve_for_deadlocks() {
    const auto reserve = [](auto&... lists) { (lists.reserve(2 * packet_size), ...); };
    reserve(insisting, neighbors, occupants, near_edges, planes, spare_planes);
  }
};

/// Straight for the agent's aim.
Float3 aimed_velocity(const Step& step, Slot slot);
/// The same, but veering if the agent is stalled.
Float3 preferred_velocity(const Step& step, Slot slot);
HalfPlane orca_half_plane(const Step& step, Slot slot, Slot other);
/// Replaces the workspace's edges with those that the walker may reach on the agent's floor, and its planes with
/// theirs.
void find_walls(const Step& step, Slot slot, const Walker& walker, Workspace& workspace);

/// Decides for one agent, whose neighbours are in the workspace. A `sieve` speeds up the methods with cones.
void decide_among_neighbors(const Step& step, Slot slot, Workspace& workspace, LegSieve* sieve = nullptr);
void decide_agent(const Step& step, Slot slot, Workspace& workspace);

/// Both decide for the packets from `first` up to `last`, with the same bits.
void decide_packets_scalar(const Step& step, std::uint32_t first, std::uint32_t last, Workspace& workspace);
void decide_packets(const Step& step, std::uint32_t first, std::uint32_t last, Workspace& workspace);

}  // namespace lodbench::lod
