// Recast's stages for one tile, from triangles to Detour's data.
#pragma once

#include <DetourAlloc.h>

#include <memory>

#include "core/src/navmesh/bounds.hpp"
#include "lodbench/navmesh.hpp"

namespace lodbench::navigation {

/// Polygons of a door have its area number. Detour has only 64 of those, so distant doors may share one.
inline constexpr std::uint8_t door_areas = 62;
inline std::uint8_t area_of_door(std::size_t door) {
  return static_cast<std::uint8_t>(1 + door % door_areas);
}

/// The settings in whole cells.
struct CellCounts {
  explicit CellCounts(const MeshSettings& settings);

  int radius;
  int height;
  int climb;
};

struct TileJob {
  int column = 0;
  int row = 0;
  /// With y up, as Recast has them. They hold `columns` by `rows` cells, of which `border` on each side are only there
  /// so that the tile fits its neighbours.
  Bounds box;
  int columns = 0;
  int rows = 0;
  int border = 0;
  /// Those of the level's that may touch the box.
  std::vector<std::uint32_t> triangles;
};

struct TileData {
  /// Null if there is nothing to walk on, or an error.
  std::unique_ptr<unsigned char, void (*)(void*)> bytes{nullptr, dtFree};
  int size = 0;
  int polygons = 0;
  std::string error;
};

/// The level and the settings must have been checked, as Recast's assertions abort.
TileData build_tile(const Level& level, const MeshSettings& settings, const TileJob& job);

}  // namespace lodbench::navigation
