#include "core/src/avoidance/inertia.hpp"

namespace lodbench::lod {
namespace {

/// The nearest velocity that enters no obstacle while it is kept.
Float2 short_of_walls(const Step& step, Slot slot, Float2 velocity, Workspace& workspace) {
  Walker walker = step.walker(slot);
  walker.velocity = velocity;
  walker.max_speed = length(velocity);
  walker.horizon_s = step.hold_s(slot);
  find_walls(step, slot, walker, workspace);
  if (workspace.planes.empty()) return velocity;
  return choose_velocity<Float2>(workspace.planes, workspace.planes.size(), velocity, walker.max_speed,
                                 workspace.spare_planes)
      .velocity;
}

void limit_acceleration(const Step& step, Slot slot, Workspace& workspace) {
  const bool is_in_space = step.vertical.kind == Vertical::Kind::space;
  Decision& decision = step.decisions[slot];
  const Float3 before = step.steered(step.agents.velocity(slot));
  const Float3 change = Float3{decision.velocity.x, decision.velocity.y, is_in_space ? step.climbs[slot] : 0} - before;
  const float most = step.agents.gaits[slot].max_acceleration * step.hold_s(slot);
  if (dot(change, change) <= most * most) return;

  const Float3 reached = before + limited(change, most);
  const bool minds_walls = step.obstacles != nullptr && step.agents.traits[slot].yielding > 0;
  decision.velocity = minds_walls ? short_of_walls(step, slot, reached.xy(), workspace) : reached.xy();
  step.climbs[slot] = reached.z;
}

}  // namespace

void limit_accelerations(const Step& step, std::uint32_t first, std::uint32_t last, Workspace& workspace) {
  for (std::uint32_t packet = first; packet < last; ++packet) {
    each_bit(step.deciding[packet],
             [&](std::uint32_t i) { limit_acceleration(step, packet * packet_size + i, workspace); });
  }
}

}  // namespace lodbench::lod
