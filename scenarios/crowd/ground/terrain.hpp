// What the agents walk on: open ground with polygons, or a level's navigation mesh. All points have z up.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "lodbench/update_rate.hpp"
#include "scenarios/crowd/layout/layout.hpp"

namespace lodbench::crowd {

/// Its sides run along the axes.
struct Box {
  lod::Float3 low;
  lod::Float3 high;

  void cover(lod::Float3 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }
};

/// For sets of doors in which a few too many do no harm.
inline std::uint64_t door_bit(std::uint32_t door) {
  return std::uint64_t{1} << (door % 64);
}

struct Way {
  /// From the start to the end, with a straight walk between each two.
  std::vector<lod::Float3> points;
  /// If every way passes a closed door, this one ends in front of that door, and not at the goal.
  std::uint32_t closed_door = navigation::none;
  /// The `door_bit` of each open door that it passes.
  std::uint64_t doors_passed = 0;
};

/// Open space is on its right.
struct Wall {
  lod::Float3 from;
  lod::Float3 to;
};

/// It has scratch space, so each thread needs its own. A `radius` is an agent's. A level ignores it, as its mesh was
/// made for one radius.
class Terrain {
 public:
  virtual ~Terrain() = default;

  /// The point on the floor at this x and y, if an agent has room to stand there.
  [[nodiscard]] virtual std::optional<lod::Float3> standing_place(lod::Float3 point, float radius) const = 0;
  /// The same for a goal of an agent at `from`, which may be closer to a wall.
  [[nodiscard]] virtual std::optional<lod::Float3> goal_at(lod::Float3 point, lod::Float3 from) const = 0;
  /// A start that is moved by a little, and stays on its floor.
  [[nodiscard]] virtual lod::Float3 shifted(lod::Float3 start, lod::Float3 offset) const = 0;
  /// Where a straight walk from a point of the floor ends: at the target, or at the first wall. It passes closed doors.
  [[nodiscard]] virtual lod::Float3 walk_towards(lod::Float3 from, lod::Float2 target) const = 0;
  [[nodiscard]] bool can_walk(lod::Float3 from, lod::Float2 target) const {
    return walk_towards(from, target).xy() == target;
  }
  /// The points of a square lattice, through `origin`, at which an agent has room to stand. Seen from above they are in
  /// the box, and on a level there is one for each floor.
  [[nodiscard]] virtual std::vector<lod::Float3> floor_points(const Box& box, lod::Float2 origin, float spacing_m,
                                                              float radius) const = 0;
  /// Points whose heights differ by more than this are on different floors.
  [[nodiscard]] virtual float floor_gap_m() const = 0;
  /// Replaces `way`. If there is none, it returns false and the way is the straight line.
  virtual bool find_way(lod::Float3 from, lod::Float3 goal, float radius, const navigation::DoorStates& doors,
                        Way& way) = 0;
  /// Lines of sight tested, or portals searched, for all those ways.
  [[nodiscard]] virtual std::uint64_t search_work() const = 0;

  [[nodiscard]] virtual bool is_in_view(const lod::Viewer& viewer, const lod::Subject& subject) const = 0;
  /// Whether something stands between two points of the floor, for a person at each. `hint` is as for a LevelSight.
  [[nodiscard]] virtual bool is_hidden(lod::Float3 eye, lod::Float3 point, std::uint32_t& hint) const = 0;
  [[nodiscard]] virtual std::vector<Wall> walls() const = 0;
  /// How far an agent's centre stays from those walls.
  [[nodiscard]] virtual float wall_clearance(float radius) const = 0;
};

/// Calls `visit(point)` for the points of a square lattice, through `origin`, that are in the box as seen from above.
template <typename Visit>
void each_lattice_point(const Box& box, lod::Float2 origin, double spacing_m, const Visit& visit) {
  const auto first = [spacing_m](double offset) { return static_cast<std::int64_t>(std::ceil(offset / spacing_m)); };
  const auto at = [spacing_m](double start, std::int64_t i) {
    return static_cast<float>(start + static_cast<double>(i) * spacing_m);
  };
  for (std::int64_t row = first(box.low.y - origin.y); at(origin.y, row) <= box.high.y; ++row) {
    for (std::int64_t column = first(box.low.x - origin.x); at(origin.x, column) <= box.high.x; ++column)
      visit(lod::Float2{at(origin.x, column), at(origin.y, row)});
  }
}

/// Round a polygon of the mesh.
Box box_of(const navigation::NavMesh& mesh, std::uint32_t polygon);
/// Whether the point is over the polygon, and not on its rim.
bool is_over(const navigation::NavMesh& mesh, std::uint32_t polygon, lod::Float2 point);

/// `layout` must outlive these.
std::unique_ptr<Terrain> polygon_terrain(const Layout& layout);
std::unique_ptr<Terrain> level_terrain(const Layout& layout);

inline std::unique_ptr<Terrain> terrain_of(const Layout& layout) {
  if (layout.level) return level_terrain(layout);
  return polygon_terrain(layout);
}

}  // namespace lodbench::crowd
