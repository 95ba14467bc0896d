// A* over portals. A way's cost is the length of its taut string, which each node carries on as a funnel. Costs between
// the portals' midpoints, as Detour has them, choose long ways among large polygons. The estimate is that of Cui,
// Harabor and Grastien, "Compromise-free pathfinding on a navigation mesh", 2017; keeping one node for each portal,
// where they keep many, bounds the work and gives up the promise of the very shortest way.
#include "core/src/navmesh/search.hpp"

#include <cassert>
#include <utility>

namespace lodbench::navigation {
namespace {

/// Longer than any way round.
constexpr float closed_door_cost_m = 100'000;

constexpr auto is_later = [](const auto& a, const auto& b) {
  return a.estimate > b.estimate || (a.estimate == b.estimate && a.portal > b.portal);
};

/// A goal on the near side of a portal is as far, by way of the portal, as its mirror image.
Float2 beyond(const Side& portal, Float2 goal) {
  const Float2 along = (portal.to - portal.from).xy();
  const float inside = cross(along, goal - portal.from.xy());
  return inside > 0 ? goal - (2 * inside / dot(along, along)) * left_of(along) : goal;
}

}  // namespace

Search::Search(const NavMesh& mesh) : nodes_(mesh.sides().size()) {
  open_.reserve(nodes_.size());
}

void Search::expand(const Surface& surface, const Node& node, std::uint32_t portal, std::uint32_t polygon,
                    Float2 goal) {
  const Polygon& own = surface.mesh.polygons()[polygon];
  const std::uint32_t back = portal == none ? none : surface.side(portal).twin;
  for (std::uint32_t index = own.first_side; index < own.first_side + own.side_count; ++index) {
    const Side& side = surface.side(index);
    Node& known = nodes_[index];
    if (side.is_wall() || index == back || (known.search == number_ && known.is_closed)) continue;

    Node next{node.apex, side.to.xy(), side.from.xy(), node.apex_cost, 0, portal, number_};
    const Float2 left = node.left - node.apex;
    const Float2 right = node.right - node.apex;
    const bool narrows_right = cross(right, next.right - node.apex) >= 0;
    const bool narrows_left = cross(left, next.left - node.apex) <= 0;
    if (narrows_right && cross(left, next.right - node.apex) > 0) {
      next.apex = node.left;
    } else if (narrows_left && cross(right, next.left - node.apex) < 0) {
      next.apex = node.right;
    } else {
      if (!narrows_left) next.left = node.left;
      if (!narrows_right) next.right = node.right;
    }
    next.apex_cost += length(next.apex - node.apex);
    if (surface.enters_closed_door(side)) {
      next.apex_cost += closed_door_cost_m;
      met_closed_door_ = true;
    }

    const Float2 image = beyond(side, goal);
    const auto by_way_of = [&](Float2 point) { return length(point - next.apex) + length(image - point); };
    const bool is_in_sight =
        cross(next.left - next.apex, image - next.apex) <= 0 && cross(next.right - next.apex, image - next.apex) >= 0;
    next.estimate = next.apex_cost +
                    (is_in_sight ? length(image - next.apex) : std::min(by_way_of(next.left), by_way_of(next.right)));
    if (known.search == number_ && known.estimate <= next.estimate) continue;
    known = next;
    open_.push_back({next.estimate, index});
    std::ranges::push_heap(open_, is_later);
  }
}

Search::Outcome Search::find(const Surface& surface, const Place& start, const Place& goal, Corridor& corridor) {
  const std::span<const Polygon> polygons = surface.mesh.polygons();
  assert(start.polygon < polygons.size() && goal.polygon < polygons.size());
  corridor.clear();
  if (polygons[start.polygon].island != polygons[goal.polygon].island) return {};
  if (start.polygon == goal.polygon) return {PathStatus::found};

  if (++number_ == 0) {
    std::ranges::fill(nodes_, Node{});
    number_ = 1;
  }
  open_.clear();
  met_closed_door_ = false;
  expand(surface, {start.point.xy(), start.point.xy(), start.point.xy()}, none, start.polygon, goal.point.xy());
  while (!open_.empty()) {
    std::ranges::pop_heap(open_, is_later);
    const std::uint32_t portal = open_.back().portal;
    open_.pop_back();
    if (std::exchange(nodes_[portal].is_closed, true)) continue;
    ++portals_searched_;
    const std::uint32_t polygon = surface.side(portal).neighbor;
    if (polygon != goal.polygon) {
      expand(surface, nodes_[portal], portal, polygon, goal.point.xy());
      continue;
    }
    bool is_barred = false;
    for (std::uint32_t passed = portal; passed != none; passed = nodes_[passed].previous) {
      corridor.push_back(passed);
      is_barred |= surface.enters_closed_door(surface.side(passed));
    }
    return {is_barred ? PathStatus::behind_closed_door : PathStatus::found, met_closed_door_};
  }
  assert(false && "the polygons of an island are joined");
  return {};
}

}  // namespace lodbench::navigation
