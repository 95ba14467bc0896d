// The ways that the proxy looks up on a level, against those that are searched for.
#include "scenarios/crowd/proxy/signposts.hpp"

#include <gtest/gtest.h>

#include "core/support/random.hpp"
#include "lodbench/paths.hpp"
#include "runners/microbench/navigation/levels.hpp"

namespace lodbench::crowd {
namespace {

navigation::Place drawn_place(const navigation::NavMesh& mesh, std::uint32_t number) {
  const auto share = [number](std::uint32_t part) {
    return static_cast<float>(to_unit_interval(random_bits(1, number, part, 0)));
  };
  const auto polygons = static_cast<std::uint32_t>(mesh.polygons().size());
  // Every other place is on its polygon's rim.
  return mesh.spread_over(pick_below(static_cast<std::uint32_t>(random_bits(1, number, 0, 0)), polygons),
                          {share(1), number % 4 < 2 ? share(2) : 1});
}

TEST(Signposts, TheirWaysStayOnTheFloorAndAreAsShortAsASearchFinds) {
  for (const navigation::Level& level : {microbench::rooms(4, 3), microbench::storeys(), microbench::town(3)}) {
    const navigation::MeshResult made = navigation::NavMesh::build(level);
    const navigation::NavMesh& mesh = made.mesh.value();
    const Signposts signposts(mesh, one_by_one);
    navigation::PathFinder finder(mesh);
    navigation::Path path;
    Signposts::Scratch scratch;
    Way way;
    for (std::uint32_t pair = 0; pair < 300; ++pair) {
      const navigation::Place start = drawn_place(mesh, 2 * pair);
      const navigation::Place goal = drawn_place(mesh, 2 * pair + 1);
      const bool has_way = finder.find(start, goal, path) == navigation::PathStatus::found;
      ASSERT_EQ(signposts.find_way(start, goal, scratch, way), has_way) << pair;
      if (!has_way) continue;
      EXPECT_EQ(way.points.front(), start.point);
      EXPECT_EQ(way.points.back(), goal.point);
      float length_m = 0;
      for (std::size_t i = 1; i < way.points.size(); ++i) {
        length_m += length((way.points[i] - way.points[i - 1]).xy());
        for (const float share : {0.2F, 0.5F, 0.8F})
          ASSERT_TRUE(mesh.nearest(way.points[i - 1] + share * (way.points[i] - way.points[i - 1]), 0.05F, 0.9F))
              << pair;
      }
      EXPECT_LE(length_m, path.length_m() + 0.05F) << pair;
      EXPECT_GE(length_m, 0.97F * path.length_m()) << pair;
    }
  }
}

}  // namespace
}  // namespace lodbench::crowd
