// A mesh's queries.
#include <cassert>

#include "core/src/navmesh/bounds.hpp"
#include "core/src/navmesh/surface.hpp"
#include "core/src/navmesh/tiles.hpp"

namespace lodbench::navigation {
namespace {

/// Where tiles meet, a corner may be taken from the neighbour, and so be off its edge by the rounding of far floats.
constexpr float convexity_slack_m = 0.02F;

bool is_closed_and_convex(std::span<const Side> sides) {
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const Side& side = sides[i];
    if (!is_within_reach(side.from) || side.to != sides[(i + 1) % sides.size()].from) return false;
    const auto is_outside = [&side](const Side& other) {
      return cross((side.to - side.from).xy(), (other.from - side.from).xy()) < -convexity_slack_m * side.width_m();
    };
    if (std::ranges::any_of(sides, is_outside)) return false;
  }
  return sides.size() >= 3;
}

bool leads_back(const NavMesh& mesh, const Side& portal, std::uint32_t own) {
  if (portal.neighbor >= mesh.polygons().size()) return false;
  const Polygon& other = mesh.polygons()[portal.neighbor];
  return other.island == mesh.polygons()[own].island && portal.twin - other.first_side < other.side_count &&
         mesh.sides()[portal.twin].neighbor == own;
}

}  // namespace

NavMesh::NavMesh() : tiles_(std::make_unique<Tiles>()) {}
NavMesh::NavMesh(NavMesh&& other) noexcept = default;
NavMesh& NavMesh::operator=(NavMesh&& other) noexcept = default;
NavMesh::~NavMesh() = default;

const dtNavMesh& NavMesh::detour() const {
  return tiles_->mesh;
}

std::optional<Place> NavMesh::nearest(Float3 point, float sideways_m, float vertical_m) const {
  if (!is_within_reach(point) || !(sideways_m >= 0) || !(vertical_m >= 0)) return {};
  // Detour sorts polygons by the heights of their corners, and the ground between those can be far above or below.
  // It also visits every tile's place in the box, whether or not there is a tile, so the box ends where the mesh does.
  const float sideways = sideways_m + 0.01F;
  const Bounds& all = tiles_->bounds;
  const Float3 low{std::max(point.x - sideways, all.low.x), std::max(point.y - sideways, all.low.y), 0};
  const Float3 high{std::min(point.x + sideways, all.high.x), std::min(point.y + sideways, all.high.y), 0};
  if (low.x > high.x || low.y > high.y) return {};
  const std::array<float, 3> extents{(high.x - low.x) / 2 + 0.01F, farthest_m, (high.y - low.y) / 2 + 0.01F};

  struct Nearest final : dtPolyQuery {
    const NavMesh* mesh = nullptr;
    Float3 center;
    Float2 reach;
    std::optional<Place> best;
    float least_gap = endless;

    void process(const dtMeshTile* /*tile*/, dtPoly** /*polygons*/, dtPolyRef* references, int count) override {
      for (const dtPolyRef reference : std::span(references, static_cast<std::size_t>(count))) {
        const std::uint32_t polygon = mesh->tiles_->entry_of(reference);
        const Place place = mesh->place_in(polygon, nearest_in(mesh->sides_of(polygon), center.xy()));
        const Float3 gap = place.point - center;
        if (length(gap.xy()) > reach.x || std::abs(gap.z) > reach.y || length(gap) >= least_gap) continue;
        best = place;
        least_gap = length(gap);
      }
    }
  } nearest;
  nearest.mesh = this;
  nearest.center = point;
  nearest.reach = {sideways_m, vertical_m};
  const dtQueryFilter filter;
  tiles_->query.queryPolygons(to_detour(0.5F * (low + high)).data(), extents.data(), &filter, &nearest);
  return nearest.best;
}

std::optional<Place> NavMesh::nearest(Float3 point) const {
  return nearest(point, std::max(2 * agent_radius_m_, 0.5F), agent_height_m_ / 2);
}

Place NavMesh::place_in(std::uint32_t polygon, Float2 point) const {
  assert(polygon < polygons_.size());
  return {{point.x, point.y, tiles_->ground.height_at(polygon, point)}, polygon};
}

Place NavMesh::spread_over(std::uint32_t polygon, Float2 shares) const {
  assert(polygon < polygons_.size() && shares.x >= 0 && shares.x <= 1 && shares.y >= 0 && shares.y <= 1);
  // The first share goes round the rim, by the area that it sweeps, and the second goes out from the centre.
  const Float2 center = polygons_[polygon].center.xy();
  float left_m2 = shares.x * polygons_[polygon].area_m2;
  Float2 rim = center;
  for (const Side& side : sides_of(polygon)) {
    const float area_m2 = cross(side.from.xy() - center, side.to.xy() - center) / 2;
    rim = side.from.xy() + (left_m2 < area_m2 ? left_m2 / area_m2 : 1) * (side.to - side.from).xy();
    left_m2 -= area_m2;
    if (left_m2 <= 0) break;
  }
  return place_in(polygon, center + std::sqrt(shares.y) * (rim - center));
}

Place NavMesh::slide(const Place& from, Float2 target, const DoorStates& doors) const {
  assert(from.polygon < polygons_.size() && is_finite(target));
  Trail trail;
  return slide_over({*this, doors}, from, target, trail);
}

bool NavMesh::is_straight_walk(const Place& from, const Place& to, const DoorStates& doors) const {
  assert(from.polygon < polygons_.size() && to.polygon < polygons_.size());
  const Float2 way = (to.point - from.point).xy();
  std::uint32_t polygon = from.polygon;
  for (std::size_t passed = 0; polygon != to.polygon && passed < polygons_.size(); ++passed) {
    const std::uint32_t portal = exit_of({*this, doors}, polygon, from.point.xy(), way);
    if (portal == none) return false;
    const Side& side = sides_[portal];
    // The line has ended here, on another floor than the goal's.
    if (cross((side.to - side.from).xy(), (to.point - side.from).xy()) > 0.01F * side.width_m()) return false;
    polygon = side.neighbor;
  }
  return polygon == to.polygon;
}

bool NavMesh::validate() const {
  std::size_t listed = 0;
  for (const Polygon& polygon : polygons_) {
    if (polygon.first_side != listed || (polygon.door != none && polygon.door >= door_count_)) return false;
    listed += polygon.side_count;
  }
  if (listed != sides_.size()) return false;
  for (std::uint32_t own = 0; own < polygons_.size(); ++own) {
    const auto is_sound = [&](const Side& side) { return side.is_wall() || leads_back(*this, side, own); };
    if (!is_closed_and_convex(sides_of(own)) || !std::ranges::all_of(sides_of(own), is_sound)) return false;
  }
  return !polygons_.empty();
}

}  // namespace lodbench::navigation
