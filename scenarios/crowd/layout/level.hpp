// A level as the scenario holds it. Configs and frames give its points with y up, and everything between has z up.
#pragma once

#include <cassert>

#include "lodbench/navmesh.hpp"

namespace lodbench::crowd {

struct LevelMap {
  navigation::MeshSettings settings;
  navigation::NavMesh mesh;
  navigation::LevelSight sight;

  /// For a point that was on the mesh, or on a straight line between two such points over a hill or a hollow.
  [[nodiscard]] navigation::Place place_of(lod::Float3 point) const {
    assert(is_finite(point) && !mesh.polygons().empty());
    for (float widening = 1;; widening *= 2) {
      if (const auto place = mesh.nearest(point, 0.02F * widening * widening, widening * mesh.agent_height_m() / 2))
        return *place;
    }
  }
  /// Floors are an agent's height apart, less the error of the mesh's heights.
  [[nodiscard]] float floor_gap_m() const { return 0.8F * mesh.agent_height_m(); }
  [[nodiscard]] std::uint32_t island_of(const navigation::Place& place) const {
    return mesh.polygons()[place.polygon].island;
  }
};

struct DoorMove {
  double time_s;
  std::uint32_t door;
  bool opens;
};

}  // namespace lodbench::crowd
