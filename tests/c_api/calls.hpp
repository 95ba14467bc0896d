// What the tests of the C API share.
#pragma once

#include <gmock/gmock.h>

#include <array>
#include <string>
#include <vector>

#include "lodbench/lod.h"

#define ASSERT_OK(call) ASSERT_EQ(call, LOD_OK) << lod_last_error()
#define EXPECT_REFUSED(call, status, message) \
  EXPECT_EQ(call, status);                    \
  EXPECT_THAT(lod_last_error(), testing::HasSubstr(message))

namespace lodbench::c_api {

/// Two floors of 10 by 10 m, from x = 0 and from x = 12, a bridge between them, and an island from x = 30.
inline constexpr std::string_view bridge_obj =
    "v 0 0 0\nv 10 0 0\nv 10 0 -10\nv 0 0 -10\nf -4 -3 -2 -1\nv 12 0 0\nv 22 0 0\nv 22 0 -10\nv 12 0 -10\nf -4 -3 -2 "
    "-1\n"
    "v 10 0 -6\nv 12 0 -6\nv 12 0 -10\nv 10 0 -10\nf -4 -3 -2 -1\nv 30 0 0\nv 40 0 0\nv 40 0 -10\nv 30 0 -10\nf -4 -3 "
    "-2 -1\n";

/// Destroys what it has made.
class CApi : public testing::Test {
 protected:
  void TearDown() override {
    for (const lod_handle handle : made_) lod_destroy(handle);
  }

  /// Calls `create(arguments..., &created)`.
  template <typename Create, typename... Arguments>
  lod_handle make(Create create, Arguments... arguments) {
    lod_handle created = 0;
    EXPECT_EQ(create(arguments..., &created), LOD_OK) << lod_last_error();
    return made_.emplace_back(created);
  }

  /// Asks for the length first, as a caller without a buffer would.
  template <typename Item, typename List, typename... Arguments>
  static std::vector<Item> list_of(List list, Arguments... arguments) {
    std::uint32_t count = 0;
    const lod_status status = list(arguments..., nullptr, 0, &count);
    EXPECT_EQ(status, count == 0 ? LOD_OK : LOD_TOO_SMALL) << lod_last_error();
    std::vector<Item> items(count);
    EXPECT_EQ(list(arguments..., items.data(), count, &count), LOD_OK);
    return items;
  }

  /// Its door closes the bridge.
  lod_handle bridge() {
    const lod_doorway door{{11, 6, 0}, {11, 10, 0}};
    return make(lod_mesh_create_from_obj, bridge_obj.data(), bridge_obj.size(), nullptr, &door, 1);
  }

  /// From (5, -5) to (5, 5).
  lod_handle wall() {
    const lod_obstacle one{.point_count = 2};
    const std::array<lod_vec2, 2> points{{{5, -5}, {5, 5}}};
    return make(lod_obstacles_create, &one, 1, points.data(), 2);
  }

  /// One feature: level 0 costs 4 and is true, and level 1 costs 1 and cheats.
  lod_handle two_levels() {
    const lod_handle plan = make(lod_plan_create, 1);
    const std::array<std::int64_t, 2> costs{4, 1};
    const lod_audacity cheat{1, 0, 0.5F};
    EXPECT_EQ(lod_plan_add_level(plan, 0, nullptr, costs.data(), 1), LOD_OK);
    EXPECT_EQ(lod_plan_add_level(plan, 0, &cheat, &costs[1], 1), LOD_OK);
    return plan;
  }

  std::vector<lod_handle> made_;
};

}  // namespace lodbench::c_api
