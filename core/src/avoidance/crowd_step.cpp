// Stepping: keeping the agents in order, and cutting the two halves of a step into jobs.
#include <cassert>
#include <utility>

#include "core/src/avoidance/crowd_state.hpp"
#include "core/src/avoidance/deadlocks.hpp"
#include "core/src/avoidance/inertia.hpp"
#include "core/src/avoidance/move.hpp"

namespace lodbench::lod {
namespace {

/// Whole nodes of the tree, so that no two jobs write to one.
constexpr std::uint32_t least_packets_per_job = packet_size;
constexpr std::uint32_t most_jobs = 256;
/// What a sort costs, over what a step costs more when its packets are twice as wide.
constexpr float sort_cost_steps = 1.5F;

}  // namespace

void Crowd::State::catch_up_with_edits() {
  if (!std::exchange(is_edited, false)) return;
  traits_differ = false;
  layers_matter = false;
  anyone_searches = false;
  anyone_has_inertia = false;
  anyone_keeps_headway = false;
  for (Slot slot = 0; slot < agents.count; ++slot) {
    const Traits& first = agents.traits[0];
    const Traits& own = agents.traits[slot];
    traits_differ |= own.radius != first.radius || own.yielding != first.yielding;
    layers_matter |= own.layers != first.layers || !avoids(own, own);
    anyone_searches |= agents.limits[slot].max_neighbors > 0;
    anyone_has_inertia |= std::isfinite(agents.gaits[slot].max_acceleration);
    anyone_keeps_headway |= agents.gaits[slot].headway_s > 0;
  }
  deciding.resize(agents.packets());
  decisions.resize(agents.motions.size());
  climbs.resize(agents.motions.size());
  tree.resize(agents.count);
  tree.fit_packets(agents, 0, agents.packets(), has_height());
  packet_span = tree.fit_branches();
}

void Crowd::State::sort_if_worthwhile(float deciding_share, const ParallelFor& parallel_for) {
  if (!anyone_searches || agents.count <= packet_size) return;
  // A crowd that closes up mixes without its packets growing, so time counts for a little as well.
  const float growth = packet_span / std::max(sorted_span, 1e-6F) - 1;
  wasted_steps += deciding_share * std::max(growth, 0.02F);
  if (wasted_steps < sort_cost_steps) return;

  order.sort(agents, parallel_for);
  for (Slot slot = 0; slot < agents.count; ++slot) entries[agents.indices[slot]].slot = slot;
  tree.fit_packets(agents, 0, agents.packets(), has_height());
  sorted_span = packet_span = tree.fit_branches();
  wasted_steps = 0;
}

Step Crowd::State::step_of(float step_s, bool all_decide) {
  const bool has_obstacles =
      options.obstacles != nullptr && !options.obstacles->empty() && options.avoidance != Avoidance::orca_3d;
  return {.agents = agents,
          .tree = tree,
          .avoidance = options.avoidance,
          .vertical = vertical(),
          .obstacles = has_obstacles ? options.obstacles : nullptr,
          .obstacle_margin = options.obstacle_margin,
          .step_s = step_s,
          .number = step_number,
          .deciding = deciding,
          .all_decide = all_decide,
          .traits_differ = traits_differ || layers_matter || !all_decide,
          .layers_matter = layers_matter,
          .anyone_keeps_headway = anyone_keeps_headway,
          .decisions = decisions,
          .climbs = climbs};
}

StepWork Crowd::State::advance(float step_s, bool all_decide, const ParallelFor& parallel_for) {
  assert(step_s > 0 && std::isfinite(step_s));
  catch_up_with_edits();
  const float woken_share = static_cast<float>(woken.size()) / static_cast<float>(std::max(agents.count, 1U));
  sort_if_worthwhile(all_decide ? 1 : std::max(woken_share, 0.01F), parallel_for);

  const std::uint32_t packets = agents.packets();
  assert(deciding.size() == packets && decisions.size() >= agents.count);
  for (std::uint32_t packet = 0; packet < packets; ++packet)
    deciding[packet] = all_decide ? static_cast<std::uint16_t>(agents.members_of(packet)) : 0;
  for (const AgentId agent : woken) {
    if (const auto slot = slot_of(agent))
      deciding[*slot / packet_size] |= static_cast<std::uint16_t>(1U << *slot % packet_size);
  }

  const Step step = step_of(step_s, all_decide);
  const std::uint32_t per_job = least_packets_per_job * (packets / (least_packets_per_job * most_jobs) + 1);
  workspaces.resize((packets + per_job - 1) / per_job);
  // Deadlocks are rare, and the first should not be the one step that allocates.
  for (Workspace& workspace : workspaces) workspace.reserve_for_deadlocks();
  // A std::function holds one reference without allocating.
  const auto in_jobs = [&](const auto& work) {
    const auto job = [&](std::size_t index) {
      assert(index < workspaces.size() && "parallel_for must call the job with numbers below their count");
      const auto first = static_cast<std::uint32_t>(index) * per_job;
      work(first, std::min(first + per_job, packets), workspaces[index]);
    };
    parallel_for(workspaces.size(), std::cref(job));
  };
  in_jobs([&](std::uint32_t first, std::uint32_t last, Workspace& workspace) {
    (options.uses_simd ? decide_packets : decide_packets_scalar)(step, first, last, workspace);
    if (options.breaks_deadlocks && options.avoidance != Avoidance::orca_3d)
      break_deadlocks(step, first, last, workspace);
    if (anyone_has_inertia) limit_accelerations(step, first, last, workspace);
  });
  in_jobs([&](std::uint32_t first, std::uint32_t last, Workspace& workspace) {
    move_packets(step, agents, first, last, workspace);
    tree.fit_packets(agents, first, last, has_height());
  });
  packet_span = tree.fit_branches();

  StepWork work;
  arrivals.clear();
  for (Workspace& workspace : workspaces) {
    work += std::exchange(workspace.work, {});
    for (const AgentId agent : workspace.arrivals) arrivals.push_back({agent.index, entries[agent.index].generation});
    workspace.arrivals.clear();
  }
  assert(work.infeasible <= work.decisions && work.decisions <= agents.count && arrivals.size() <= agents.count);
  woken.clear();
  ++step_number;
  return work;
}

StepWork Crowd::step(float step_s, const ParallelFor& parallel_for) {
  return state_->advance(step_s, true, parallel_for);
}

StepWork Crowd::step_woken(float step_s, const ParallelFor& parallel_for) {
  return state_->advance(step_s, false, parallel_for);
}

void Crowd::agents_near(Float3 center, float distance, std::vector<AgentId>& found) {
  State& crowd = *state_;
  crowd.catch_up_with_edits();
  find_within(crowd.tree, crowd.has_height() ? center : on_ground(center.xy()), distance, crowd.found_near,
              crowd.vertical());
  for (const Neighbor& neighbor : crowd.found_near) {
    const std::uint32_t index = crowd.agents.indices[neighbor.slot];
    found.push_back({index, crowd.entries[index].generation});
  }
}

}  // namespace lodbench::lod
