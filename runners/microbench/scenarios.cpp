// The kernels that belong to a scenario, each within a second of the method that uses it.
#include <benchmark/benchmark.h>

#include "runners/config/conform.hpp"
#include "runners/config/declarations.hpp"
#include "scenarios/built_in.hpp"

namespace lodbench::runner {
namespace {

std::unique_ptr<World> world_of(std::string_view name, const Record& params, SharedInputs& shared) {
  for (const auto& scenario : built_in_scenarios()) {
    const ScenarioInfo info = scenario->info();
    Problems problems;
    if (info.name == name)
      return scenario->prepare(with_defaults(params_declaration(info), params).record(), shared, problems);
  }
  return nullptr;
}

void second_of(benchmark::State& state, const char* scenario, const char* method, const Record& params = {}) {
  SharedInputs shared;
  const std::unique_ptr<World> world = world_of(scenario, params, shared);
  if (world == nullptr) return state.SkipWithError("the scenario refused its parameters");
  world->get_ready(method, one_by_one);
  const Timeline timeline = world->timeline();
  std::unique_ptr<Simulation> simulation;
  double time_s = timeline.end_s();
  while (state.KeepRunning()) {
    if (time_s + 1 > timeline.end_s()) {
      state.PauseTiming();
      simulation = world->start(method, 1);
      simulation->skip_metrics();
      simulation->advance_to(time_s = timeline.warmup_s, one_by_one);
      state.ResumeTiming();
    }
    simulation->advance_to(time_s += 1, one_by_one);
  }
}

Record four_budgets() {
  return {{"budgets", Record{{"memory", 1500}, {"network", 2000}, {"paths", 800}}}};
}

BENCHMARK_CAPTURE(second_of, visibility_per_object, "visibility", "per_object");
BENCHMARK_CAPTURE(second_of, visibility_per_cell, "visibility", "per_cell");
BENCHMARK_CAPTURE(second_of, visibility_events, "visibility", "events");
BENCHMARK_CAPTURE(second_of, bots_full, "bots", "full");
BENCHMARK_CAPTURE(second_of, bots_proxy, "bots", "proxy");
BENCHMARK_CAPTURE(second_of, traffic_in_view, "traffic", "proxy", {{"cars", 1600}, {"viewers", 1}});
BENCHMARK_CAPTURE(second_of, crowd_update_rate, "crowd", "update_rate");
BENCHMARK_CAPTURE(second_of, interest_distributed, "interest", "distributed");
BENCHMARK_CAPTURE(second_of, market_improved_with_four_budgets, "market", "improved", four_budgets());
BENCHMARK_CAPTURE(second_of, market_prices_with_four_budgets, "market", "prices", four_budgets());

}  // namespace
}  // namespace lodbench::runner
