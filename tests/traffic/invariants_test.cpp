// The queues and lists of every method stay sound, in random cities and with random viewers.
#include <gtest/gtest.h>

#include <ranges>

#include "core/support/huge_pages.hpp"
#include "scenarios/traffic/dispatch/event_dispatcher.hpp"
#include "tests/traffic/twin_runs.hpp"

namespace lodbench::traffic {
namespace {

bool stays_valid(StartMethod start, const traffic::Setup& setup, Dice& dice) {
  const std::unique_ptr<Simulation> simulation = start(setup, 1);
  for (int look = 0; look < 30; ++look) {
    advance(*simulation, 2.0 * look + dice.between(0, 2));
    if (!dynamic_cast<const TrafficSimulation&>(*simulation).validate()) return false;
  }
  return true;
}

TEST(TrafficInvariants, HoldForEveryMethodInAnyCity) {
  for (Seed seed = 0; seed < 30; ++seed) {
    Dice dice(seed);
    traffic::Setup setup = random_setup(dice);
    setup.step_ticks = seed % 8 == 0 ? 1 : 1 + dice.below(100);
    EXPECT_TRUE(stays_valid(start_full, setup, dice)) << seed;
    EXPECT_TRUE(stays_valid(start_proxy, setup, dice)) << seed;
    EXPECT_TRUE(stays_valid(start_sweep, setup, dice)) << seed;
    EXPECT_TRUE(stays_valid(start_paper_proxy, setup, dice)) << seed;
  }
}

TEST(TrafficInvariants, HoldHoweverTheViewersMove) {
  for (Seed seed = 0; seed < 30; ++seed) {
    Dice dice(seed);
    traffic::Setup setup = random_setup(dice);
    setup.viewing = random_viewing(dice, *setup.city);
    EXPECT_TRUE(stays_valid(start_proxy, setup, dice)) << seed;
    EXPECT_TRUE(stays_valid(start_sweep, setup, dice)) << seed;
    EXPECT_TRUE(stays_valid(start_bubble, setup, dice)) << seed;
  }
}

TEST(TrafficInvariants, ALostCarAndAJunctionThatWasNotWokenAreNoticed) {
  const traffic::Setup setup = maze_setup(4, 0.2);
  const City& city = *setup.city;
  // Every place is taken but the last.
  std::vector<Start> starts = scatter_cars(city, static_cast<std::uint32_t>(city.places), 1);
  const std::uint32_t roomy_lane = starts.back().lane;
  starts.pop_back();
  Routes routes(city, 1);
  Journeys journeys(city, starts, routes);
  Lanes lanes(city, starts, journeys, routes);
  Meter meter(city, journeys.size(), 1);
  EventDispatcher dispatcher(city, lanes, meter);
  dispatcher.arrive(0, 1);
  ASSERT_EQ(dispatcher.run_until(10, [](const Move& /*move*/) { return Forecast(); }), 1);
  ASSERT_TRUE(dispatcher.validate());

  const std::uint32_t car = lanes.take_head(city.turns[lanes.wanted_turn(0)].first_lane, 10).car;
  EXPECT_FALSE(lanes.validate());
  lanes.append(roomy_lane, car);
  EXPECT_TRUE(lanes.validate());
  EXPECT_FALSE(dispatcher.validate());
  dispatcher.reconsider(city.lanes[0].to_junction);
  EXPECT_TRUE(dispatcher.validate());
}

TEST(LargeVector, KeepsItsContentAsItGrowsIntoHugePages) {
  LargeVector<std::uint64_t> numbers;
  for (std::uint64_t i = 0; i < 300'000; ++i) numbers.push_back(i);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(numbers.data()) % (std::size_t{2} << 20U), 0);
  EXPECT_TRUE(std::ranges::equal(numbers, std::views::iota(0U, 300'000U)));
}

}  // namespace
}  // namespace lodbench::traffic
