// Small levels for the tests of navigation meshes.
#pragma once

#include <gmock/gmock.h>

#include "lodbench/nav_crowd.hpp"
#include "runners/microbench/navigation/levels.hpp"

namespace lodbench::navigation {

using microbench::add_box;
using microbench::add_floor;
using testing::HasSubstr;

/// Throws if the level is refused.
inline NavMesh mesh_of(const Level& level, const MeshSettings& settings = {}) {
  MeshResult made = NavMesh::build(level, settings);
  if (!made.mesh) throw std::runtime_error(made.error);
  EXPECT_TRUE(made.mesh->validate());
  return std::move(*made.mesh);
}

/// Four rooms of 15 m in a ring. Door 0 joins the two at low y, and door 1 the two at low x.
inline NavMesh ring_of_rooms() {
  return mesh_of(microbench::rooms(2, 3), {.doors = {{{15, 6, 0}, {15, 9, 0}}, {{6, 15, 0}, {9, 15, 0}}}});
}

/// A yard of 40 by 20 m, and a deck 4 m over all of it. A ramp along the side at low y joins them.
inline Level yard_under_a_deck() {
  Level level;
  add_floor(level, {0, 0, 0}, {40, 20, 0});
  add_floor(level, {0, 0, 4}, {40, 20, 4});
  add_floor(level, {0, -6, 0}, {10, 0, 0});
  add_floor(level, {10, -6, 0}, {30, -1, 4});
  add_floor(level, {30, -6, 4}, {40, 0, 4});
  return level;
}

/// Two floors of 10 by 10 m, with a gap from x = 10 to 15.
inline Level two_islands() {
  Level level;
  add_floor(level, {0, 0, 0}, {10, 10, 0});
  add_floor(level, {15, 0, 0}, {25, 10, 0});
  return level;
}

}  // namespace lodbench::navigation
