#include "core/src/navmesh/follower.hpp"

#include <cassert>

namespace lodbench::navigation {
namespace {

constexpr float checkpoint_s = 0.5F;
/// An agent that comes less than its radius in this time searches again.
constexpr float search_after_s = 4;
/// Crowd slows an agent down within a second of its aim, which is not wanted at a corner.
constexpr float far_aim_m = 1000;
/// An agent passes a corner of the mesh this many radii away, or this share of the portal's width if that is less.
constexpr float clearance_radii = 0.25F;
constexpr float clearance_of_portal = 0.4F;
/// This near its goal, seen from above, an agent takes the straightest way.
constexpr float laneless_radii = 4;
/// Floats are 8 mm apart at the far end of the largest level.
constexpr float off_polygon_m = 0.02F;

}  // namespace

void Follower::aim_past(const NavMesh& mesh, const Corner& corner) {
  aim = corner.point;
  if (corner.is_goal()) return;
  assert(corner.index < corridor.size());
  const Float2 way = (corner.point - place.point).xy();
  const float distance = std::max(length(way), 1e-6F);
  const float clearance =
      std::min(clearance_radii * radius, clearance_of_portal * mesh.sides()[corridor[corner.index]].width_m());
  // The tangent to the circle round the corner. Within that circle, it goes round.
  const float sine = std::min(clearance / distance, 0.9F);
  const Float2 heading = std::sqrt(1 - sine * sine) * way + (corner.is_left ? -sine : sine) * left_of(way);
  aim = place.point + lod::on_ground((far_aim_m / distance) * heading);
}

bool Follower::passes_checkpoint(float step_s) {
  since_checkpoint_s += step_s;
  if (since_checkpoint_s < checkpoint_s) return false;
  if (status != AgentStatus::walking || length(place.point.xy() - checkpoint) > radius) {
    checkpoint = place.point.xy();
    stalled_s = 0;
  } else {
    stalled_s += since_checkpoint_s;
  }
  if (stalled_s >= search_after_s) {
    wants_search = true;
    stalled_s = 0;
  }
  since_checkpoint_s = 0;
  return true;
}

void Follower::advance(const Surface& surface, const Lanes& lanes, Float2 position, float step_s) {
  Trail trail;
  place = slide_over(surface, place, position, trail);
  has_slid = place.point.xy() != position;
  if (!has_way()) return;

  follow_trail(surface.mesh, trail, corridor);
  assert(place.polygon == (corridor.empty() ? goal.polygon : surface.owner_of(surface.side(corridor.back()))));
  // It was pushed back out of a door that had closed on it.
  if (trail.count > 0 && !corridor.empty() && status == AgentStatus::walking)
    wants_search |= surface.enters_closed_door(surface.side(corridor.back()));
  if (passes_checkpoint(step_s)) cut_corners(surface, place, goal.point, corridor);
  // Lanes must not keep an agent from a goal that lies in the oncoming one.
  const float left_sq = squared((goal.point - place.point).xy());
  const float near_m = std::max(arrival_distance, laneless_radii * radius);
  const Corner corner = next_corner(surface.mesh, place.point.xy(), corridor, goal.point,
                                    left_sq <= near_m * near_m ? std::span<const float>() : lanes.insets());
  aim_past(surface.mesh, corner);
  has_just_arrived =
      status == AgentStatus::walking && corner.is_goal() && left_sq <= arrival_distance * arrival_distance;
  if (has_just_arrived) status = AgentStatus::arrived;
}

void Follower::set_out(const Surface& surface) {
  aim_past(surface.mesh, cut_corners(surface, place, goal.point, corridor));
}

bool Follower::is_sound(const Surface& surface) const {
  const Float2 point = place.point.xy();
  if (!(length(nearest_in(surface.mesh.sides_of(place.polygon), point) - point) <= off_polygon_m)) return false;
  if (!has_way()) return corridor.empty();
  std::uint32_t polygon = goal.polygon;
  for (const std::uint32_t portal : corridor) {
    if (surface.side(portal).neighbor != polygon) return false;
    polygon = surface.owner_of(surface.side(portal));
  }
  return polygon == place.polygon;
}

}  // namespace lodbench::navigation
