#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include "tests/helpers/dice.hpp"
#include "tests/navmesh/meshes.hpp"

namespace lodbench::navigation {
namespace {

/// -1 if there is no open way.
float way_m(const NavMesh& mesh, Float3 from, Float3 to, const DoorStates& doors = DoorStates()) {
  Path path;
  const PathStatus status = PathFinder(mesh).find(mesh.nearest(from).value(), mesh.nearest(to).value(), path, doors);
  return status == PathStatus::found ? path.length_m() : -1;
}

/// As an engine would have it: three squares of 4 m in a row along x, whose flags are 1, 2 and 1.
std::unique_ptr<dtNavMesh> engine_mesh() {
  constexpr std::uint16_t wall = 0xffff;
  const std::array<std::uint16_t, 24> corners{0, 0, 0, 0, 0, 4, 4, 0, 0, 4, 0, 4, 8, 0, 0, 8, 0, 4, 12, 0, 0, 12, 0, 4};
  const std::array<std::uint16_t, 24> squares{0, 1,    3, 2,    wall, wall, 1, wall, 2, 3,    5,    4,
                                              0, wall, 2, wall, 4,    5,    7, 6,    1, wall, wall, wall};
  const std::array<std::uint16_t, 3> flags{1, 2, 1};
  const std::array<std::uint8_t, 3> areas{};
  dtNavMeshCreateParams params{.verts = corners.data(),
                               .vertCount = 8,
                               .polys = squares.data(),
                               .polyFlags = flags.data(),
                               .polyAreas = areas.data(),
                               .polyCount = 3,
                               .nvp = 4,
                               .bmax = {12, 1, 4},
                               .walkableHeight = 1.8F,
                               .walkableRadius = 0.3F,
                               .cs = 1,
                               .ch = 1,
                               .buildBvTree = true};
  unsigned char* bytes = nullptr;
  int size = 0;
  auto mesh = std::make_unique<dtNavMesh>();
  EXPECT_TRUE(dtCreateNavMeshData(&params, &bytes, &size) &&
              dtStatusSucceed(mesh->init(bytes, size, DT_TILE_FREE_DATA)));
  return mesh;
}

TEST(NavMeshes, APointFindsItsOwnFloorAndTheWayUpIsByTheRamp) {
  const NavMesh mesh = mesh_of(yard_under_a_deck());
  EXPECT_NEAR(mesh.nearest({20, 10, 0}).value().point.z, 0, 0.21);
  EXPECT_NEAR(mesh.nearest({20, 10, 4}).value().point.z, 4, 0.21);
  EXPECT_NEAR(mesh.nearest({20, -3, 2}).value().point.z, 2, 0.4);
  EXPECT_FALSE(mesh.nearest({20, 10, 2}));
  EXPECT_FALSE(mesh.nearest({20, 23, 0}));
  EXPECT_FALSE(mesh.nearest({NAN, 10, 0}));
  EXPECT_FALSE(mesh.is_straight_walk(*mesh.nearest({20, 10, 0}), *mesh.nearest({21, 10, 4})));
  EXPECT_NEAR(way_m(mesh, {20, 10, 0}, {20, 10, 4}), 55, 4);
}

TEST(NavMeshes, TheNearestPlaceIsFoundFromAnyDistance) {
  const NavMesh mesh = mesh_of(two_islands());
  EXPECT_NEAR(mesh.nearest({5000, 5, 0}, INFINITY, INFINITY).value().point.x, 24.2, 0.3);
  EXPECT_FALSE(mesh.nearest({5000, 5, 0}, 4000, INFINITY));
}

TEST(NavMeshes, StepsAreClimbedUpToTheirLimit) {
  Level level;
  add_floor(level, {0, 0, 0}, {10, 10, 0});
  add_box(level, {10, 0, 0}, {20, 10, 0.6F});
  EXPECT_NEAR(way_m(mesh_of(level), {5, 5, 0}, {15, 5, 0.6F}), 10, 0.01);
  EXPECT_EQ(way_m(mesh_of(level, {.max_climb_m = 0.3F}), {5, 5, 0}, {15, 5, 0.6F}), -1);
}

TEST(NavMeshes, AWayCrossesTheSeamsOfALargeLevelInAStraightLine) {
  Level level;
  add_floor(level, {0, 0, 0}, {700, 12, 0});
  const NavMesh mesh = mesh_of(level);
  ASSERT_GT(mesh.detour().getMaxTiles(), 3);
  EXPECT_NEAR(way_m(mesh, {2, 3, 0}, {698, 9, 0}), 696.03, 0.1);
}

TEST(NavMeshes, PathsStayOnTheMeshAndAreAsLongBothWays) {
  const NavMesh mesh = mesh_of(microbench::rooms(3, 2.5F));
  PathFinder finder(mesh);
  Dice dice(2);
  const auto place = [&] {
    return mesh.spread_over(dice.below(mesh.polygons().size()), {dice.between(0, 1), dice.between(0, 1)});
  };
  Path path;
  Path back;
  for (int i = 0; i < 300; ++i) {
    const std::array ends{place(), place()};
    ASSERT_EQ(finder.find(ends[0], ends[1], path), PathStatus::found);
    ASSERT_EQ(finder.find(ends[1], ends[0], back), PathStatus::found);
    EXPECT_NEAR(path.length_m(), back.length_m(), 0.005 * path.length_m());
    EXPECT_EQ(path.corners.size() == 2, mesh.is_straight_walk(ends[0], ends[1]));
    Place walker = ends[0];
    for (const Leg& leg : path.legs) {
      walker = mesh.slide(walker, leg.end.xy());
      ASSERT_LT(length((walker.point - leg.end).xy()), 0.01);
    }
  }
}

TEST(NavMeshes, AClosedDoorSendsThePathRoundAndTwoBarIt) {
  const NavMesh mesh = ring_of_rooms();
  const Place start = mesh.nearest({7.5F, 7.5F, 0}).value();
  const Place goal = mesh.nearest({22.5F, 7.5F, 0}).value();
  DoorStates doors(mesh.door_count());
  EXPECT_NEAR(way_m(mesh, start.point, goal.point, doors), 15, 0.01);
  doors.set_open(0, false);
  EXPECT_NEAR(way_m(mesh, start.point, goal.point, doors), 34.5, 1.5);
  EXPECT_LT(mesh.slide(start, {16, 7.5F}, doors).point.x, 14.7);
  doors.set_open(1, false);
  Path path;
  EXPECT_EQ(PathFinder(mesh).find(start, goal, path, doors), PathStatus::behind_closed_door);
  EXPECT_NEAR(path.length_m(), 15, 0.01);
  EXPECT_FALSE(doors.set_open(2, false));
}

TEST(NavMeshes, WhatWouldAbortRecastIsRefusedInWords) {
  const auto error_of = [](const Level& level, const MeshSettings& settings = {}) {
    return NavMesh::build(level, settings).error;
  };
  const auto triangle = [](float size, float height = 0) {
    return Level{{{0, 0, 0}, {size, 0, 0}, {0, size, height}}, {{0, 1, 2}}};
  };
  EXPECT_THAT(error_of({}), HasSubstr("no triangles"));
  EXPECT_THAT(error_of({{{0, 0, 0}}, {{0, 0, 1}}}), HasSubstr("triangle 0 names vertex 1"));
  EXPECT_THAT(error_of(triangle(NAN)), HasSubstr("vertex 1 is not finite"));
  EXPECT_THAT(error_of(triangle(9000)), HasSubstr("too large for cells of 0.3 m; check that it is in metres"));
  EXPECT_THAT(error_of(triangle(20, 5000)), HasSubstr("5000 m high"));
  for (const Level& level : {triangle(0), triangle(1), triangle(20, 60)})
    EXPECT_THAT(error_of(level), HasSubstr("no floor that an agent can stand on"));
  EXPECT_THAT(error_of(triangle(20), {.cell_size_m = 0}), HasSubstr("the cells' size is 0"));
  EXPECT_THAT(error_of(triangle(20), {.agent_height_m = NAN}), HasSubstr("the agent's height is nan"));
  EXPECT_THAT(error_of(triangle(20), {.doors = {{{5, 5, 0}, {5, 5, 2}}}}), HasSubstr("door 0 has both ends at one"));
  EXPECT_THAT(error_of(triangle(20), {.doors = {{{5, 5, 9}, {7, 5, 9}}}}), HasSubstr("door 0 is not on the mesh"));
}

TEST(NavMeshes, AnEnginesMeshIsCopiedWithItsFilterAndItsDoors) {
  std::unique_ptr<dtNavMesh> own = engine_mesh();
  const dtPolyRef middle = own->getPolyRefBase(std::as_const(*own).getTile(0)) | 1U;
  const NavMesh whole = NavMesh::from_detour(*own).mesh.value();
  const NavMesh cut = NavMesh::from_detour(*own, {.exclude_flags = 2}).mesh.value();
  const NavMesh with_door = NavMesh::from_detour(*own, {.exclude_flags = 2, .doors = {{middle}}}).mesh.value();
  EXPECT_THAT(NavMesh::from_detour(*own, {.include_flags = 4}).error, HasSubstr("no polygon whose flags"));
  EXPECT_THAT(NavMesh::from_detour(*own, {.doors = {{middle + 2}}}).error, HasSubstr("door 0 names"));
  EXPECT_THAT(NavMesh::from_detour(dtNavMesh()).error, HasSubstr("not been initialised"));
  EXPECT_TRUE(whole.validate() && cut.validate() && with_door.validate());
  // A corner that has been dragged across its polygon.
  std::as_const(*own).getTile(0)->verts[0] += 30;
  EXPECT_FALSE(NavMesh::from_detour(*own).mesh.value().validate());
  own.reset();

  const Float3 start = from_y_up({1, 0, 2});
  const Float3 goal = from_y_up({11, 0, 2});
  EXPECT_EQ(whole.agent_radius_m(), 0.3F);
  EXPECT_EQ(way_m(whole, start, goal), 10);
  EXPECT_EQ(way_m(cut, start, goal), -1);
  DoorStates doors(1);
  EXPECT_EQ(way_m(with_door, start, goal, doors), 10);
  doors.set_open(0, false);
  EXPECT_EQ(way_m(with_door, start, goal, doors), -1);
}

}  // namespace
}  // namespace lodbench::navigation
