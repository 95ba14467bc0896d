#include "scenarios/crowd/measure/overlaps.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/helpers/dice.hpp"

namespace lodbench::crowd {
namespace {

using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

Pairs by_brute_force(const Layout& layout, std::span<const Body> bodies) {
  Pairs pairs;
  for (std::uint32_t first = 0; first < bodies.size(); ++first) {
    for (std::uint32_t second = first + 1; second < bodies.size(); ++second) {
      const float own = layout.kind_of(first).settings.radius;
      const float theirs = layout.kind_of(second).settings.radius;
      if (own + theirs - length(bodies[first].position - bodies[second].position) > 0.01F * std::min(own, theirs))
        pairs.emplace_back(first, second);
    }
  }
  return pairs;
}

TEST(Overlaps, EachPairIsFoundOnceWhateverTheSizesAndDistances) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Dice dice(seed);
    Layout layout{.has_height = seed % 2 == 0,
                  .kinds = {{.settings = {.radius = 0.3F}},
                            {.settings = {.radius = 1}},
                            {.settings = {.radius = 9}},
                            {.settings = {.radius = 0.05F}}}};
    std::vector<Body> bodies;
    lod::Float3 clump;
    for (std::uint32_t member = 0; member < 20 + 30 * seed; ++member) {
      if (dice.one_in(30)) clump = dice.point(seed % 4 < 2 ? 20 : 5000, layout.has_height);
      layout.members.push_back({.kind = dice.one_in(40) ? 2 + dice.below(2) : dice.below(2)});
      bodies.push_back({clump + dice.point(3, layout.has_height), member});
    }
    Pairs found;
    OverlapFinder(layout).find(
        bodies, [&found](const Overlap& overlap) { found.emplace_back(std::minmax(overlap.first, overlap.second)); });
    std::ranges::sort(found);
    EXPECT_FALSE(found.empty());
    EXPECT_EQ(found, by_brute_force(layout, bodies)) << seed;
  }
}

}  // namespace
}  // namespace lodbench::crowd
