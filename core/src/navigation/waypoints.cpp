// Weighted A* (Hart, Nilsson and Raphael, 1968; Pohl, 1970) over a visibility graph that is never built whole. From a
// waypoint, only the corners of what hides the goal are looked at, and then those of whatever hides them.
#include "lodbench/waypoints.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <utility>

#include "core/src/navigation/gaps.hpp"

namespace lodbench::lod {
namespace {

/// In radii. A line needs a little less room than the agent, so that one that brushes a corner keeps its route.
constexpr float waypoint_clearance = 1.05F;
constexpr float line_clearance = 0.998F;
/// In radii: a jostled agent slides round the corners that are this close.
constexpr float brushing_radii = 2;
constexpr float greed = 1.1F;
/// A point is moved off the nearest edge this often. In a corner, each move brings it closer to the other side.
constexpr int most_moves_for_room = 32;

Float2 direction_of(const ObstacleMap::Edge& edge) {
  return (1 / length(edge.to - edge.from)) * (edge.to - edge.from);
}

}  // namespace

WaypointGraph::WaypointGraph(const ObstacleMap& obstacles, TightEnds tight_ends)
    : obstacles_(&obstacles), tight_ends_(tight_ends), seen_in_expansion_(obstacles.obstacle_count()) {
  for (std::size_t obstacle = 0; obstacle < obstacles.obstacle_count(); ++obstacle) {
    first_of_obstacle_.push_back(static_cast<std::uint32_t>(waypoints_.size()));
    const std::span<const ObstacleMap::Edge> edges = obstacles.edges_of(obstacle);
    for (std::size_t i = 0; i < edges.size(); ++i) add_corner(edges[i], edges[(i + 1) % edges.size()]);
  }
  first_of_obstacle_.push_back(static_cast<std::uint32_t>(waypoints_.size()));
  waypoints_.emplace_back();
}

void WaypointGraph::add_corner(const ObstacleMap::Edge& in, const ObstacleMap::Edge& out) {
  const Float2 before = direction_of(in);
  const Float2 after = direction_of(out);
  if (cross(before, after) <= 0 && out.to != in.from) return;
  const auto add = [&](Float2 offset) { waypoints_.push_back({in.to, waypoint_clearance * offset, in.obstacle}); };
  if (dot(before, after) > -0.2F) {
    add((-1 / (1 + dot(before, after))) * left_of(before + after));
  } else {
    // The two sides' parallels would meet far out from so sharp a corner.
    add(before - left_of(before));
    add(-1 * (after + left_of(after)));
  }
}

std::optional<std::uint32_t> WaypointGraph::first_in_the_way(Float2 from, Float2 to, float radius) {
  ++sight_tests_;
  return obstacles_->first_in_the_way(from, to, line_clearance * radius);
}

Float2 WaypointGraph::with_room(Float2 point, float radius) {
  Float2 moved = point;
  for (int move = 0; move < most_moves_for_room; ++move) {
    obstacles_->edges_near(moved - Float2{radius, radius}, moved + Float2{radius, radius}, near_);
    float least = line_clearance * radius;
    Float2 away;
    for (const ObstacleMap::Edge* edge : near_) {
      const Float2 nearest = nearest_to_origin(edge->from - moved, edge->to - moved);
      if (length(nearest) >= least) continue;
      least = length(nearest);
      away = least > 1e-4F * radius ? (-1 / least) * nearest : -1 * left_of(direction_of(*edge));
    }
    if (away == Float2{}) return moved;
    moved = moved + (waypoint_clearance * radius - least) * away;
  }
  return point;
}

WaypointGraph::Waypoint& WaypointGraph::placed(std::uint32_t waypoint, float radius) {
  Waypoint& found = waypoints_[waypoint];
  if (found.search == searches_) return found;
  found.search = searches_;
  found.position = found.corner + radius * found.offset;
  found.distance = std::numeric_limits<float>::infinity();
  found.is_closed = obstacles_->distance_to_edge(found.position, radius) < line_clearance * radius;
  return found;
}

void WaypointGraph::expand(std::uint32_t from, std::uint32_t blocker, Float2 goal, float radius) {
  const Waypoint& source = waypoints_[from];
  assert(source.search == searches_ && source.is_closed);
  const auto look_at = [this](std::uint32_t obstacle) {
    if (std::exchange(seen_in_expansion_[obstacle], expansions_) != expansions_) in_sight_.push_back(obstacle);
  };
  ++expansions_;
  in_sight_.clear();
  look_at(blocker);
  if (&source != &waypoints_.back()) look_at(source.obstacle);

  while (!in_sight_.empty()) {
    const std::uint32_t obstacle = in_sight_.back();
    in_sight_.pop_back();
    for (std::uint32_t index = first_of_obstacle_[obstacle]; index < first_of_obstacle_[obstacle + 1]; ++index) {
      Waypoint& target = placed(index, radius);
      const float distance = source.distance + length(target.position - source.position);
      const bool is_new = std::isinf(target.distance);
      if (!is_new && (target.is_closed || distance >= target.distance)) continue;
      // A waypoint without room still leads on, to the obstacle that crowds it.
      if (const auto hider = first_in_the_way(source.position, target.position, radius)) {
        look_at(*hider);
      } else if (target.is_closed) {
        obstacles_->edges_near(target.position - Float2{radius, radius}, target.position + Float2{radius, radius},
                               near_);
        for (const ObstacleMap::Edge* edge : near_) look_at(edge->obstacle);
      } else {
        target.distance = distance;
        target.previous = from;
        open_.push_back({distance + greed * length(goal - target.position), index});
        std::ranges::push_heap(open_, std::greater());
      }
    }
  }
}

bool WaypointGraph::search(Float2 position, Float2 goal, float radius, std::vector<Float2>& found) {
  assert(!(radius < 0));
  assert(seen_in_expansion_.size() == obstacles_->obstacle_count() && "the obstacles must stay as they were");
  const auto start = static_cast<std::uint32_t>(waypoints_.size() - 1);
  waypoints_[start] = {.search = ++searches_, .position = position};
  found.clear();
  open_.assign(1, {0, start});
  while (!open_.empty()) {
    std::ranges::pop_heap(open_, std::greater());
    std::uint32_t current = open_.back().waypoint;
    open_.pop_back();
    if (std::exchange(waypoints_[current].is_closed, true)) continue;
    if (const auto blocker = first_in_the_way(waypoints_[current].position, goal, radius)) {
      expand(current, *blocker, goal, radius);
      continue;
    }
    for (; current != start; current = waypoints_[current].previous) found.push_back(waypoints_[current].position);
    return true;
  }
  return false;
}

bool WaypointGraph::plan(Float2 position, float radius, Route& route) {
  route.has_tight_end = false;
  if (search(position, route.goal, radius, route.waypoints)) return true;
  if (tight_ends_ == TightEnds::refused) return false;
  const Float2 start = with_room(position, radius);
  const Float2 goal = with_room(route.goal, radius);
  route.has_tight_end = (start != position || goal != route.goal) && search(start, goal, radius, route.waypoints);
  return route.has_tight_end;
}

bool WaypointGraph::follow(Float2 position, float radius, Route& route) {
  const Float2 start = route.has_tight_end ? with_room(position, radius) : position;
  const Float2 goal = route.has_tight_end ? with_room(route.goal, radius) : route.goal;
  const auto is_in_sight = [&](std::size_t remaining) {
    return !first_in_the_way(start, remaining > 0 ? route.waypoints[remaining - 1] : goal, radius);
  };
  const std::size_t planned = route.waypoints.size();
  while (!route.waypoints.empty() && is_in_sight(route.waypoints.size() - 1)) route.waypoints.pop_back();
  return route.waypoints.size() < planned || is_in_sight(planned) || plan(position, radius, route);
}

bool WaypointGraph::follow_jostled(Float2 position, float radius, Route& route) {
  if (route.has_tight_end) return follow(position, radius, route);
  const float near = brushing_radii * radius;
  const auto point_of = [&route](std::size_t remaining) {
    return remaining > 0 ? route.waypoints[remaining - 1] : route.goal;
  };
  const auto is_in_reach = [&](Float2 point) {
    const Float2 past =
        position + std::min(near / std::max(length(point - position), 1e-6F), 1.0F) * (point - position);
    return !first_in_the_way(position, past, radius / 2) && !first_in_the_way(past, point, radius);
  };
  while (!route.waypoints.empty()) {
    const Float2 next = point_of(route.waypoints.size() - 1);
    const bool is_passing = length(route.waypoints.back() - position) < near;
    if (is_passing ? !is_in_reach(next) : first_in_the_way(position, next, radius).has_value()) break;
    route.waypoints.pop_back();
  }
  return is_in_reach(point_of(route.waypoints.size())) || plan(position, radius, route);
}

bool WaypointGraph::is_by_narrow_gap(Float2 position, float radius) {
  const float widest = (narrow_gap_radii + 2) * radius;
  obstacles_->edges_near(position - Float2{widest, widest}, position + Float2{widest, widest}, near_);
  return is_by_gap(near_, position, widest);
}

}  // namespace lodbench::lod
