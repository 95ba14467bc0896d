#include "core/support/event_queue.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <set>

#include "core/support/portable_math.hpp"
#include "core/support/random.hpp"

namespace lodbench {
namespace {

void compare_with_a_sorted_set(std::uint32_t entities, Tick reach) {
  std::mt19937 chance(entities + reach);
  EventQueue queue(entities);
  std::set<std::pair<Tick, std::uint32_t>> expected;
  const auto change = [&](std::uint32_t entity, bool only_hasten) {
    const Tick tick = chance() % 20 == 0 ? never : queue.now() + 1 + static_cast<Tick>(chance() % reach);
    const Tick due = only_hasten ? std::min(tick, queue.due(entity)) : tick;
    expected.erase({queue.due(entity), entity});
    expected.insert({due, entity});
    only_hasten ? queue.hasten(entity, tick) : queue.schedule(entity, tick);
  };

  std::size_t events = 0;
  while (events < 20'000) {
    for (int i = 0; i < 50; ++i) change(static_cast<std::uint32_t>(chance() % entities), false);
    const Tick last = queue.now() + static_cast<Tick>(chance() % reach);
    queue.run_until(last, [&](std::uint32_t entity) {
      ++events;
      ASSERT_EQ(*expected.begin(), std::pair(queue.now(), entity));
      expected.erase(expected.begin());
      change(entity, false);
      if (chance() % 8 == 0) change(static_cast<std::uint32_t>(chance() % entities), true);
    });
    ASSERT_EQ(queue.now(), last);
    ASSERT_TRUE(events % 16 != 0 || queue.validate());
    ASSERT_TRUE(expected.empty() || expected.begin()->first > last);
  }
}

TEST(EventQueue, GivesEventsInOrderOfTickAndEntityUnderRandomEdits) {
  for (const std::uint32_t entities : {1U, 70U, 9000U}) {
    for (const Tick reach : {3U, 500U, 20'000U}) compare_with_a_sorted_set(entities, reach);
  }
}

TEST(PortableMath, AgreesWithTheLibrary) {
  for (int i = 1; i < 2000; ++i) {
    const double x = i * 0.00731;
    EXPECT_NEAR(portable::log(x * x * x), std::log(x * x * x), 1e-14);
    EXPECT_NEAR(portable::sin(x - 7), std::sin(x - 7), 1e-14);
    EXPECT_NEAR(portable::cos(x - 7), std::cos(x - 7), 1e-14);
  }
}

TEST(Random, EachPartOfTheKeyMatters) {
  const std::set draws{random_bits(1, 1, 1, 1), random_bits(2, 1, 1, 1), random_bits(1, 2, 1, 1),
                       random_bits(1, 1, 2, 1), random_bits(1, 1, 1, 2)};
  EXPECT_EQ(draws.size(), 5);
}

}  // namespace
}  // namespace lodbench
