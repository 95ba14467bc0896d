// The string is pulled by the funnel algorithm (Lee and Preparata, "Euclidean shortest paths in the presence of
// rectilinear barriers", 1984): the wedge of directions that pass all portals so far narrows, until it closes at a
// corner.
#include "core/src/navmesh/corridor.hpp"

#include <cassert>

namespace lodbench::navigation {
namespace {

/// A portal that is nearer than this counts as passed. Its ends give no directions that could be trusted.
constexpr float on_portal_m = 0.01F;
/// An agent that is pushed round a corner of the polygons comes back to its corridor within this many portals.
constexpr std::size_t rejoin_portals = 8;
constexpr int most_cuts = 4;

/// Replaces the corridor up to `target` with the portals on the straight line there, if that line is clear.
bool cut_to(const Surface& surface, const Place& from, const Corner& target, Corridor& corridor) {
  assert(!corridor.empty() && (target.is_goal() || target.index < corridor.size()));
  Float2 aim = target.point.xy();
  std::uint32_t last = surface.side(corridor.front()).neighbor;
  std::uint32_t beyond = none;
  if (!target.is_goal()) {
    // Just inside the portal, so that the line ends in one of its two polygons.
    const Side& portal = surface.side(corridor[target.index]);
    const Float2 inward = (target.is_left ? portal.from : portal.to).xy() - aim;
    aim = aim + std::min(0.5F, 2 * on_portal_m / portal.width_m()) * inward;
    last = surface.owner_of(portal);
    beyond = portal.neighbor;
  }

  Trail trail;
  std::uint32_t polygon = from.polygon;
  while (polygon != last && polygon != beyond) {
    const std::uint32_t portal = exit_of(surface, polygon, from.point.xy(), aim - from.point.xy());
    if (portal == none || trail.count == Trail::capacity) return false;
    const Side& side = surface.side(portal);
    polygon = side.neighbor;
    // The line has ended short of this portal, on another floor.
    if (cross((side.to - side.from).xy(), aim - side.from.xy()) > on_portal_m * side.width_m()) return false;
    trail.portals[trail.count++] = portal;
  }
  corridor.resize(target.is_goal() ? 0 : target.index + (polygon == last ? 1 : 0));
  while (trail.count > 0) corridor.push_back(trail.portals[--trail.count]);
  return true;
}

/// Where the line from `from` to `to` passes a portal.
Float3 crossing(const Side& portal, Float2 from, Float2 to) {
  const float right = cross(to - from, portal.from.xy() - from);
  const float left = cross(to - from, portal.to.xy() - from);
  if (left <= right) {
    const float width_m = portal.width_m();
    const float share = width_m > 0 ? length(nearest_on(portal, from) - portal.from.xy()) / width_m : 0;
    return portal.from + share * (portal.to - portal.from);
  }
  if (left <= 0) return portal.to;
  return portal.from + std::max(right / (right - left), 0.0F) * (portal.to - portal.from);
}

}  // namespace

Corner next_corner(const NavMesh& mesh, Float2 from, std::span<const std::uint32_t> corridor, Float3 goal,
                   std::span<const float> insets) {
  const std::span<const Side> sides = mesh.sides();
  assert(insets.empty() || insets.size() == sides.size());
  const auto left_end = [&](std::uint32_t portal) {
    return insets.empty() ? sides[portal].to
                          : sides[portal].to + insets[portal] * (sides[portal].from - sides[portal].to);
  };
  auto index = static_cast<std::uint32_t>(corridor.size());
  while (index > 0 && squared(nearest_on(sides[corridor[index - 1]], from) - from) < on_portal_m * on_portal_m) --index;

  // Seen from inside its polygon, a side runs from right to left.
  Float2 left;
  Float2 right;
  std::uint32_t left_index = none;
  std::uint32_t right_index = none;
  const auto left_corner = [&] { return Corner{left_end(corridor[left_index]), left_index, true}; };
  const auto right_corner = [&] { return Corner{sides[corridor[right_index]].from, right_index, false}; };
  while (index-- > 0) {
    const Float2 next_left = left_end(corridor[index]).xy() - from;
    const Float2 next_right = sides[corridor[index]].from.xy() - from;
    const bool narrows_right = cross(right, next_right) >= 0;
    const bool narrows_left = cross(left, next_left) <= 0;
    if (narrows_right && cross(left, next_right) > 0) return left_corner();
    if (narrows_left && cross(right, next_left) < 0) return right_corner();
    if (narrows_right) std::tie(right, right_index) = std::pair(next_right, index);
    if (narrows_left) std::tie(left, left_index) = std::pair(next_left, index);
  }
  const Float2 way = goal.xy() - from;
  const bool is_past_left = cross(left, way) > 0;
  const bool is_past_right = cross(right, way) < 0;
  if (is_past_left && is_past_right) {
    // The goal is behind the agent, and the last portal tells round which side.
    const Side& last = sides[corridor.front()];
    return cross(left + right, (last.from + last.to).xy() - 2 * from) > 0 ? left_corner() : right_corner();
  }
  if (is_past_left) return left_corner();
  return is_past_right ? right_corner() : Corner{goal};
}

void follow_trail(const NavMesh& mesh, const Trail& trail, Corridor& corridor) {
  const std::span<const Side> sides = mesh.sides();
  for (const std::uint32_t passed : std::span(trail.portals).first(trail.count)) {
    assert(!sides[passed].is_wall());
    const auto ahead = std::span(corridor).last(std::min(corridor.size(), rejoin_portals));
    const auto rejoined =
        std::ranges::find(ahead, sides[passed].neighbor, [&](std::uint32_t portal) { return sides[portal].neighbor; });
    if (rejoined == ahead.end())
      corridor.push_back(sides[passed].twin);
    else
      corridor.resize(corridor.size() - static_cast<std::size_t>(ahead.end() - rejoined));
  }
}

Corner cut_corners(const Surface& surface, const Place& from, Float3 goal, Corridor& corridor) {
  Corner corner = next_corner(surface.mesh, from.point.xy(), corridor, goal);
  for (int cuts = 0; cuts < most_cuts && !corner.is_goal(); ++cuts) {
    const Corner after = next_corner(surface.mesh, corner.point.xy(), std::span(corridor).first(corner.index), goal);
    if (!cut_to(surface, from, after, corridor)) break;
    corner = next_corner(surface.mesh, from.point.xy(), corridor, goal);
  }
  return corner;
}

void trace_path(const NavMesh& mesh, const Place& from, Float3 goal, std::span<const std::uint32_t> corridor,
                Path& path) {
  path.corners.assign(1, from.point);
  path.legs.clear();
  Place reached = from;
  const auto add_leg = [&](std::uint32_t portal, Float3 end) {
    path.legs.push_back({reached.polygon, portal, end, path.length_m() + length((end - reached.point).xy())});
    reached = {end, portal == none ? none : mesh.sides()[portal].neighbor};
  };
  for (bool is_done = false; !is_done;) {
    const Float2 start = path.corners.back().xy();
    const Corner corner = next_corner(mesh, start, corridor, goal);
    is_done = corner.is_goal();
    for (; corridor.size() > (is_done ? 0 : corner.index); corridor = corridor.first(corridor.size() - 1))
      add_leg(corridor.back(), crossing(mesh.sides()[corridor.back()], start, corner.point.xy()));
    path.corners.push_back(corner.point);
  }
  add_leg(none, goal);
}

}  // namespace lodbench::navigation
