// Runs the algorithms of lodbench::lod on fixed inputs, and prints a hash of every bit that each computes.
#include <array>
#include <cinttypes>
#include <cstdio>
#include <random>
#include <vector>

#include "core/support/hash.hpp"
#include "lodbench/crowd.hpp"
#include "lodbench/standing_interest.hpp"
#include "lodbench/trader.hpp"

namespace {

namespace lod = lodbench::lod;
using lodbench::Hash;

constexpr std::uint32_t people = 300;

/// The standard fixes the generator's numbers, and not those of its distributions.
lod::Float3 place_within(float reach, std::mt19937& random) {
  const auto draw = [&] { return reach * (static_cast<float>(random() % 20001) / 10000 - 1); };
  return {draw(), draw(), 0};
}

std::uint64_t crowd_hash(lod::Avoidance avoidance) {
  std::mt19937 random(1);
  lod::Crowd crowd({.avoidance = avoidance});
  std::vector<lod::AgentId> agents;
  while (agents.size() < people) {
    const lod::Float3 start = place_within(15, random);
    agents.push_back(
        crowd.add({start}, {.radius = 0.3F, .horizon_s = 2, .neighbor_distance = 4}).value_or(lod::AgentId()));
    crowd.set_goal(agents.back(), -1 * start, 0.5F);
  }
  for (int step = 0; step < 100; ++step) crowd.step(0.1F);
  Hash hash;
  for (const lod::AgentId agent : agents) hash.add(crowd.state(agent).position.x, crowd.state(agent).position.y);
  return hash.value();
}

std::uint64_t interest_hash() {
  std::mt19937 random(2);
  lod::StandingInterest interest;
  Hash hash;
  for (int update = 0; update < 20; ++update) {
    for (std::uint32_t object = 0; object < 2000; object += update == 0 ? 1 : 7)
      interest.set(object, {place_within(500, random), 1 + static_cast<float>(object % 9)});
    interest.set_query(0, lod::InterestQuery::at(place_within(100, random), 0.002));
    hash.add(interest.update());
    for (const std::uint32_t object : interest.changes(0).additions) hash.add(object);
  }
  return hash.value();
}

std::uint64_t trader_hash() {
  std::mt19937 random(3);
  const lod::DetailMenu menu({.features = {{{{0, 0, 0}, {4}}, {{1, 0, 0.5F}, {1}}}}});
  const auto allocator = lod::make_price_allocator(menu);
  lod::Trader trader(menu, {.min_dwell_s = 0.5F});
  lod::CellGrid grid({.origin = {-40, -40}, .cell_size = 10, .columns = 8, .rows = 8}, people);
  lod::Lookout lookout;
  std::vector<lod::Float3> positions(people);
  for (std::uint32_t i = 0; i < people; ++i) {
    positions[i] = place_within(39, random);
    grid.assign(i, grid.layout().under(positions[i].xy(), 0));
    trader.set(i, std::array{1U});
  }
  Hash hash;
  for (int frame = 0; frame < 100; ++frame) {
    const std::array viewers{lod::Viewer{.position = {0.5F * static_cast<float>(frame) - 35, 0}}};
    const std::array<std::int64_t, 1> budgets{people * 13 / 10};
    hash.add(trader.trade(lookout.look(viewers, grid, positions), 0.1F, budgets, *allocator).usage[0]);
    for (std::uint32_t i = 0; i < people; ++i) hash.add(static_cast<std::uint32_t>(trader.level(i, 0)));
  }
  return hash.value();
}

}  // namespace

int main() {
  using enum lod::Avoidance;
  for (const lod::Avoidance avoidance : {orca, orca_3d, hrvo, rvo, vo})
    std::printf("avoidance %d: %016" PRIx64 "\n", static_cast<int>(avoidance), crowd_hash(avoidance));
  std::printf("interest: %016" PRIx64 "\ntrader: %016" PRIx64 "\n", interest_hash(), trader_hash());
}
