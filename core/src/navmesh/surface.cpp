#include "core/src/navmesh/surface.hpp"

#include <cassert>

#include "core/src/navmesh/bounds.hpp"

namespace lodbench::navigation {
namespace {

/// A portal that a step misses by less than this is still tried.
constexpr float reach_slack_m = 0.01F;

bool is_inside(std::span<const Side> sides, Float2 point) {
  bool is_left_of_all = true;
  for (const Side& side : sides) is_left_of_all &= cross(side.to.xy() - side.from.xy(), point - side.from.xy()) >= 0;
  return is_left_of_all;
}

/// The polygons that a step can get to: those joined to the first by portals that touch the circle round the step.
class Surroundings {
 public:
  struct Entry {
    std::uint32_t polygon;
    /// The entry that it was reached from, and the portal between.
    std::uint32_t parent;
    std::uint32_t portal;
  };

  Surroundings(const Place& from, Float2 target)
      : center_(0.5F * (from.point.xy() + target)), radius_(length(target - center_) + reach_slack_m) {
    entries_[0] = {from.polygon, none, none};
  }

  [[nodiscard]] std::uint32_t size() const { return count_; }
  [[nodiscard]] std::uint32_t polygon(std::uint32_t entry) const { return entries_[entry].polygon; }

  void look_through(const Side& side, std::uint32_t portal, std::uint32_t parent) {
    if (count_ == entries_.size() || squared(nearest_on(side, center_) - center_) > radius_ * radius_) return;
    const auto known = std::span(entries_).first(count_);
    if (std::ranges::find(known, side.neighbor, &Entry::polygon) == known.end())
      entries_[count_++] = {side.neighbor, parent, portal};
  }

  void trace(std::uint32_t entry, Trail& trail) const {
    assert(entry < count_ && trail.count == 0);
    for (; entry != 0; entry = entries_[entry].parent) trail.portals[trail.count++] = entries_[entry].portal;
    std::reverse(trail.portals.begin(), trail.portals.begin() + trail.count);
  }

 private:
  Float2 center_;
  float radius_;
  std::array<Entry, Trail::capacity> entries_;
  std::uint32_t count_ = 1;
};

}  // namespace

Float2 nearest_in(std::span<const Side> sides, Float2 point) {
  assert(!sides.empty());
  if (is_inside(sides, point)) return point;
  const auto gap_sq = [point](const Side& side) { return squared(nearest_on(side, point) - point); };
  return nearest_on(*std::ranges::min_element(sides, {}, gap_sq), point);
}

// The result is the point of the surroundings that is nearest to the target. Unlike following the line to the first
// wall, that has no special cases at corners, and rounding cannot make it stick.
Place slide_over(const Surface& surface, const Place& from, Float2 target, Trail& trail) {
  const NavMesh& mesh = surface.mesh;
  trail.count = 0;
  if (is_inside(mesh.sides_of(from.polygon), target)) return mesh.place_in(from.polygon, target);

  Surroundings near(from, target);
  std::uint32_t best = 0;
  Float2 best_point = from.point.xy();
  float least_gap_sq = endless;
  for (std::uint32_t entry = 0; entry < near.size(); ++entry) {
    const Polygon& polygon = mesh.polygons()[near.polygon(entry)];
    if (is_inside(mesh.sides_of(near.polygon(entry)), target)) {
      best = entry;
      best_point = target;
      break;
    }
    for (std::uint32_t index = polygon.first_side; index < polygon.first_side + polygon.side_count; ++index) {
      const Side& side = surface.side(index);
      const Float2 point = nearest_on(side, target);
      if (squared(point - target) < least_gap_sq) {
        best = entry;
        best_point = point;
        least_gap_sq = squared(point - target);
      }
      if (surface.is_passable(side)) near.look_through(side, index, entry);
    }
  }
  near.trace(best, trail);
  return mesh.place_in(near.polygon(best), best_point);
}

std::uint32_t exit_of(const Surface& surface, std::uint32_t polygon, Float2 origin, Float2 way) {
  const Polygon& own = surface.mesh.polygons()[polygon];
  // A line through a corner leaves by two sides, and either will do.
  for (std::uint32_t index = own.first_side; index < own.first_side + own.side_count; ++index) {
    const Side& side = surface.side(index);
    const float right = cross(way, side.from.xy() - origin);
    const float left = cross(way, side.to.xy() - origin);
    if (right <= 0 && left >= 0 && right < left && surface.is_passable(side)) return index;
  }
  return none;
}

}  // namespace lodbench::navigation
