// The traffic methods in a warmed-up maze, and the full model's step beside its scalar twin.
#include <benchmark/benchmark.h>

#include "scenarios/traffic/driving/car_block.hpp"
#include "scenarios/traffic/methods/traffic_simulation.hpp"
#include "scenarios/traffic/network/maze.hpp"

namespace lodbench::traffic {
namespace {

using StartMethod = std::unique_ptr<Simulation> (*)(const Setup&, Seed);

constexpr double warmup_s = 200;

struct WarmCity {
  WarmCity(StartMethod start, std::int64_t size) {
    const auto city =
        std::make_shared<const City>(generate_maze({.size = static_cast<std::uint32_t>(size)}), Vehicle(), 0.7);
    cars = static_cast<std::uint32_t>(0.16 * static_cast<double>(city->jam_capacity));
    simulation = start({city, cars, ticks_nearest(warmup_s), 10}, 1);
    simulation->advance_to(time_s, one_by_one);
  }

  void advance(double slice_s) { simulation->advance_to(time_s += slice_s, one_by_one); }

  std::uint32_t cars;
  std::unique_ptr<Simulation> simulation;
  double time_s = warmup_s;
};

/// Items are car-steps for the full model, and events for the others.
void traffic(benchmark::State& state, StartMethod start, const char* counter, double slice_s) {
  WarmCity city(start, state.range(0));
  while (state.KeepRunning()) city.advance(slice_s);
  state.SetItemsProcessed(city.simulation->metrics()[counter].integer());
  state.counters["cars"] = city.cars;
}

void car_step(benchmark::State& state, StepCars step) {
  const auto cars = static_cast<std::uint32_t>(state.range(0));
  std::vector<CarBlock> blocks(cars / block_cars);
  std::uint32_t leader = 0;
  for (CarBlock& block : blocks) {
    block.remaining_m.fill(1e7F);
    block.speed_limit.fill(13.9F);
    block.gap_m.fill(no_gap_m);
    block.steering_cosine.fill(1);
    for (std::int32_t& index : block.leader) index = static_cast<std::int32_t>(leader = (leader * 21 + 1) % cars);
  }
  std::vector<float> stopping_points(cars);
  std::vector<float> next_stopping_points(cars);
  std::vector<std::uint32_t> marked(cars);
  const DrivingLaw law{Vehicle()};
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(
        step(law, {blocks, 0, stopping_points.data(), next_stopping_points.data(), marked.data()}));
    stopping_points.swap(next_stopping_points);
  }
  state.SetItemsProcessed(state.iterations() * cars);
}

// The arguments are junctions a side, which give about 400 and 12,800 cars.
BENCHMARK_CAPTURE(traffic, full, start_full, "car_steps", 1)->Arg(8)->Arg(43);
BENCHMARK_CAPTURE(traffic, proxy, start_proxy, "events", 10)->Arg(8)->Arg(43);
BENCHMARK_CAPTURE(traffic, sweep, start_sweep, "events", 10)->Arg(8)->Arg(43);
BENCHMARK_CAPTURE(traffic, paper_proxy, start_paper_proxy, "events", 10)->Arg(8)->Arg(43);
BENCHMARK_CAPTURE(car_step, simd, step_cars)->Arg(400)->Arg(12'800);
BENCHMARK_CAPTURE(car_step, scalar, step_cars_scalar)->Arg(400)->Arg(12'800);

}  // namespace
}  // namespace lodbench::traffic
