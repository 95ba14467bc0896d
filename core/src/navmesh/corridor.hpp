// A corridor is the row of portals between an agent and its goal. The agent's path is a string pulled taut through
// them.
#pragma once

#include "core/src/navmesh/surface.hpp"
#include "lodbench/paths.hpp"

namespace lodbench::navigation {

/// Indices into NavMesh::sides(). The next portal is the last, as that end changes.
using Corridor = std::vector<std::uint32_t>;

/// Where a taut string first bends, or its end.
struct Corner {
  Float3 point;
  /// The place in the corridor of the portal that it is an end of, or `none` if it is the goal.
  std::uint32_t index = none;
  /// Whether the string bends to the left there.
  bool is_left = false;

  [[nodiscard]] bool is_goal() const { return index == none; }
};

/// With `insets`, by side, each portal's left end is moved in by that share of its width.
Corner next_corner(const NavMesh& mesh, Float2 from, std::span<const std::uint32_t> corridor, Float3 goal,
                   std::span<const float> insets = {});

/// Keeps a corridor starting at an agent that has moved, whether along it or off it.
void follow_trail(const NavMesh& mesh, const Trail& trail, Corridor& corridor);

/// Leaves out corners for as long as the one after can be walked to in a straight line. Returns the first that stays.
Corner cut_corners(const Surface& surface, const Place& from, Float3 goal, Corridor& corridor);

/// Replaces `path` with the taut string through a corridor.
void trace_path(const NavMesh& mesh, const Place& from, Float3 goal, std::span<const std::uint32_t> corridor,
                Path& path);

}  // namespace lodbench::navigation
