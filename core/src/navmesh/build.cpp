// Building a mesh: cutting the level into tiles, joining those, and finding the doors' polygons.
#include <Recast.h>

#include <bit>

#include "core/src/navmesh/build_checks.hpp"
#include "core/src/navmesh/recast_tile.hpp"
#include "core/src/navmesh/surface.hpp"
#include "core/src/navmesh/tiles.hpp"

namespace lodbench::navigation {
namespace {

/// A level of up to this many cells each way is one tile, and so has no seams.
constexpr int most_cells_without_seams = 1024;
constexpr int tile_cells = 512;

class Tiling {
 public:
  Tiling(const Bounds& box, const MeshSettings& settings) : box_(box), cell_(settings.cell_size_m) {
    box_.high.y += settings.agent_height_m;
    columns_ = std::max(static_cast<int>(std::lround(box.size().x / cell_)), 1);
    rows_ = std::max(static_cast<int>(std::lround(box.size().z / cell_)), 1);
    side_ = std::max(columns_, rows_);
    if (side_ <= most_cells_without_seams) return;
    side_ = tile_cells;
    border_ = CellCounts(settings).radius + 3;
  }

  [[nodiscard]] std::vector<TileJob> jobs(const Level& level) const {
    const int across = (columns_ + side_ - 1) / side_;
    const int down = (rows_ + side_ - 1) / side_;
    std::vector<TileJob> jobs;
    jobs.reserve(static_cast<std::size_t>(across) * static_cast<std::size_t>(down));
    for (int i = 0; i < across * down; ++i) jobs.push_back(empty_job(i % across, i / across));
    const float margin = static_cast<float>(border_ + 1) * cell_;
    const auto tile_at = [&](float offset, int count) {
      return std::clamp(static_cast<int>(offset / side_m()), 0, count - 1);
    };
    for (std::uint32_t triangle = 0; triangle < level.triangles.size(); ++triangle) {
      Bounds own;
      for (const std::uint32_t corner : level.triangles[triangle]) own.add(to_y_up(level.vertices[corner]) - box_.low);
      for (int row = tile_at(own.low.z - margin, down); row <= tile_at(own.high.z + margin, down); ++row) {
        for (int column = tile_at(own.low.x - margin, across); column <= tile_at(own.high.x + margin, across); ++column)
          jobs[static_cast<std::size_t>(row) * static_cast<std::size_t>(across) + static_cast<std::size_t>(column)]
              .triangles.push_back(triangle);
      }
    }
    return jobs;
  }

  /// Takes the tiles' bytes.
  bool join(std::vector<TileData>& tiles, dtNavMesh& mesh) const {
    const dtNavMeshParams params{{box_.low.x, box_.low.y, box_.low.z},
                                 side_m(),
                                 side_m(),
                                 static_cast<int>(tiles.size()),
                                 std::ranges::max_element(tiles, {}, &TileData::polygons)->polygons};
    if (dtStatusFailed(mesh.init(&params))) return false;
    for (TileData& tile : tiles) {
      if (dtStatusFailed(mesh.addTile(tile.bytes.get(), tile.size, DT_TILE_FREE_DATA, 0, nullptr))) return false;
      std::ignore = tile.bytes.release();
    }
    return true;
  }

 private:
  [[nodiscard]] float side_m() const { return static_cast<float>(side_) * cell_; }

  [[nodiscard]] TileJob empty_job(int column, int row) const {
    if (border_ == 0) return {0, 0, box_, columns_, rows_};
    const auto edge = [&](int tile, int cells) { return static_cast<float>(tile * side_ + cells) * cell_; };
    const Bounds box{box_.low + Float3{edge(column, -border_), 0, edge(row, -border_)},
                     box_.low + Float3{edge(column + 1, border_), box_.size().y, edge(row + 1, border_)}};
    return {column, row, box, side_ + 2 * border_, side_ + 2 * border_, border_};
  }

  Bounds box_;
  float cell_;
  int columns_ = 0;
  int rows_ = 0;
  int side_ = 0;
  int border_ = 0;
};

/// Of the doors that have a polygon's area number, the polygon belongs to the nearest.
DetourSettings doors_in(const dtNavMesh& mesh, std::span<const Doorway> doors) {
  DetourSettings found;
  found.doors.resize(doors.size());
  each_ground_polygon(mesh, [&](dtPolyRef reference, const dtMeshTile& tile, const dtPoly& polygon) {
    if (polygon.getArea() == RC_WALKABLE_AREA) return;
    const Float3 corner = corner_of(tile, polygon, 0);
    const auto gap_to = [&](std::size_t door) {
      return length(nearest_on({doors[door].from, doors[door].to}, corner.xy()) - corner.xy()) +
             std::abs(doors[door].from.z - corner.z);
    };
    std::size_t nearest = polygon.getArea() - 1U;
    for (std::size_t door = nearest; door < doors.size(); door += door_areas) {
      if (gap_to(door) < gap_to(nearest)) nearest = door;
    }
    found.doors[nearest].push_back(reference);
  });
  return found;
}

}  // namespace

MeshResult NavMesh::build(const Level& level, const MeshSettings& settings) {
  Bounds box;
  std::string fault = fault_of_settings(settings);
  if (fault.empty()) fault = fault_of_level(level, settings, box);
  if (!fault.empty()) return {{}, std::move(fault)};

  const Tiling tiling(box, settings);
  std::vector<TileData> tiles;
  for (const TileJob& job : tiling.jobs(level)) {
    if (job.triangles.empty()) continue;
    TileData tile = build_tile(level, settings, job);
    if (!tile.error.empty()) return {{}, std::move(tile.error)};
    if (tile.bytes) tiles.push_back(std::move(tile));
  }
  if (tiles.empty()) {
    return {{},
            "the level has no floor that an agent can stand on; check that it is in metres, that the right axis is up "
            "(y in an OBJ file), and that the corners of floors run anticlockwise, seen from above"};
  }
  dtNavMesh mesh;
  if (!tiling.join(tiles, mesh)) return {{}, "the mesh has more polygons than Detour can number; use larger cells"};

  const DetourSettings doors = doors_in(mesh, settings.doors);
  for (std::size_t door = 0; door < doors.doors.size(); ++door) {
    if (!doors.doors[door].empty()) continue;
    return {{},
            "door " + std::to_string(door) +
                " is not on the mesh; it must stand on a floor, in an opening that is wide enough for an agent"};
  }
  return from_detour(mesh, doors);
}

}  // namespace lodbench::navigation
