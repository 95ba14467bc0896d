// A* over portals. A way's cost is the length of its taut string, which each node carries on as a funnel. Costs between
// the portals' midpoints, as Detour has them, choose long ways among large polygons. The estimate is that of Cui,
// Harabor and Grastien, "Compromise-free pathfinding on a navigation mesh", 2017. They cut portals into intervals. Here
// a way through a portal is kept only if it is the best so far to one of the portal's ends, or on to the goal, which
// bounds the work and gives up the promise of the very shortest way.
#include "core/src/navmesh/search.hpp"

#include <cassert>

#include "core/src/navmesh/bounds.hpp"

namespace lodbench::navigation {
namespace {

/// A way must be shorter by this factor to count as better. The same string, summed in another order, is not.
constexpr float least_gain = 0.9999F;
constexpr float on_rim_m = 0.001F;
constexpr float rim_standoff_m = 0.02F;

/// A goal on the near side of a portal is as far, by way of the portal, as its mirror image.
Float2 beyond(const Side& portal, Float2 goal) {
  const Float2 along = (portal.to - portal.from).xy();
  const float inside = cross(along, goal - portal.from.xy());
  return inside > 0 ? goal - (2 * inside / dot(along, along)) * left_of(along) : goal;
}

/// From a point on a portal, or rounded to just past it, the portal's ends would seem to have changed sides.
Float2 off_the_rim(const NavMesh& mesh, const Place& place) {
  const Float2 point = place.point.xy();
  const auto touches = [point](const Side& side) {
    return cross((side.to - side.from).xy(), point - side.from.xy()) < on_rim_m * side.width_m();
  };
  if (std::ranges::none_of(mesh.sides_of(place.polygon), touches)) return point;
  const Float2 inwards = mesh.polygons()[place.polygon].center.xy() - point;
  return point + (rim_standoff_m / std::max(length(inwards), rim_standoff_m)) * inwards;
}

}  // namespace

bool Search::Funnel::narrow_to(const Side& portal, std::uint32_t node) {
  const Float2 next_left = portal.to.xy() - apex;
  const Float2 next_right = portal.from.xy() - apex;
  const bool narrows_right = cross(right - apex, next_right) >= 0;
  const bool narrows_left = cross(left - apex, next_left) <= 0;
  const bool is_past_left = narrows_right && cross(left - apex, next_right) > 0;
  if (is_past_left || (narrows_left && cross(right - apex, next_left) < 0)) {
    const Float2 corner = is_past_left ? left : right;
    const std::uint32_t at = is_past_left ? left_node : right_node;
    *this = {corner, corner, corner, apex_cost + length(corner - apex), at, at};
    return false;
  }
  if (narrows_left) std::tie(left, left_node) = std::pair(portal.to.xy(), node);
  if (narrows_right) std::tie(right, right_node) = std::pair(portal.from.xy(), node);
  return true;
}

float Search::Funnel::cost_to(Float2 point) const {
  if (cross(left - apex, point - apex) <= 0 && cross(right - apex, point - apex) >= 0)
    return apex_cost + length(point - apex);
  const auto by_way_of = [&](Float2 corner) { return length(corner - apex) + length(point - corner); };
  return apex_cost + std::min(by_way_of(left), by_way_of(right));
}

Search::Search(const NavMesh& mesh) : bests_(mesh.sides().size()) {
  nodes_.reserve(2 * bests_.size());
  open_.reserve(bests_.size());
  behind_.reserve(mesh.polygons().size());
}

/// The funnel of the next node. From each new apex, the portals after that are passed again.
Search::Funnel Search::pulled_through(const Surface& surface, std::uint32_t from, const Side& portal) {
  Funnel funnel = nodes_[from].funnel;
  behind_.clear();
  const auto narrows = [&](std::uint32_t node) { return funnel.narrow_to(surface.side(nodes_[node].portal), node); };
  while (!std::all_of(behind_.rbegin(), behind_.rend(), narrows) ||
         !funnel.narrow_to(portal, static_cast<std::uint32_t>(nodes_.size()))) {
    behind_.clear();
    for (std::uint32_t node = from; node != funnel.left_node; node = nodes_[node].previous) behind_.push_back(node);
  }
  return funnel;
}

void Search::open(const Node& node, float estimate) {
  open_.push_back({node.closed_doors, estimate, static_cast<std::uint32_t>(nodes_.size())});
  std::ranges::push_heap(open_, std::greater());
  nodes_.push_back(node);
}

void Search::offer(const Side& portal, const Node& node, Float2 goal) {
  Best& best = bests_[node.portal];
  if (best.search != number_ || node.closed_doors < best.closed_doors)
    best = {{endless, endless, endless}, node.closed_doors, number_};
  if (node.closed_doors > best.closed_doors) return;
  const std::array costs{node.funnel.cost_to(portal.from.xy()), node.funnel.cost_to(portal.to.xy()),
                         node.funnel.cost_to(beyond(portal, goal))};
  bool is_better = false;
  for (std::size_t i = 0; i < costs.size(); ++i) {
    is_better |= costs[i] < least_gain * best.costs[i];
    best.costs[i] = std::min(best.costs[i], costs[i]);
  }
  if (is_better) open(node, costs.back());
}

void Search::expand(const Surface& surface, std::uint32_t from, std::uint32_t polygon, Float2 goal) {
  const Node node = nodes_[from];
  const Polygon& own = surface.mesh.polygons()[polygon];
  const std::uint32_t back = node.portal == none ? none : surface.side(node.portal).twin;
  for (std::uint32_t index = own.first_side; index < own.first_side + own.side_count; ++index) {
    const Side& side = surface.side(index);
    if (side.is_wall() || index == back) continue;
    Node next{pulled_through(surface, from, side), index, from, node.closed_doors};
    if (surface.enters_closed_door(side)) {
      ++next.closed_doors;
      met_closed_door_ = true;
    }
    offer(side, next, goal);
  }
}

Search::Outcome Search::find(const Surface& surface, const Place& start, const Place& goal, Corridor& corridor) {
  const std::span<const Polygon> polygons = surface.mesh.polygons();
  assert(start.polygon < polygons.size() && goal.polygon < polygons.size());
  corridor.clear();
  if (polygons[start.polygon].island != polygons[goal.polygon].island) return {};
  if (start.polygon == goal.polygon) return {PathStatus::found};

  if (++number_ == 0) {
    std::ranges::fill(bests_, Best{});
    number_ = 1;
  }
  open_.clear();
  met_closed_door_ = false;
  const Float2 apex = off_the_rim(surface.mesh, start);
  nodes_.assign(1, {{apex, apex, apex}});
  expand(surface, 0, start.polygon, goal.point.xy());
  while (!open_.empty()) {
    std::ranges::pop_heap(open_, std::greater());
    const Open next = open_.back();
    open_.pop_back();
    if (const std::uint32_t portal = nodes_[next.node].portal; portal != none) {
      ++portals_searched_;
      if (surface.side(portal).neighbor != goal.polygon) {
        expand(surface, next.node, surface.side(portal).neighbor, goal.point.xy());
      } else {
        const Funnel last = pulled_through(surface, next.node, {goal.point, goal.point});
        open({last, none, next.node, next.closed_doors}, last.apex_cost + length(goal.point.xy() - last.apex));
      }
      continue;
    }
    for (std::uint32_t passed = nodes_[next.node].previous; passed != 0; passed = nodes_[passed].previous)
      corridor.push_back(nodes_[passed].portal);
    return {next.closed_doors > 0 ? PathStatus::behind_closed_door : PathStatus::found, met_closed_door_};
  }
  assert(false && "the polygons of an island are joined");
  return {};
}

}  // namespace lodbench::navigation
