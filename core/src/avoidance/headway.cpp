// The idea of a speed that follows from the gap ahead is that of Tordeux, Chraibi and Seyfried's collision-free speed
// model. The constants were fitted together with those of the pedestrian preset; see docs/pedestrians.md.
#include "core/src/avoidance/headway.hpp"

#include <algorithm>

namespace lodbench::lod {
namespace {

/// How hard an agent turns from another who is ahead of it, and how that fades. Lengths here are in the sum of the two
/// radii. A turn is the tangent of its angle.
struct Sidestep {
  float turn;
  float fades_aside;
  float fades_ahead;
};
constexpr Sidestep from_the_slow{1.55F, 2.1F, 3.7F};
constexpr Sidestep from_the_oncoming{1.15F, 1.5F, 7.5F};
constexpr float sharpest_turn = 1.15F;
/// An agent does not turn from one who is dead ahead, and fully from this far aside. So it does not flicker.
constexpr float clearly_aside = 0.33F;
/// It passes an oncoming one on the right, unless that one is this far to the right. That is what sorts lanes out.
constexpr float keep_right = 0.5F;
/// One who is held up spends the speed that it cannot use on stepping out of an oncoming one's way. Else the queues on
/// the two sides of a door would wall each other in. This turn is a share of that speed.
constexpr Sidestep making_way{5, 2.1F, 4};
constexpr float make_way_right = 1;
/// Another counts as oncoming if the cosine between the two headings is below this. If those who cross at a blunt angle
/// queued behind each other, two streams could hold each other up in a ring.
constexpr float oncoming_cosine = 0;

/// It stops this far behind another's centre.
constexpr float standing_distance = 1.48F;
/// Those up to the first distance aside hold it up fully. Towards the second they count as up to the third farther.
constexpr float lane_core = 0.87F;
constexpr float lane_edge = 1.25F;
constexpr float lane_edge_distance = 2.3F;
/// It never quite stops wanting to move, so that a jam still shuffles, and a deadlock shows as a stall. With more
/// than this, a long queue creeps together until those who come the other way cannot get through it.
constexpr float least_speed_share = 0.01F;

/// Another agent, as seen by one who faces some way.
struct Passerby {
  Float2 offset;
  float radii;
  /// In those radii. The first is positive on the left.
  float aside;
  float distance;
};

Passerby passerby(const Agents& agents, Slot slot, Float2 facing, Slot other) {
  const Float2 offset = agents.motions[other].position - agents.motions[slot].position;
  const float radii = agents.traits[slot].radius + agents.traits[other].radius;
  return {offset, radii, cross(facing, offset) / radii, length(offset) / radii};
}

/// Of length 1, or 0 for one who wants to stand.
Float2 heading_of(const Step& step, Slot other, float least_speed) {
  const Float2 wish = aimed_velocity(step, other).xy();
  const float speed = length(wish);
  return speed > least_speed ? (1 / speed) * wish : Float2{};
}

float weight_of(const Sidestep& sidestep, const Passerby& other) {
  return sidestep.turn * std::max(1 - std::abs(other.aside) / sidestep.fades_aside, 0.0F) *
         std::max(1 - (other.distance - 1) / sidestep.fades_ahead, 0.0F);
}

}  // namespace

Float2 keep_headway(const Step& step, Slot slot, Float2 preferred, std::span<const Neighbor> neighbors) {
  const float headway_s = step.agents.gaits[slot].headway_s;
  const float free_speed = length(preferred);
  if (headway_s == 0 || free_speed < speed_tolerance) return preferred;
  const Float2 ahead = (1 / free_speed) * preferred;
  const float least_speed = 0.1F * free_speed;

  float turn = 0;
  float make_way = 0;
  for (const Neighbor& neighbor : neighbors) {
    const Passerby other = passerby(step.agents, slot, ahead, neighbor.slot);
    if (dot(other.offset, ahead) <= 0 || std::abs(other.aside) >= from_the_slow.fades_aside) continue;
    if (dot(heading_of(step, neighbor.slot, least_speed), ahead) < oncoming_cosine) {
      turn += (other.aside > -keep_right ? -1.0F : 1.0F) * weight_of(from_the_oncoming, other);
      make_way += (other.aside > -make_way_right ? -1.0F : 1.0F) * weight_of(making_way, other);
    } else {
      turn -= std::clamp(other.aside / clearly_aside, -1.0F, 1.0F) * weight_of(from_the_slow, other);
    }
  }
  turn = std::clamp(turn, -sharpest_turn, sharpest_turn);
  const Float2 way = (1 / std::sqrt(1 + turn * turn)) * (ahead + turn * left_of(ahead));

  float gap = free_speed * headway_s;
  for (const Neighbor& neighbor : neighbors) {
    const Passerby other = passerby(step.agents, slot, way, neighbor.slot);
    if (dot(other.offset, ahead) <= 0 || dot(other.offset, way) <= 0 || std::abs(other.aside) >= lane_edge) continue;
    const float beside = std::max(std::abs(other.aside) - lane_core, 0.0F) / (lane_edge - lane_core);
    const float its_gap = other.radii * (other.distance - standing_distance + lane_edge_distance * beside * beside);
    if (its_gap >= gap) continue;
    // Nobody queues behind one who stands or comes the other way. Of two who close in, only the one behind waits.
    const Float2 heading = heading_of(step, neighbor.slot, least_speed);
    if (heading != Float2{} && dot(heading, ahead) >= oncoming_cosine && dot(heading + ahead, other.offset) > 0)
      gap = its_gap;
  }
  const float speed = std::max(gap / headway_s, least_speed_share * free_speed);
  return speed * way + (std::clamp(make_way, -1.0F, 1.0F) * (free_speed - speed)) * left_of(ahead);
}

}  // namespace lodbench::lod
