#include "core/src/avoidance/deadlocks.hpp"

#include <algorithm>

#include "core/src/avoidance/linear_program.hpp"
#include "core/src/avoidance/orca.hpp"
#include "core/src/navigation/gaps.hpp"
#include "core/support/hash.hpp"

namespace lodbench::lod {
namespace {

/// A stalled agent looks for a deadlock this often, as the search costs several decisions.
constexpr float deadlock_look_s = 0.5F;
/// A neighbour is idle if it wants less than this share of the speed that the agent wants.
constexpr float idle_share = 0.1F;
/// An agent stops insisting once it has pressed past nobody for this long.
constexpr float insistence_s = 1;
/// How far it presses into a neighbour, as a share of the smaller radius.
constexpr float press_share = 0.2F;
/// In its own radii: how far ahead the way must be clear of those that cannot move.
constexpr float clear_way_radii = 2;
/// A turn of 15 degrees, and how many of them make three quarters of a circle.
constexpr Float2 sweep_turn{0.9659258F, 0.258819F};
constexpr int most_sweep_turns = 18;

/// One agent and its neighbours, which are in the workspace.
class Predicament {
 public:
  Predicament(const Step& step, Slot slot, Workspace& workspace)
      : step_(step),
        agents_(step.agents),
        slot_(slot),
        workspace_(workspace),
        radius_(agents_.traits[slot].radius),
        wish_(limited(aimed_velocity(step, slot).xy(), agents_.limits[slot].max_speed)),
        speed_(length(wish_)) {
    find_neighbors(agents_, step.tree, slot, step.likely_reach(slot), workspace.neighbors, step.vertical);
  }

  [[nodiscard]] bool is_deadlocked() {
    bool is_opposed = false;
    bool is_barred = false;
    bool meets_idler = false;
    for (const Neighbor& neighbor : workspace_.neighbors) {
      if (!is_close_ahead(neighbor.slot) || length(agents_.motions[neighbor.slot].velocity) > 0.2F * speed_) continue;
      is_barred |= !makes_way(neighbor.slot);
      is_opposed |= opposes(neighbor.slot);
      meets_idler |= length(aimed_velocity(step_, neighbor.slot)) < idle_share * speed_;
    }
    const bool lacks_room = (meets_idler && is_by_a_wall()) || (is_opposed && is_by_a_narrow_gap());
    return (is_barred || lacks_room) && !is_aim_taken();
  }

  /// Replaces the decision, and returns what is left of the insistence.
  Insistence insist(Insistence own) {
    if (!(speed_ > 0)) return {};
    const float hold_s = step_.hold_s(slot_);
    Walker walker = step_.walker(slot_);
    walker.horizon_s = std::max(radius_ / speed_, hold_s);
    walker.max_speed = speed_;
    find_walls(step_, slot_, walker, workspace_);
    const std::size_t walls = workspace_.planes.size();
    const Float2 preferred = way_round(own);

    bool is_needed = own.hand != 0;
    for (const Neighbor& neighbor : workspace_.neighbors) {
      const bool outranks = makes_way(neighbor.slot) && agents_.insistences[neighbor.slot].rank < own.rank;
      workspace_.planes.push_back(outranks || is_fixed(neighbor.slot)
                                      ? contact(neighbor.slot, outranks ? press_share : 0)
                                      : orca_half_plane(step_, slot_, neighbor.slot));
      is_needed |= outranks && is_close_ahead(neighbor.slot) && opposes(neighbor.slot);
    }
    const Float2 velocity =
        choose_velocity<Float2>(workspace_.planes, walls, preferred, speed_, workspace_.spare_planes).velocity;
    step_.decisions[slot_].velocity = velocity;

    // Over two decisions, as an agent that is pressed back and forth gets nowhere.
    const float progress = 0.5F * dot(velocity + agents_.motions[slot_].velocity, preferred);
    own.left_s = is_needed && progress > 0.1F * speed_ * speed_ ? insistence_s : own.left_s - hold_s;
    return own.left_s > 0 ? own : Insistence{};
  }

 private:
  [[nodiscard]] Float2 offset_of(Slot other) const {
    return agents_.motions[other].position - agents_.motions[slot_].position;
  }
  [[nodiscard]] float radii_with(Slot other) const { return radius_ + agents_.traits[other].radius; }
  [[nodiscard]] bool makes_way(Slot other) const {
    return agents_.traits[other].yielding > 0 && avoids(agents_.traits[other], agents_.traits[slot_]);
  }
  [[nodiscard]] bool is_fixed(Slot other) const {
    return !makes_way(other) && length(agents_.motions[other].velocity) <= 0.2F * speed_;
  }
  [[nodiscard]] bool is_close_ahead(Slot other) const {
    return dot(offset_of(other), wish_) > 0 && length(offset_of(other)) < radii_with(other) + radius_;
  }
  /// Whether it wants to stay, or to come this way. One that wants to go on is only ahead in the same queue.
  [[nodiscard]] bool opposes(Slot other) const {
    return dot(aimed_velocity(step_, other).xy(), offset_of(other)) <= 0.1F * speed_ * radii_with(other);
  }

  /// Whether a body like its own could not pass between it and a wall.
  [[nodiscard]] bool is_by_a_wall() {
    Walker walker = step_.walker(slot_);
    walker.max_speed = 2 * radius_;
    walker.horizon_s = 1;
    find_walls(step_, slot_, walker, workspace_);
    return !workspace_.planes.empty();
  }

  [[nodiscard]] bool is_by_a_narrow_gap() {
    if (step_.obstacles == nullptr) return false;
    Walker walker = step_.walker(slot_);
    walker.max_speed = narrow_gap_radii * radius_ + walker.radius;
    walker.horizon_s = 1;
    find_walls(step_, slot_, walker, workspace_);
    return is_by_gap(workspace_.edges, walker.position, walker.range());
  }

  /// Whether somebody is to stay where it wants to go. A crowd round a shared goal is at rest, not in a deadlock.
  [[nodiscard]] bool is_aim_taken() {
    const Aim& aim = agents_.aims[slot_];
    if (aim.is_goal == 0) return false;
    find_within(step_.tree, agents_.target(slot_), 2 * radius_, workspace_.occupants, step_.vertical);
    return std::ranges::any_of(workspace_.occupants, [&](Neighbor occupant) {
      const Aim& theirs = agents_.aims[occupant.slot];
      const bool has_arrived = agents_.destinations[occupant.slot].arrival_distance_sq < 0;
      return occupant.slot != slot_ &&
             (is_fixed(occupant.slot) || (theirs.is_goal != 0 && theirs.target == aim.target && has_arrived &&
                                          occupant.distance_sq < 1.5F * radius_ * radius_));
    });
  }

  /// The velocities that end no deeper in the other than this share of the smaller radius.
  [[nodiscard]] HalfPlane contact(Slot other, float depth_share) const {
    const Float2 offset = offset_of(other);
    const float depth = depth_share * std::min(radius_, agents_.traits[other].radius);
    const Float2 away = straight_away(Encounter<Float2>{.offset = offset, .hand = 1});
    const float gap = length(offset) - radii_with(other);
    // The other may close its half of a gap in the same step.
    return {away, -(std::min(gap, gap / 2) + depth) / step_.hold_s(slot_)};
  }

  [[nodiscard]] bool meets_anyone_fixed(Float2 velocity) const {
    const Float2 way = (clear_way_radii * radius_ / speed_) * velocity;
    return std::ranges::any_of(workspace_.neighbors, [&](Neighbor neighbor) {
      const Float2 offset = offset_of(neighbor.slot);
      return is_fixed(neighbor.slot) && dot(offset, way) > 0 &&
             length(nearest_to_origin(-1 * offset, way - offset)) < radii_with(neighbor.slot);
    });
  }

  /// Turns the wish to one hand until it is clear of those that cannot move and of the walls, whose planes are in the
  /// workspace. Returns the number of turns.
  int sweep(float hand, Float2& velocity) const {
    const auto enters = [&](const HalfPlane& wall) { return wall.violation(velocity) > 0.3F * speed_; };
    velocity = wish_;
    int turns = 0;
    for (; turns < most_sweep_turns && (meets_anyone_fixed(velocity) || std::ranges::any_of(workspace_.planes, enters));
         ++turns)
      velocity = sweep_turn.x * velocity + hand * sweep_turn.y * left_of(velocity);
    return turns;
  }

  /// It keeps to the hand that it first chose, or it would turn back into the wedge.
  Float2 way_round(Insistence& own) const {
    if (!meets_anyone_fixed(wish_)) {
      own.hand = 0;
      return wish_;
    }
    Float2 velocity;
    if (own.hand == 0) {
      const int more_to_the_left = sweep(1, velocity) - sweep(-1, velocity);
      // The nearer opening may be a dead end, so some tries take the other.
      own.hand = (more_to_the_left < 0) == ((own.rank & 6U) != 0) ? 1 : -1;
    }
    sweep(own.hand, velocity);
    return velocity;
  }

  const Step& step_;
  const Agents& agents_;
  Slot slot_;
  Workspace& workspace_;
  float radius_;
  Float2 wish_;
  float speed_;
};

/// Avoidance gets a whole horizon to find a way by itself.
bool is_time_to_look(const Step& step, Slot slot) {
  const float overdue_s = step.agents.paces[slot].stalled_s - patience_s - step.agents.limits[slot].horizon_s;
  if (overdue_s <= 0) return false;
  // In the decision that begins each period.
  return std::ceil(overdue_s / deadlock_look_s) > std::ceil((overdue_s - step.hold_s(slot)) / deadlock_look_s);
}

/// Among agents of one size: whether one that is close by wants to stay where it is.
bool is_by_an_idler(const Step& step, Slot slot, Workspace& workspace) {
  const float close = wall_search_slack * 3 * step.agents.traits[slot].radius;
  const float idle_speed = wall_search_slack * idle_share * length(aimed_velocity(step, slot));
  find_within(step.tree, step.agents.position(slot), close, workspace.occupants, step.vertical);
  return std::ranges::any_of(workspace.occupants, [&](Neighbor other) {
    const Float3 aimed = aimed_velocity(step, other.slot);
    return dot(aimed, aimed) < idle_speed * idle_speed;
  });
}

/// A deadlock takes a neighbour who makes no way, or a wall. Most who are stalled stand in a crowd of their like in the
/// open, and this spares them the search for neighbours.
bool is_worth_a_look(const Step& step, Slot slot, Workspace& workspace) {
  if ((step.obstacles == nullptr && !step.traits_differ) || !is_time_to_look(step, slot)) return false;
  if (step.traits_differ) return true;
  const float radius = step.agents.traits[slot].radius;
  const Walker walker = step.walker(slot);
  const float widest = wall_search_slack * (narrow_gap_radii * radius + 2 * walker.radius);
  step.obstacles->edges_near(walker.position - Float2{widest, widest}, walker.position + Float2{widest, widest},
                             workspace.edges);
  // Another floor's walls could hide a gap.
  if (step.obstacles->has_heights()) return !workspace.edges.empty();
  const float by_a_wall = wall_search_slack * (2 * radius + walker.radius);
  const auto is_close = [&](const ObstacleMap::Edge* edge) {
    return length(nearest_to_origin(edge->from - walker.position, edge->to - walker.position)) <= by_a_wall;
  };
  return is_by_gap(workspace.edges, walker.position, widest) ||
         (std::ranges::any_of(workspace.edges, is_close) && is_by_an_idler(step, slot, workspace));
}

void break_deadlock(const Step& step, Slot slot, Workspace& workspace) {
  Insistence own = step.agents.insistences[slot];
  if (own.rank == 0 && !is_worth_a_look(step, slot, workspace)) return;
  if (step.agents.traits[slot].yielding == 0) {
    workspace.insisting.emplace_back(slot, Insistence{});
    return;
  }
  Predicament predicament(step, slot, workspace);
  if (own.rank == 0) {
    if (!predicament.is_deadlocked()) return;
    // A new draw for each try, so that one who cannot win does not keep the other from trying.
    const std::uint64_t draw = Hash().add(step.agents.indices[slot], step.number).value();
    own = {.rank = static_cast<std::uint32_t>(draw >> 32U) | 1U, .left_s = insistence_s};
  }
  workspace.insisting.emplace_back(slot, predicament.insist(own));
}

}  // namespace

void break_deadlocks(const Step& step, std::uint32_t first, std::uint32_t last, Workspace& workspace) {
  for (std::uint32_t packet = first; packet < last; ++packet) {
    each_bit(step.deciding[packet], [&](std::uint32_t i) {
      const Slot slot = packet * packet_size + i;
      if (step.agents.paces[slot].stalled_s > patience_s || step.agents.insistences[slot].rank != 0)
        break_deadlock(step, slot, workspace);
    });
  }
}

}  // namespace lodbench::lod
