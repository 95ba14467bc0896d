// Obstacles and meshes. Threads and other objects share them, so only their searches take turns.
#pragma once

#include <mutex>

#include "bindings/c/src/arguments.hpp"
#include "lodbench/paths.hpp"
#include "lodbench/waypoints.hpp"

namespace lodbench::c_api {

struct Obstacles final : Object {
  static constexpr const char* name = "obstacles";

  explicit Obstacles(std::span<const lod::Obstacle> obstacles) : map(obstacles) {}

  const lod::ObstacleMap map;
  /// Guards the rest.
  std::mutex mutex;
  std::optional<lod::WaypointGraph> graph;
  lod::Route route;
};

/// Null for the handle 0. The result keeps the obstacles alive.
std::shared_ptr<const lod::ObstacleMap> obstacles_or_none(lod_handle handle);

struct Mesh final : Object {
  static constexpr const char* name = "a mesh";

  explicit Mesh(navigation::NavMesh made) : mesh(std::move(made)) {}

  /// Refuses a point that is not on a floor.
  [[nodiscard]] navigation::Place place_of(const Name& argument, lod_vec3 point) const;

  const navigation::NavMesh mesh;
  /// Guards the rest.
  std::mutex mutex;
  navigation::PathFinder finder{mesh};
  navigation::Path path;
};

}  // namespace lodbench::c_api
