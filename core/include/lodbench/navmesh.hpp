// Navigation meshes: the places where an agent's centre can be, as convex polygons. Part of lodbench::navigation.
//
// Recast builds a mesh from a level's triangles, or an engine hands in the Detour mesh that it has. All points have z
// up.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lodbench/level.hpp"

class dtNavMesh;  // NOLINT(readability-identifier-naming): Detour names it.

namespace lodbench::navigation {

/// Stands for no polygon, side or door.
inline constexpr std::uint32_t none = 0xffffffff;

/// Where a door can close. It is given by the two ends of its threshold, on the floor. They may reach into the walls.
struct Doorway {
  Float3 from;
  Float3 to;
};

/// The defaults are those of Recast's demo. Each length is above 0, except that the radius and the climb may be 0.
struct MeshSettings {
  /// The mesh keeps this far from walls and ledges, rounded up to whole cells.
  float agent_radius_m = 0.6F;
  /// The headroom that an agent needs: from 3 to 250 times `cell_height_m`.
  float agent_height_m = 2;
  /// The highest step that an agent can take, rounded down to whole cells. Less than its height.
  float max_climb_m = 0.9F;
  /// Above 0 and below 90.
  float max_slope_degrees = 45;
  /// The level is sampled in cells of this size. Half the radius is a good width; narrow doors need less.
  float cell_size_m = 0.3F;
  float cell_height_m = 0.2F;
  /// A door's number is its place in this list. Doorways must not touch each other.
  std::vector<Doorway> doors;
};

/// What to take from an engine's mesh.
struct DetourSettings {
  /// As in a dtQueryFilter: a polygon is taken if it has one of the first flags, and none of the second.
  std::uint16_t include_flags = 0xffff;
  std::uint16_t exclude_flags = 0;
  /// For each door, the dtPolyRefs of the polygons that it closes. Those are taken whatever their flags.
  std::vector<std::vector<std::uint32_t>> doors;
};

/// One straight piece of a polygon's rim. The polygon lies to its left. It is a portal if it has a neighbour, and a
/// wall if not; the walls are the mesh's outline.
struct Side {
  Float3 from;
  Float3 to;
  /// The polygon beyond, and that polygon's side which leads back.
  std::uint32_t neighbor = none;
  std::uint32_t twin = none;

  /// Whether no polygon lies beyond. A closed door is not a wall.
  [[nodiscard]] bool is_wall() const { return neighbor == none; }
  /// The room for agents' centres. Bodies have a radius more at each end.
  [[nodiscard]] float width_m() const { return length(to.xy() - from.xy()); }
};

/// A convex piece of floor. Its number is its place in NavMesh::polygons().
struct Polygon {
  /// Its sides are `side_count` of NavMesh::sides(), from `first_side`, anticlockwise.
  std::uint32_t first_side = 0;
  std::uint32_t side_count = 0;
  /// The mean of its corners.
  Float3 center;
  /// Seen from above.
  float area_m2 = 0;
  /// The door that closes it, or `none`.
  std::uint32_t door = none;
  /// With all doors open, there is a way between two polygons just if this is the same.
  std::uint32_t island = 0;
};

/// A point on the mesh, with the polygon that tells its floor.
struct Place {
  Float3 point;
  std::uint32_t polygon = none;

  friend bool operator==(const Place&, const Place&) = default;
};

/// Which doors are closed. It is kept apart from the mesh, so that several worlds can share one mesh.
class DoorStates {
 public:
  /// For a mesh with this `door_count()`. All start open.
  explicit DoorStates(std::size_t doors = 0) : is_closed_(doors) {}

  /// Returns false, and changes nothing, if there is no such door.
  bool set_open(std::uint32_t door, bool is_open) {
    if (door >= is_closed_.size()) return false;
    is_closed_[door] = is_open ? 0 : 1;
    return true;
  }
  /// False for `none`.
  [[nodiscard]] bool is_closed(std::uint32_t door) const { return door < is_closed_.size() && is_closed_[door] != 0; }

 private:
  std::vector<std::uint8_t> is_closed_;
};

struct MeshResult;

/// Read-only once it is made, so threads can share it. Its queries allocate nothing.
class NavMesh {
 public:
  /// Makes the mesh on which an agent of these settings can walk. The level may then be freed. It refuses settings out
  /// of range, and a level of more than 2^26 cells seen from above (2.4 km square by default), or 8,000 cells in
  /// height. Time grows with the cells, so build while loading and not in a frame.
  static MeshResult build(const Level& level, const MeshSettings& settings = {});
  /// Copies all tiles as they are now, so the engine may then change or free its mesh. Off-mesh connections and the
  /// costs of areas are left out. The mesh must come from the Detour that lodbench was built with, with 32-bit
  /// references.
  static MeshResult from_detour(const dtNavMesh& mesh, const DetourSettings& settings = {});

  /// Do not move a mesh that a PathFinder or a NavCrowd uses.
  NavMesh(NavMesh&& other) noexcept;
  NavMesh& operator=(NavMesh&& other) noexcept;
  ~NavMesh();

  /// There is at least one. These spans are valid for as long as the mesh is.
  [[nodiscard]] std::span<const Polygon> polygons() const { return polygons_; }
  /// Those of all polygons, one polygon after another.
  [[nodiscard]] std::span<const Side> sides() const { return sides_; }
  /// Anticlockwise. Here and below, a polygon or a place must be of this mesh.
  [[nodiscard]] std::span<const Side> sides_of(std::uint32_t polygon) const {
    return sides().subspan(polygons_[polygon].first_side, polygons_[polygon].side_count);
  }
  /// Doors are numbered from 0, as the settings listed them.
  [[nodiscard]] std::size_t door_count() const { return door_count_; }
  /// Of the agent that the mesh was made for.
  [[nodiscard]] float agent_radius_m() const { return agent_radius_m_; }
  [[nodiscard]] float agent_height_m() const { return agent_height_m_; }
  /// The same mesh in Detour's form, with y up, for Detour's own queries. Every polygon in use has the flags 1.
  [[nodiscard]] const dtNavMesh& detour() const;

  /// The nearest place, if it is at most `sideways_m` away seen from above, and `vertical_m` above or below.
  [[nodiscard]] std::optional<Place> nearest(Float3 point, float sideways_m, float vertical_m) const;
  /// Looks as far as a point on a floor can be from the mesh: two radii but at least 0.5 m sideways, and half an
  /// agent's height up and down.
  [[nodiscard]] std::optional<Place> nearest(Float3 point) const;
  /// The place above or below a point of the polygon.
  [[nodiscard]] Place place_in(std::uint32_t polygon, Float2 point) const;
  /// Maps two numbers from 0 to 1 to a place in a polygon. Even random numbers give places that are spread evenly.
  [[nodiscard]] Place spread_over(std::uint32_t polygon, Float2 shares) const;
  /// Moves towards `target` by a short way, such as one step, and slides along walls and closed doors.
  [[nodiscard]] Place slide(const Place& from, Float2 target, const DoorStates& doors = DoorStates()) const;
  /// Whether an agent can walk from one to the other in a straight line. For what can be seen, use LevelSight.
  [[nodiscard]] bool is_straight_walk(const Place& from, const Place& to, const DoorStates& doors = DoorStates()) const;

  /// Checks what the queries rely on: each polygon is closed and convex, and each portal leads to a polygon of the same
  /// island, which has a portal back. False means a bug in the library, or a damaged mesh from an engine.
  [[nodiscard]] bool validate() const;

 private:
  struct Tiles;

  NavMesh();
  void read_polygons(const DetourSettings& settings);

  std::unique_ptr<Tiles> tiles_;
  std::vector<Polygon> polygons_;
  std::vector<Side> sides_;
  std::size_t door_count_ = 0;
  float agent_radius_m_ = 0;
  float agent_height_m_ = 0;
};

/// Holds either a mesh or the reason why there is none.
struct MeshResult {
  std::optional<NavMesh> mesh;
  std::string error;
};

}  // namespace lodbench::navigation
