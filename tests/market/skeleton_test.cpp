#include "scenarios/market/skeleton.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace lodbench::market {
namespace {

TEST(Skeleton, EachLevelHasHalfTheWorkAndIsStiffer) {
  const Skeleton skeleton(64, 800);
  EXPECT_EQ(skeleton.stiffness(Bones::all), 0);
  for (const Bones level : {Bones::half, Bones::quarter, Bones::eighth}) {
    const auto above = static_cast<Bones>(index(level) - 1);
    EXPECT_EQ(2 * skeleton.bones_at(level), skeleton.bones_at(above));
    EXPECT_EQ(2 * skeleton.vertices_at(level), skeleton.vertices_at(above));
    EXPECT_GT(skeleton.stiffness(level), skeleton.stiffness(above));
  }
}

TEST(Skeleton, APoseTurnsTheBonesRigidlyMovesTheMeshAndLoops) {
  const Skeleton skeleton(64, 100);
  Skeleton::Posed posed;
  const float first_top_m = skeleton.pose(Bones::all, 0, posed);
  EXPECT_NEAR(skeleton.pose(Bones::all, 0.99999F, posed), first_top_m, 1e-3);
  EXPECT_GT(std::abs(skeleton.pose(Bones::all, 0.4F, posed) - first_top_m), 1e-2);
  for (const Skeleton::Transform& bone : posed.bones) {
    const auto axis = [&bone](std::size_t k) { return lod::Float3{bone[k][0], bone[k][1], bone[k][2]}; };
    EXPECT_NEAR(length(axis(0)), 1, 1e-5);
    EXPECT_NEAR(length(cross(axis(0), axis(1)) - axis(2)), 0, 1e-5);
  }
}

}  // namespace
}  // namespace lodbench::market
