#include "core/src/avoidance/move.hpp"

namespace lodbench::lod {
namespace {

/// An agent is stalled below a tenth of the speed that it prefers.
constexpr float stalled_share_sq = 0.01F;
/// Moving undoes a stall this many times as fast as it built up. At once, and the agent would fall back into it.
constexpr float calming_rate = 4;

/// Also turns -0 into 0, in which kernels may differ, and keeps an agent at its goal away from subnormal numbers.
float settled(float speed) {
  return std::abs(speed) < 1e-7F ? 0 : speed;
}

template <bool HasHeight>
void adopt_decision(const Step& step, Agents& agents, Slot slot, Workspace& workspace) {
  const Decision& decision = step.decisions[slot];
  Motion& motion = agents.motions[slot];
  // Over two decisions, an agent that swings to and fro is stalled too.
  const Float2 mean_velocity = 0.5F * (motion.velocity + decision.velocity);
  motion.velocity = {settled(decision.velocity.x), settled(decision.velocity.y)};
  const Float2 way = agents.aims[slot].target - (motion.position + step.step_s * motion.velocity);
  float speed_sq = dot(mean_velocity, mean_velocity);
  float way_sq = dot(way, way);
  Destination& destination = agents.destinations[slot];
  if constexpr (HasHeight) {
    Height& height = agents.heights[slot];
    height.velocity = settled(step.climbs[slot]);
    const float rise = destination.target_z - (height.z + step.step_s * height.velocity);
    speed_sq += height.velocity * height.velocity;
    way_sq += rise * rise;
  }

  Pace& pace = agents.paces[slot];
  pace.reach = decision.reach;
  const bool is_stalled = speed_sq < stalled_share_sq * decision.preferred_speed_sq;
  const float change_s = step.hold_s(slot) * (static_cast<float>(is_stalled) * (1 + calming_rate) - calming_rate);
  pace.stalled_s = std::max(pace.stalled_s + change_s, 0.0F);
  if (pace.stalled_s > longest_stall_s) pace.stalled_s = 0;
  if (way_sq <= destination.arrival_distance_sq &&
      (HasHeight || step.vertical.distance_of(destination.target_z - agents.heights[slot].z) == 0)) {
    destination.arrival_distance_sq = -1;
    workspace.arrivals.push_back({agents.indices[slot]});
  }
}

template <bool HasHeight>
void move(const Step& step, Agents& agents, std::uint32_t first, std::uint32_t last, Workspace& workspace) {
  const float step_s = step.step_s;
  for (std::uint32_t packet = first; packet < last; ++packet) {
    const Slot start = packet * packet_size;
    each_bit(step.deciding[packet],
             [&](std::uint32_t i) { adopt_decision<HasHeight>(step, agents, start + i, workspace); });
    Motion* __restrict motions = &agents.motions[start];
    Float2* __restrict carries = &agents.carries[start];
    for (std::size_t i = 0; i < packet_size; ++i) {
      const Float2 travel = step_s * motions[i].velocity + carries[i];
      const Float2 position = motions[i].position + travel;
      carries[i] = travel - (position - motions[i].position);
      motions[i].position = position;
    }
    if constexpr (HasHeight) {
      for (Height& height : std::span(&agents.heights[start], packet_size)) height.z += step_s * height.velocity;
    }
  }
}

}  // namespace

void move_packets(const Step& step, Agents& agents, std::uint32_t first, std::uint32_t last, Workspace& workspace) {
  for (const auto& [slot, insistence] : workspace.insisting) agents.insistences[slot] = insistence;
  workspace.insisting.clear();
  (step.avoidance == Avoidance::orca_3d ? move<true> : move<false>)(step, agents, first, last, workspace);
}

}  // namespace lodbench::lod
