// What MeshSettings leaves open is set as in Recast's demo.
#include "core/src/navmesh/recast_tile.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <numbers>

#include "core/src/navmesh/tiles.hpp"
#include "core/support/portable_math.hpp"

namespace lodbench::navigation {
namespace {

constexpr int least_island_cells = 64;
constexpr int merged_region_cells = 400;
constexpr int longest_wall_cells = 40;
constexpr float outline_error_cells = 1.3F;
constexpr float height_sample_cells = 6;
constexpr unsigned most_floors = RC_NOT_CONNECTED - 1;
/// So that 0.6 / 0.3 is 2 cells, however it rounds.
constexpr float cell_slack = 1e-3F;

template <typename Stage>
using Owned = std::unique_ptr<Stage, void (*)(Stage*)>;

/// Keeps Recast's last error.
class RecastLog final : public rcContext {
 public:
  std::string error = "memory ran out";

 private:
  void doLog(rcLogCategory category, const char* message, int /*length*/) override {
    if (category == RC_LOG_ERROR) error = message;
  }
};

class TileBuilder {
 public:
  TileBuilder(const MeshSettings& settings, const TileJob& job) : settings_(settings), job_(job), cells_(settings) {}

  TileData build(const Level& level) {
    TileData tile;
    if (!field_ || !contours_ || !polygons_ || !details_ || !find_floors(level) || !make_polygons() || !pack(tile))
      tile.error = "Recast could not build the mesh: " + log_.error;
    return tile;
  }

 private:
  bool find_floors(const Level& level) {
    const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    const std::array low{job_.box.low.x, job_.box.low.y, job_.box.low.z};
    const std::array high{job_.box.high.x, job_.box.high.y, job_.box.high.z};
    if (!solid || !rcCreateHeightfield(&log_, *solid, job_.columns, job_.rows, low.data(), high.data(),
                                       settings_.cell_size_m, settings_.cell_height_m))
      return false;
    // Recast's own test of the slope uses the C library's cosine, whose last bit depends on the machine.
    const auto least_upward = static_cast<float>(portable::cos(settings_.max_slope_degrees * std::numbers::pi / 180));
    for (const std::uint32_t triangle : job_.triangles) {
      const auto corner = [&](std::size_t i) { return level.vertices[level.triangles[triangle][i]]; };
      const Float3 normal = cross(corner(1) - corner(0), corner(2) - corner(0));
      if (!rcRasterizeTriangle(
              &log_, to_detour(corner(0)).data(), to_detour(corner(1)).data(), to_detour(corner(2)).data(),
              normal.z > least_upward * length(normal) ? RC_WALKABLE_AREA : RC_NULL_AREA, *solid, cells_.climb))
        return false;
    }
    rcFilterLowHangingWalkableObstacles(&log_, cells_.climb, *solid);
    rcFilterLedgeSpans(&log_, cells_.height, cells_.climb, *solid);
    rcFilterWalkableLowHeightSpans(&log_, cells_.height, *solid);
    return has_few_enough_floors(*solid) &&
           rcBuildCompactHeightfield(&log_, cells_.height, cells_.climb, *solid, *field_) &&
           rcErodeWalkableArea(&log_, cells_.radius, *field_);
  }

  /// Recast would go on, with wrong neighbours.
  bool has_few_enough_floors(const rcHeightfield& solid) {
    std::size_t total = 0;
    unsigned most = 0;
    for (const rcSpan* span : std::span(solid.spans, static_cast<std::size_t>(solid.width * solid.height))) {
      unsigned floors = 0;
      for (; span != nullptr; span = span->next) floors += span->area == RC_NULL_AREA ? 0 : 1;
      most = std::max(most, floors);
      total += floors;
    }
    if (most > most_floors) log_.error = "more than " + std::to_string(most_floors) + " floors lie above each other";
    if (total >= 1U << 24U) log_.error = "its floors have too many cells; use larger cells";
    return most <= most_floors && total < 1U << 24U;
  }

  /// A closed door keeps agents as far away as a wall does, and is too thick for the outline's error to pinch it off.
  void mark_door(const Doorway& door, std::uint8_t area) {
    const Float3 along = (1 / length((door.to - door.from).xy())) * lod::on_ground((door.to - door.from).xy());
    const Float3 beyond = settings_.cell_size_m * along;
    const Float3 across =
        std::max(settings_.agent_radius_m, 1.6F * settings_.cell_size_m) * lod::on_ground(left_of(along.xy()));
    std::array<float, 12> corners{};
    auto* next = corners.begin();
    for (const Float3 corner : {door.from - beyond - across, door.from - beyond + across, door.to + beyond + across,
                                door.to + beyond - across})
      next = std::ranges::copy(to_detour(corner), next).out;
    const float reach = settings_.agent_height_m / 2;
    rcMarkConvexPolyArea(&log_, corners.data(), 4, std::min(door.from.z, door.to.z) - reach,
                         std::max(door.from.z, door.to.z) + reach, area, *field_);
  }

  bool make_polygons() {
    for (std::size_t door = 0; door < settings_.doors.size(); ++door)
      mark_door(settings_.doors[door], area_of_door(door));
    if (!rcBuildDistanceField(&log_, *field_) ||
        !rcBuildRegions(&log_, *field_, job_.border, least_island_cells, merged_region_cells) ||
        !rcBuildContours(&log_, *field_, outline_error_cells, longest_wall_cells, *contours_))
      return false;
    return contours_->nconts == 0 ||
           (rcBuildPolyMesh(&log_, *contours_, DT_VERTS_PER_POLYGON, *polygons_) &&
            rcBuildPolyMeshDetail(&log_, *polygons_, *field_, height_sample_cells * settings_.cell_size_m,
                                  settings_.cell_height_m, *details_));
  }

  bool pack(TileData& tile) {
    const rcPolyMesh& mesh = *polygons_;
    if (mesh.npolys == 0) return true;
    std::fill_n(mesh.flags, mesh.npolys, 1);
    dtNavMeshCreateParams params{};
    params.verts = mesh.verts;
    params.vertCount = mesh.nverts;
    params.polys = mesh.polys;
    params.polyFlags = mesh.flags;
    params.polyAreas = mesh.areas;
    params.polyCount = mesh.npolys;
    params.nvp = mesh.nvp;
    params.detailMeshes = details_->meshes;
    params.detailVerts = details_->verts;
    params.detailVertsCount = details_->nverts;
    params.detailTris = details_->tris;
    params.detailTriCount = details_->ntris;
    params.tileX = job_.column;
    params.tileY = job_.row;
    rcVcopy(params.bmin, mesh.bmin);
    rcVcopy(params.bmax, mesh.bmax);
    params.walkableHeight = settings_.agent_height_m;
    params.walkableRadius = settings_.agent_radius_m;
    params.walkableClimb = settings_.max_climb_m;
    params.cs = settings_.cell_size_m;
    params.ch = settings_.cell_height_m;
    params.buildBvTree = true;
    unsigned char* bytes = nullptr;
    log_.error = "a tile has too many corners; use larger cells";
    if (!dtCreateNavMeshData(&params, &bytes, &tile.size)) return false;
    tile.bytes.reset(bytes);
    tile.polygons = mesh.npolys;
    return true;
  }

  const MeshSettings& settings_;
  const TileJob& job_;
  CellCounts cells_;
  RecastLog log_;
  Owned<rcCompactHeightfield> field_{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
  Owned<rcContourSet> contours_{rcAllocContourSet(), rcFreeContourSet};
  Owned<rcPolyMesh> polygons_{rcAllocPolyMesh(), rcFreePolyMesh};
  Owned<rcPolyMeshDetail> details_{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

}  // namespace

CellCounts::CellCounts(const MeshSettings& settings)
    : radius(static_cast<int>(std::ceil(settings.agent_radius_m / settings.cell_size_m - cell_slack))),
      height(static_cast<int>(std::ceil(settings.agent_height_m / settings.cell_height_m - cell_slack))),
      climb(static_cast<int>(settings.max_climb_m / settings.cell_height_m + cell_slack)) {}

TileData build_tile(const Level& level, const MeshSettings& settings, const TileJob& job) {
  return TileBuilder(settings, job).build(level);
}

}  // namespace lodbench::navigation
