// Copying a Detour mesh, and laying its polygons out as flat arrays of sides.
#include <cstring>

#include "core/src/navmesh/bounds.hpp"
#include "core/src/navmesh/tiles.hpp"
#include "core/support/disjoint_sets.hpp"

namespace lodbench::navigation {
namespace {

/// A wall or portal that is a smaller part of an edge than this is rounding.
constexpr float least_piece_m = 0.005F;

bool copy_tiles(const dtNavMesh& source, dtNavMesh& copy) {
  if (dtStatusFailed(copy.init(source.getParams()))) return false;
  for (int index = 0; index < source.getMaxTiles(); ++index) {
    const dtMeshTile* tile = source.getTile(index);
    if (tile->header == nullptr) continue;
    const auto size = static_cast<std::size_t>(tile->dataSize);
    auto* data = static_cast<unsigned char*>(dtAlloc(size, DT_ALLOC_PERM));
    if (data == nullptr) return false;
    std::memcpy(data, tile->data, size);
    if (dtStatusFailed(copy.addTile(data, tile->dataSize, DT_TILE_FREE_DATA, source.getTileRef(tile), nullptr))) {
      dtFree(data);
      return false;
    }
  }
  return true;
}

std::string fault_of_doors(const dtNavMesh& mesh, const DetourSettings& settings) {
  for (std::size_t door = 0; door < settings.doors.size(); ++door) {
    const std::string name = "door " + std::to_string(door);
    if (settings.doors[door].empty()) return name + " has no polygons";
    for (const dtPolyRef reference : settings.doors[door]) {
      const dtMeshTile* tile = nullptr;
      const dtPoly* polygon = nullptr;
      if (dtStatusFailed(mesh.getTileAndPolyByRef(reference, &tile, &polygon)) ||
          polygon->getType() != DT_POLYTYPE_GROUND)
        return name + " names " + std::to_string(reference) + ", which is not a polygon of the mesh's ground";
    }
  }
  return {};
}

template <typename Visit>
void each_link(const dtMeshTile& tile, const dtPoly& polygon, const Visit& visit) {
  for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile.links[link].next) visit(tile.links[link]);
}

/// The part of an edge that leads to one neighbour. Its ends are also given as distances along the edge.
struct Opening {
  Side side;
  float from_m;
  float to_m;
};

/// Between tiles, an edge may meet several polygons, each along a part. Detour rounds those parts to 1/255, which would
/// leave slivers of wall between them, so they are taken from the neighbours' own corners.
Opening opening_to(const dtNavMesh& mesh, dtPolyRef own, const Side& edge, const dtLink& link) {
  const float width = edge.width_m();
  Opening opening{edge, 0, width};
  if (link.side == 0xff) return opening;
  const dtMeshTile* tile = nullptr;
  const dtPoly* polygon = nullptr;
  mesh.getTileAndPolyByRefUnsafe(link.ref, &tile, &polygon);
  const auto along = [&](Float3 point) { return dot((point - edge.from).xy(), (edge.to - edge.from).xy()) / width; };
  Opening best{edge, 0, 0};
  each_link(*tile, *polygon, [&](const dtLink& back) {
    if (back.ref != own) return;
    const Float3 from = corner_of(*tile, *polygon, back.edge + 1U);
    const Float3 to = corner_of(*tile, *polygon, back.edge);
    Opening part = opening;
    if (along(from) > least_piece_m) std::tie(part.side.from, part.from_m) = std::pair(from, along(from));
    if (along(to) < width - least_piece_m) std::tie(part.side.to, part.to_m) = std::pair(to, along(to));
    if (part.to_m - part.from_m > best.to_m - best.from_m) best = part;
  });
  return best;
}

/// Cuts an edge into its portals and the walls between them.
void add_sides(const Side& edge, std::vector<Opening>& openings, std::vector<Side>& sides) {
  std::ranges::stable_sort(openings, {}, &Opening::from_m);
  Float3 reached = edge.from;
  float reached_m = 0;
  for (const Opening& opening : openings) {
    if (opening.to_m < std::max(reached_m, opening.from_m) + least_piece_m) continue;
    if (opening.from_m > reached_m + least_piece_m) {
      sides.push_back({reached, opening.side.from});
      reached = opening.side.from;
    }
    sides.push_back({reached, opening.side.to, opening.side.neighbor});
    reached = opening.side.to;
    reached_m = opening.to_m;
  }
  if (reached != edge.to) sides.push_back({reached, edge.to});
}

/// A portal without a way back becomes a wall.
void pair_portals(std::span<const Polygon> polygons, std::span<Side> sides) {
  for (std::uint32_t own = 0; own < polygons.size(); ++own) {
    for (Side& side : sides.subspan(polygons[own].first_side, polygons[own].side_count)) {
      if (side.is_wall()) continue;
      const Polygon& other = polygons[side.neighbor];
      float least_gap = endless;
      for (std::uint32_t back = other.first_side; back < other.first_side + other.side_count; ++back) {
        const float gap = length(sides[back].to - side.from);
        if (sides[back].neighbor == own && gap < least_gap) std::tie(side.twin, least_gap) = std::pair(back, gap);
      }
      if (side.twin == none) side.neighbor = none;
    }
  }
}

void number_islands(std::span<Polygon> polygons, std::span<const Side> sides) {
  DisjointSets islands(static_cast<std::uint32_t>(polygons.size()));
  for (const Side& side : sides) {
    if (!side.is_wall()) islands.join(side.neighbor, sides[side.twin].neighbor);
  }
  for (std::uint32_t i = 0; i < polygons.size(); ++i) polygons[i].island = islands.find(i);
}

/// With its centre and its area.
Polygon measured(const dtMeshTile& tile, const dtPoly& source) {
  const Float3 first = corner_of(tile, source, 0);
  Polygon polygon;
  Float3 sum;
  for (unsigned i = 1; i < source.vertCount; ++i) {
    const Float3 offset = corner_of(tile, source, i) - first;
    sum = sum + offset;
    polygon.area_m2 += cross(offset.xy(), (corner_of(tile, source, i + 1) - first).xy()) / 2;
  }
  polygon.center = first + (1 / static_cast<float>(source.vertCount)) * sum;
  return polygon;
}

std::vector<Ground::Triangle> detail_of(const dtMeshTile& tile, const dtPoly& source) {
  const dtPolyDetail& detail = tile.detailMeshes[&source - tile.polys];
  std::vector<Ground::Triangle> triangles(detail.triCount);
  for (std::size_t i = 0; i < 3 * triangles.size(); ++i) {
    const unsigned corner = tile.detailTris[4 * (detail.triBase + i / 3) + i % 3];
    triangles[i / 3][i % 3] =
        corner < source.vertCount
            ? corner_of(tile, source, corner)
            : from_detour_point(&tile.detailVerts[3 * std::size_t{detail.vertBase + corner - source.vertCount}]);
  }
  return triangles;
}

}  // namespace

void NavMesh::read_polygons(const DetourSettings& settings) {
  Tiles& tiles = *tiles_;
  each_ground_polygon(tiles.mesh, [&](dtPolyRef reference, const dtMeshTile& tile, const dtPoly& source) {
    if (source.flags == 0) return;
    tiles.entry_of(reference) = static_cast<std::uint32_t>(polygons_.size());
    polygons_.push_back(measured(tile, source));
    tiles.ground.add_polygon(detail_of(tile, source), polygons_.back().center);
    agent_radius_m_ = tile.header->walkableRadius;
    agent_height_m_ = tile.header->walkableHeight;
  });
  door_count_ = settings.doors.size();
  for (std::uint32_t door = 0; door < door_count_; ++door) {
    for (const dtPolyRef reference : settings.doors[door]) polygons_[tiles.entry_of(reference)].door = door;
  }

  std::vector<Opening> openings;
  each_ground_polygon(tiles.mesh, [&](dtPolyRef reference, const dtMeshTile& tile, const dtPoly& source) {
    if (source.flags == 0) return;
    Polygon& polygon = polygons_[tiles.entry_of(reference)];
    polygon.first_side = static_cast<std::uint32_t>(sides_.size());
    for (unsigned i = 0; i < source.vertCount; ++i) {
      const Side edge{corner_of(tile, source, i), corner_of(tile, source, i + 1)};
      openings.clear();
      each_link(tile, source, [&](const dtLink& link) {
        if (link.edge != i || tiles.entry_of(link.ref) == none) return;
        openings.push_back(opening_to(tiles.mesh, reference, edge, link));
        openings.back().side.neighbor = tiles.entry_of(link.ref);
      });
      add_sides(edge, openings, sides_);
    }
    polygon.side_count = static_cast<std::uint32_t>(sides_.size()) - polygon.first_side;
  });
  for (const Side& side : sides_) tiles.bounds.add(side.from);
  pair_portals(polygons_, sides_);
  number_islands(polygons_, sides_);
}

MeshResult NavMesh::from_detour(const dtNavMesh& mesh, const DetourSettings& settings) {
  if (mesh.getMaxTiles() == 0) return {{}, "the Detour mesh has not been initialised"};
  if (std::string fault = fault_of_doors(mesh, settings); !fault.empty()) return {{}, std::move(fault)};
  NavMesh made;
  Tiles& tiles = *made.tiles_;
  if (!copy_tiles(mesh, tiles.mesh) || dtStatusFailed(tiles.query.init(&tiles.mesh, 16)))
    return {{}, "the Detour mesh could not be copied: memory ran out, or it is of another version of Detour"};

  for (int index = 0; index < mesh.getMaxTiles(); ++index) {
    const dtMeshTile* tile = mesh.getTile(index);
    const int count = tile->header == nullptr ? 0 : tile->header->polyCount;
    tiles.polygons.emplace_back(static_cast<std::size_t>(count), none);
    for (int i = 0; i < count; ++i) {
      const dtPoly& polygon = tile->polys[i];
      const bool is_taken = polygon.getType() == DT_POLYTYPE_GROUND && (polygon.flags & settings.include_flags) != 0 &&
                            (polygon.flags & settings.exclude_flags) == 0;
      tiles.mesh.setPolyFlags(mesh.getPolyRefBase(tile) | static_cast<dtPolyRef>(i), is_taken ? 1 : 0);
    }
  }
  for (const auto& door : settings.doors) {
    for (const dtPolyRef reference : door) tiles.mesh.setPolyFlags(reference, 1);
  }
  made.read_polygons(settings);
  if (made.polygons_.empty()) return {{}, "the Detour mesh has no polygon whose flags are included and not excluded"};
  return {std::move(made), {}};
}

}  // namespace lodbench::navigation
