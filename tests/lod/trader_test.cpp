#include "lodbench/trader.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "tests/helpers/allocations.hpp"
#include "tests/helpers/dice.hpp"

namespace lodbench::lod {
namespace {

using testing::ElementsAre;

std::vector<Sighting> seen(std::uint32_t entity, float observability, std::uint32_t viewer = 0) {
  return {{entity, viewer, observability, 1}};
}

TEST(Perception, SomeoneDeadAheadAt8MetresWhoIsThenUnseenHasTheKnownCriticality) {
  const std::map<int, std::array<double, 7>> known{
      {10, {0.141566, 0.0482481, 0.0253324, 1, 0.0353914, 0.0482481, 0.000173028}},
      {50, {0.181938, 0.164067, 0.195681, 1, 0.0454845, 0.164067, 0.00584107}},
      {150, {0.00637521, 0.138429, 0.195681, 0.888076, 0, 0.122936, 0.000172691}}};
  CellGrid grid({}, 1);
  grid.assign(0, grid.layout().under({}, 0));
  Lookout lookout;
  Perception perception;
  for (int step = 1; step <= 150; ++step) {
    perception.update(lookout.look(std::array{Viewer()}, grid, std::array{Float3{step <= 50 ? 8.0F : -8.0F, 0, 0}}),
                      0.1F);
    if (!known.contains(step)) continue;
    const Regard regard = perception.regard(0);
    const Unrealism c = perception.criticality()[0];
    const std::array found{regard.attention, regard.memory,   regard.duration, regard.return_factor,
                           c.state,          c.discontinuity, c.long_term};
    for (std::size_t i = 0; i < found.size(); ++i)
      EXPECT_NEAR(found[i], known.at(step)[i], 2e-5 * known.at(step)[i]) << step << ", " << i;
  }
}

TEST(Perception, ViewersAddUpAndBadSightingsAreIgnored) {
  Perception one;
  Perception two({}, 2);
  one.update(seen(7, 0.5F), 1);
  two.update(std::vector<Sighting>{{7, 0, 0.5F, 1}, {7, 1, 0.5F, 1}, {8, 2, 1, 1}, {9, 0, NAN, 1}, {10, 0, -1, 1}}, 1);
  EXPECT_THAT(two.active(), ElementsAre(7));
  EXPECT_EQ(two.criticality()[0], one.criticality()[0] + one.criticality()[0]);
}

TEST(Perception, MemoryFadesAlikeWhileAnEntityIsRetired) {
  Perception kept({.focus_rate = 2});
  Perception retired({.focus_rate = 2});
  for (int step = 0; step < 600; ++step) {
    if (step == 200) retired.retire(0);
    if (step == 599) retired.admit(0);
    for (Perception* perception : {&kept, &retired}) perception->update(step < 50 ? seen(0, 1) : seen(1, 0.5F), 0.1F);
  }
  EXPECT_THAT(retired.active(), ElementsAre(1, 0));
  EXPECT_NEAR(retired.criticality()[1].discontinuity / kept.criticality()[0].discontinuity, 1, 1e-3);
}

TEST(Lookout, ForesightGoesByApparentHeightAndByWhereTheEntityIs) {
  const ObstacleMap wall(std::vector<Obstacle>{{{{10, -1}, {11, -1}, {11, 1}, {10, 1}}}});
  // In view, behind the wall, 0.1 past the cone's cosine, behind the viewer, and out of range.
  const std::array<Float3, 5> positions{{{8, 0}, {16, 0}, {0.6071F * 20, 0.7946F * 20}, {-2, 0}, {-51, 0}}};
  CellGrid grid({}, 5);
  for (std::uint32_t entity = 0; entity < 5; ++entity) grid.assign(entity, grid.layout().under({}, 0));
  Lookout lookout({.occluders = &wall,
                   .foresight = {.in_view = 2, .hidden = 1, .beside = 0.8F, .behind = 0.1F, .readiness = 0.5F}});
  const std::span<const Sighting> sightings =
      lookout.look(std::array{Viewer()}, grid, positions, std::array<float, 5>{0.5F, 1, 0, 0, 1});
  ASSERT_EQ(sightings.size(), 4);
  Perception perception;
  perception.update(sightings, 0);
  const std::array<Unrealism, 4> known{{{1, 0, 0.5F}, {0.125F, 0.25F, 0.125F}, {0.05F, 0.1F}, {0.05F, 0.1F}}};
  for (std::size_t place = 0; place < known.size(); ++place) {
    EXPECT_NEAR(perception.criticality()[place].state, known[place].state, 1e-4) << place;
    EXPECT_NEAR(perception.criticality()[place].discontinuity, known[place].discontinuity, 1e-4) << place;
    EXPECT_NEAR(perception.criticality()[place].long_term, known[place].long_term, 1e-4) << place;
    EXPECT_FALSE(perception.has_faded(place));
  }
}

TEST(Lookout, AnEntityThatIsHalfHiddenIsForeseenHalfway) {
  const ObstacleMap wall(std::vector<Obstacle>{{{{2, 0}, {3, 0}, {3, 1}, {2, 1}}}});
  CellGrid grid({}, 1);
  grid.assign(0, grid.layout().under({}, 0));
  Lookout lookout({.occluders = &wall, .foresight = {.in_view = 2, .hidden = 1}});
  const std::span<const Sighting> sightings = lookout.look(std::array{Viewer()}, grid, std::array{Float3{4, 0}});
  ASSERT_EQ(sightings.size(), 1);
  EXPECT_FLOAT_EQ(sightings[0].observability, 0.5F);
  EXPECT_FLOAT_EQ(sightings[0].anticipation, 1.5F);
}

TEST(SightLines, AgreeWithASearchOfTheObstacles) {
  Dice dice(1);
  const ObstacleMap map(dice.obstacles(40, 50, 6));
  SightLines lines;
  int hidden = 0;
  for (int round = 0; round < 100; ++round) {
    const Float2 eye = dice.point(50).xy();
    lines.stand_at(map, eye, 30);
    for (int look = 0; look < 100; ++look) {
      const Float2 point = eye + dice.point(21).xy();
      hidden += lines.is_hidden(point) ? 1 : 0;
      ASSERT_EQ(lines.is_hidden(point), map.first_in_the_way(eye, point).has_value());
    }
  }
  EXPECT_GT(hidden, 2000);
}

class TraderTest : public testing::Test {
 protected:
  static constexpr std::array<std::uint32_t, 1> high{0};
  static constexpr std::array<std::uint32_t, 1> low{1};

  Allocation trade(Trader& trader, const std::vector<Sighting>& sightings, std::int64_t budget, float step_s = 0.1F) {
    const Allocation allocation = trader.trade(sightings, step_s, std::array{budget}, *allocator_);
    EXPECT_TRUE(trader.validate());
    return allocation;
  }
  [[nodiscard]] Trader trader_of(std::uint32_t entities, const TraderOptions& options = {}) const {
    Trader trader(menu_, options);
    trader.reserve(entities);
    for (std::uint32_t entity = 0; entity < entities; ++entity) trader.set(entity, low);
    return trader;
  }

 private:
  DetailMenu menu_{{.features = {{{{0, 0, 0}, {10}}, {{1, 1, 1}, {1}}}}}};
  std::unique_ptr<Allocator> allocator_ = make_price_allocator(menu_);
};

TEST_F(TraderTest, DormantEntitiesCountAgainstTheBudgetAndCostNoWork) {
  Trader few = trader_of(100);
  Trader many = trader_of(100'000);
  const Allocation of_few = trade(few, seen(3, 1), 109);
  const Allocation of_many = trade(many, seen(3, 1), 100'009);
  EXPECT_EQ(of_many.evaluations, of_few.evaluations);
  EXPECT_EQ(of_many.usage[0], 100'009);
  EXPECT_THAT(many.changed(), ElementsAre(3));
  EXPECT_EQ(trade(many, seen(3, 1), 100'008).usage[0], 100'000);
  EXPECT_EQ(trade(many, seen(3, 1), 99'999).feasibility, Feasibility::proven_infeasible);
  many.remove(3);
  many.remove(4);
  EXPECT_EQ(trade(many, seen(3, 1), 99'999).usage[0], 99'998);
}

TEST_F(TraderTest, WhatHasFadedIsTakenDownAndRetiredUnlessItIsPinned) {
  Trader trader = trader_of(10);
  trader.set(9, high);
  trader.pin(9);
  trade(trader, seen(3, 1), 1000);
  EXPECT_EQ(trader.level(3, 0), 0);
  for (int step = 0; step < 100; ++step) trade(trader, {}, 1000, 10);
  EXPECT_THAT(trader.perception().active(), ElementsAre(9));
  EXPECT_EQ(trade(trader, {}, 1000).usage[0], 19);
  EXPECT_FALSE(trader.pin(10));
}

TEST_F(TraderTest, ADwellStopsFlicker) {
  const auto changes = [this](float min_dwell_s) {
    Trader trader = trader_of(2, {.perception = {.memorizing_rate = 0}, .min_dwell_s = min_dwell_s});
    std::size_t count = 0;
    for (std::uint32_t step = 0; step < 100; ++step) {
      EXPECT_LE(trade(trader, seen(step % 2, 1), 11).usage[0], 11);
      count += trader.changed().size();
    }
    return count;
  };
  EXPECT_EQ(changes(0), 199);
  EXPECT_LE(changes(1), 20);
}

TEST_F(TraderTest, ASteadyFrameAllocatesNothingAndAnEntityTakesUnder64Bytes) {
  const std::size_t bytes_before = allocated_bytes();
  Trader trader = trader_of(1'000'000);
  EXPECT_LT(allocated_bytes() - bytes_before, 28'000'000);
  const std::vector<Sighting> sightings{{1, 0, 1, 1}, {500'000, 0, 0.5F, 1}};
  for (int step = 0; step < 3; ++step) trade(trader, sightings, 1'000'012);
  const std::size_t before = allocations();
  trade(trader, sightings, 1'000'012);
  EXPECT_EQ(allocations(), before);
}

}  // namespace
}  // namespace lodbench::lod
