// Ways across a navigation mesh. Part of lodbench::navigation.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "lodbench/navmesh.hpp"

namespace lodbench::navigation {

/// What a search came to.
enum class PathStatus : std::uint8_t {
  /// The path leads to the goal, through open doors alone.
  found,
  /// Every way passes a closed door. The path is the shortest of those that pass the fewest.
  behind_closed_door,
  /// There is no way, whichever doors are open. The path is empty.
  unreachable,
};

/// The straight part of a path that lies in one polygon. It starts where the leg before it ends.
struct Leg {
  std::uint32_t polygon = none;
  /// The portal by which it leaves, as an index into NavMesh::sides(). `none` for the last leg.
  std::uint32_t portal = none;
  /// On the portal, or the goal.
  Float3 end;
  /// From the path's start to `end`, seen from above, which is how agents' speeds are measured. A leg that only touches
  /// its polygon at a corner adds nothing.
  float distance_m = 0;
};

/// A way from a start to a goal. Reuse one for many searches, and they will not allocate.
struct Path {
  /// The start, each point at which the path turns, and the goal.
  std::vector<Float3> corners;
  /// One for each polygon that it passes, in order.
  std::vector<Leg> legs;

  /// Seen from above.
  [[nodiscard]] float length_m() const { return legs.empty() ? 0 : legs.back().distance_m; }
};

/// Keeps the scratch space of searches, so use one for each thread. Once that and the caller's Path have grown, a
/// search allocates nothing. There is no limit on a path's length.
class PathFinder {
 public:
  /// `mesh` must outlive the finder, and stay where it is.
  explicit PathFinder(const NavMesh& mesh);
  PathFinder(PathFinder&& other) noexcept;
  PathFinder& operator=(PathFinder&& other) noexcept;
  ~PathFinder();

  /// Replaces `path` with a short one: nearly always the shortest, but that is not promised. Both places must be of
  /// this mesh. A start inside a closed door may leave it.
  PathStatus find(const Place& start, const Place& goal, Path& path, const DoorStates& doors = DoorStates());
  /// The portals that all searches so far have looked through: a measure of work that is the same on every machine.
  [[nodiscard]] std::uint64_t portals_searched() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lodbench::navigation
