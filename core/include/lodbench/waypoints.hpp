// Routes round obstacles, for agents whose goal is hidden. Lengths are in metres.
#pragma once

#include <cstdint>
#include <vector>

#include "lodbench/obstacles.hpp"

namespace lodbench::lod {

/// An agent's way to its goal. The caller keeps one for each agent, and sets its goal.
struct Route {
  Float2 goal;
  /// The points to pass, in reverse: head for `waypoints.back()`, and for the goal once there are none.
  std::vector<Float2> waypoints;
  /// Set by `plan`: it found a way only by moving an end that was too close to an obstacle for the agent.
  bool has_tight_end = false;
};

/// What `plan` does if a start or a goal is closer to an obstacle than the agent's radius, so that no way is clear.
enum class TightEnds : std::uint8_t {
  /// It plans from or to the nearest place with room.
  moved,
  /// It finds no way, as in release 1.0.
  refused
};

/// A visibility graph with a waypoint off each convex corner. Links are found while a route is searched for, so the
/// set-up is linear and one graph serves agents of every radius. Searches keep their scratch space here: use one graph
/// for each thread.
class WaypointGraph {
 public:
  /// `obstacles` must outlive the graph, and stay as they are. Below, a `radius` is the agent's, and not negative.
  explicit WaypointGraph(const ObstacleMap& obstacles, TightEnds tight_ends = TightEnds::moved);

  /// Replaces the route's waypoints with those of a way that is at most a tenth longer than the graph's shortest.
  /// Returns false, and leaves none, if a disc of this radius cannot get there.
  bool plan(Float2 position, float radius, Route& route);
  /// Drops the waypoints that can be cut short, and plans anew if the next one is hidden. Returns false as `plan` does.
  /// Call it a few times a second while the agent walks. A new route, without waypoints, needs no `plan` first.
  bool follow(Float2 position, float radius, Route& route);
  /// The same for an agent that is jostled, as in a crowded door. A corner that it is about to brush does not hide a
  /// point, as avoidance slides it round. `follow` would send it back to that corner's waypoint again and again.
  bool follow_jostled(Float2 position, float radius, Route& route);
  /// Whether the position is in or next to a gap between obstacles through which at most three such agents fit abreast.
  [[nodiscard]] bool is_by_narrow_gap(Float2 position, float radius);

  /// Lines of sight tested so far: a measure of work that is the same on every machine.
  [[nodiscard]] std::uint64_t sight_tests() const { return sight_tests_; }

 private:
  struct Waypoint {
    Float2 corner;
    /// From the corner, for a radius of 1.
    Float2 offset;
    std::uint32_t obstacle;
    // The rest holds for the search numbered `search`.
    std::uint64_t search = 0;
    Float2 position;
    float distance = 0;
    std::uint32_t previous = 0;
    bool is_closed = false;
  };
  struct Open {
    float estimate;
    std::uint32_t waypoint;

    friend auto operator<=>(const Open&, const Open&) = default;
  };

  void add_corner(const ObstacleMap::Edge& in, const ObstacleMap::Edge& out);
  [[nodiscard]] std::optional<std::uint32_t> first_in_the_way(Float2 from, Float2 to, float radius);
  [[nodiscard]] Float2 with_room(Float2 point, float radius);
  bool search(Float2 position, Float2 goal, float radius, std::vector<Float2>& found);
  Waypoint& placed(std::uint32_t waypoint, float radius);
  void expand(std::uint32_t from, std::uint32_t blocker, Float2 goal, float radius);

  const ObstacleMap* obstacles_;
  TightEnds tight_ends_;
  /// The last one stands for the start.
  std::vector<Waypoint> waypoints_;
  std::vector<std::uint32_t> first_of_obstacle_;
  std::vector<std::uint64_t> seen_in_expansion_;
  std::vector<std::uint32_t> in_sight_;
  std::vector<const ObstacleMap::Edge*> near_;
  std::vector<Open> open_;
  std::uint64_t searches_ = 0;
  std::uint64_t expansions_ = 0;
  std::uint64_t sight_tests_ = 0;
};

}  // namespace lodbench::lod
