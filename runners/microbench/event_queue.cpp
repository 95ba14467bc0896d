// The calendar queue beside a binary heap, each holding a fixed number of events that reschedule themselves.
#include "core/support/event_queue.hpp"

#include <benchmark/benchmark.h>

#include <queue>

#include "core/support/random.hpp"

namespace lodbench {
namespace {

constexpr Tick ticks_per_iteration = 1000;

Tick next_due(std::uint32_t entity, Tick now) {
  return now + 250 + pick_below(static_cast<std::uint32_t>(random_bits(1, entity, 0, now)), 1000);
}

void calendar_queue(benchmark::State& state) {
  const auto entities = static_cast<std::uint32_t>(state.range(0));
  EventQueue queue(entities);
  for (std::uint32_t entity = 0; entity < entities; ++entity) queue.schedule(entity, next_due(entity, 0));
  std::int64_t events = 0;
  while (state.KeepRunning()) {
    queue.run_until(queue.now() + ticks_per_iteration, [&](std::uint32_t entity) {
      queue.schedule(entity, next_due(entity, queue.now()));
      ++events;
    });
  }
  state.SetItemsProcessed(events);
}

void binary_heap(benchmark::State& state) {
  using Event = std::pair<Tick, std::uint32_t>;
  std::priority_queue<Event, std::vector<Event>, std::greater<>> queue;
  for (std::uint32_t entity = 0; entity < state.range(0); ++entity) queue.emplace(next_due(entity, 0), entity);
  std::int64_t events = 0;
  for (Tick last = ticks_per_iteration; state.KeepRunning(); last += ticks_per_iteration) {
    for (; queue.top().first <= last; ++events) {
      const auto [now, entity] = queue.top();
      queue.pop();
      queue.emplace(next_due(entity, now), entity);
    }
  }
  state.SetItemsProcessed(events);
}

BENCHMARK(calendar_queue)->Arg(64)->Arg(2'000)->Arg(150'000);
BENCHMARK(binary_heap)->Arg(64)->Arg(2'000)->Arg(150'000);

}  // namespace
}  // namespace lodbench
