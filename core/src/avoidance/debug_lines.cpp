// What an agent takes into account, as lines. The plain code decides for it once more, and the decision is dropped.
#include <array>

#include "core/src/avoidance/crowd_state.hpp"

namespace lodbench::lod {
namespace {

using LineKind = DebugLine::Kind;

/// With twelve sides.
void add_outline(Float3 center, float radius, std::vector<DebugLine>& lines) {
  constexpr float cosine = 0.8660254F;
  std::array<Float2, 4> quarter{{{1, 0}, {cosine, 0.5F}, {0.5F, cosine}, {0, 1}}};
  for (int turn = 0; turn < 4; ++turn) {
    for (std::size_t i = 1; i < quarter.size(); ++i)
      lines.push_back(
          {LineKind::body, center + radius * on_ground(quarter[i - 1]), center + radius * on_ground(quarter[i])});
    for (Float2& corner : quarter) corner = left_of(corner);
  }
}

/// Only the part within the speed limit matters.
void add_constraint(Float3 center, const HalfPlane& plane, float max_speed, std::vector<DebugLine>& lines) {
  const float room_sq = max_speed * max_speed - plane.offset * plane.offset;
  if (room_sq <= 0) return;
  const Float3 middle = center + on_ground(plane.offset * plane.normal);
  const Float3 half = on_ground(std::sqrt(room_sq) * left_of(plane.normal));
  lines.push_back({LineKind::constraint, middle + half, middle - half});
}

}  // namespace

bool Crowd::debug_lines(AgentId agent, float step_s, std::vector<DebugLine>& lines) {
  State& crowd = *state_;
  const std::optional<Slot> slot = crowd.slot_of(agent);
  if (!slot || !std::isfinite(step_s) || step_s <= 0) return false;
  crowd.catch_up_with_edits();
  const Step step = crowd.step_of(step_s, true);
  const Agents& agents = crowd.agents;
  Workspace workspace;
  decide_agent(step, *slot, workspace);

  const Float3 center = agents.position(*slot);
  add_outline(center, agents.traits[*slot].radius, lines);
  lines.push_back({LineKind::velocity, center, center + agents.velocity(*slot)});
  lines.push_back({LineKind::preferred_velocity, center, center + preferred_velocity(step, *slot)});
  if (agents.aims[*slot].is_goal != 0) lines.push_back({LineKind::aim, center, agents.target(*slot)});
  for (const Neighbor& neighbor : workspace.neighbors)
    lines.push_back({LineKind::neighbor, center, agents.position(neighbor.slot)});
  for (const NearEdge& near : workspace.near_edges) {
    const auto [from, to, obstacle] = *near.edge;
    lines.push_back({LineKind::obstacle, {from.x, from.y, center.z}, {to.x, to.y, center.z}});
  }
  for (const HalfPlane& plane : workspace.planes) add_constraint(center, plane, agents.limits[*slot].max_speed, lines);
  return true;
}

}  // namespace lodbench::lod
