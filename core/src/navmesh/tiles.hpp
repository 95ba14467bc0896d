// The Detour mesh behind a NavMesh, which finds the polygon near a point.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include "core/src/navmesh/bounds.hpp"
#include "core/src/navmesh/ground.hpp"
#include "lodbench/navmesh.hpp"

namespace lodbench::navigation {

/// As Recast and Detour take a point.
inline std::array<float, 3> to_detour(Float3 point) {
  const Float3 turned = to_y_up(point);
  return {turned.x, turned.y, turned.z};
}

inline Float3 from_detour_point(const float* point) {
  return from_y_up({point[0], point[1], point[2]});
}

inline Float3 corner_of(const dtMeshTile& tile, const dtPoly& polygon, unsigned corner) {
  return from_detour_point(&tile.verts[3 * std::size_t{polygon.verts[corner % polygon.vertCount]}]);
}

/// Calls `visit(reference, tile, polygon)` for each polygon but the off-mesh connections.
template <typename Visit>
void each_ground_polygon(const dtNavMesh& mesh, const Visit& visit) {
  for (int index = 0; index < mesh.getMaxTiles(); ++index) {
    const dtMeshTile& tile = *mesh.getTile(index);
    for (int i = 0; tile.header != nullptr && i < tile.header->polyCount; ++i) {
      if (tile.polys[i].getType() == DT_POLYTYPE_GROUND)
        visit(mesh.getPolyRefBase(&tile) | static_cast<dtPolyRef>(i), tile, tile.polys[i]);
    }
  }
}

struct NavMesh::Tiles {
  dtNavMesh mesh;
  /// Only for the queries that use no search nodes, which threads can share.
  dtNavMeshQuery query;
  Ground ground;
  /// Round the polygons that are in use.
  Bounds bounds;
  /// Our polygons, by Detour's tile and polygon.
  std::vector<std::vector<std::uint32_t>> polygons;

  std::uint32_t& entry_of(dtPolyRef reference) {
    return polygons[mesh.decodePolyIdTile(reference)][mesh.decodePolyIdPoly(reference)];
  }
};

}  // namespace lodbench::navigation
