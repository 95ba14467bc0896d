// The traffic methods' speeds as ratios. The runs take turns, and each figure is the median over the rounds, so a
// change in the machine's speed touches both sides alike.
#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include <algorithm>
#include <map>

#include "runners/config/conform.hpp"
#include "runners/config/declarations.hpp"
#include "runners/platform/parallel.hpp"
#include "runners/platform/system.hpp"
#include "scenarios/traffic/traffic.hpp"

namespace lodbench::runner {
namespace {

std::unique_ptr<World> city_of(const Record& params) {
  const traffic::Traffic scenario;
  SharedInputs shared;
  Problems problems;
  return scenario.prepare(with_defaults(params_declaration(scenario.info()), params).record(), shared, problems);
}

/// One method in a city, warmed up and without metrics, as in the runner's timing pass.
class TimedRun {
 public:
  TimedRun(const World& city, std::string_view method)
      : simulation_(city.start(method, 1)), time_s_(city.timeline().warmup_s) {
    simulation_->skip_metrics();
    simulation_->advance_to(time_s_, one_by_one);
  }

  /// The seconds that a simulated second takes: of CPU time on one thread, and else on the clock. A lead-in of a tenth
  /// is not timed, and brings back the caches after the others' turns.
  double cost_s(double slice_s, std::size_t threads = 1) {
    const ParallelFor parallel_for = parallel_for_on(threads);
    const auto clock_s = threads == 1 ? thread_cpu_s : wall_clock_s;
    simulation_->advance_to(time_s_ += slice_s / 10, parallel_for);
    const double start_s = clock_s();
    simulation_->advance_to(time_s_ += slice_s, parallel_for);
    return (clock_s() - start_s) / slice_s;
  }

 private:
  std::unique_ptr<Simulation> simulation_;
  double time_s_;
};

/// Collects a figure for each round, and reports their medians.
class Medians {
 public:
  void add(const std::string& name, double figure) { rounds_[name].push_back(figure); }
  void report_to(benchmark::State& state) {
    for (auto& [name, figures] : rounds_) {
      std::ranges::sort(figures);
      state.counters[name] = figures[figures.size() / 2];
    }
  }

 private:
  std::map<std::string, std::vector<double>> rounds_;
};

/// The full model gains from wider SIMD lanes and the others hardly do, so the ratios depend on the processor.
double cost_without_avx512_s(TimedRun& run, double slice_s) {
  hwy::SetSupportedTargetsForTest(hwy::SupportedTargets() & ~(HWY_AVX2 - 1));
  const double cost_s = run.cost_s(slice_s);
  hwy::SetSupportedTargetsForTest(0);
  return cost_s;
}

void side_by_side(benchmark::State& state, Record params) {
  params.append("cars", 12'800);
  const std::unique_ptr<World> city = city_of(params);
  TimedRun full(*city, "full");
  TimedRun proxy(*city, "proxy");
  TimedRun sweep(*city, "sweep");
  Medians medians;
  while (state.KeepRunning()) {
    const double narrow_s = cost_without_avx512_s(full, 5);
    const double full_s = full.cost_s(5);
    const double sweep_s = sweep.cost_s(300);
    const double proxy_s = proxy.cost_s(300);
    medians.add("full_us", 1e6 * full_s);
    medians.add("proxy_us", 1e6 * proxy_s);
    medians.add("sweep_us", 1e6 * sweep_s);
    medians.add("full/proxy", full_s / proxy_s);
    medians.add("full/sweep", full_s / sweep_s);
    medians.add("full_avx2/sweep", narrow_s / sweep_s);
    medians.add("proxy/sweep", proxy_s / sweep_s);
  }
  medians.report_to(state);
}

/// The road entries in a simulated second, from a run of its own that measures.
double entries_per_s(const World& city) {
  const std::unique_ptr<Simulation> simulation = city.start("sweep", 1);
  simulation->advance_to(city.timeline().end_s(), one_by_one);
  return city.facts()["cars"].number() / simulation->metrics()["road_time_mean_s"].number();
}

/// A road entry in a large city against one among 12,800 cars.
void large_city(benchmark::State& state, const char* method) {
  const std::unique_ptr<World> small_city = city_of({{"cars", 12'800}});
  const std::unique_ptr<World> city = city_of({{"cars", state.range(0)}, {"duration_s", 100}});
  const double small_entries = entries_per_s(*small_city);
  const double entries = entries_per_s(*city);
  TimedRun small(*small_city, method);
  TimedRun large(*city, method);
  Medians medians;
  while (state.KeepRunning()) {
    const double small_ns = 1e9 * small.cost_s(1000) / small_entries;
    const double alone_s = large.cost_s(10);
    medians.add("small_ns", small_ns);
    medians.add("large_ns", 1e9 * alone_s / entries);
    medians.add("large/small", 1e9 * alone_s / entries / small_ns);
    medians.add("ms_per_s", 1e3 * alone_s);
  }
  medians.report_to(state);
}

/// This has a run of its own, since a thread that waits for its next job would slow the timings above.
void two_threads(benchmark::State& state) {
  const std::unique_ptr<World> city = city_of({{"cars", state.range(0)}});
  TimedRun run(*city, "sweep");
  Medians medians;
  while (state.KeepRunning()) {
    const double alone_s = run.cost_s(50);
    medians.add("one/two", alone_s / run.cost_s(50, 2));
  }
  medians.report_to(state);
}

BENCHMARK_CAPTURE(side_by_side, light, Record{{"density", 0.04}})->Iterations(31);
BENCHMARK_CAPTURE(side_by_side, busy, Record{{"density", 0.16}})->Iterations(31);
BENCHMARK_CAPTURE(side_by_side, jammed, Record{{"density", 0.58}})->Iterations(31);
BENCHMARK_CAPTURE(side_by_side, viewer, Record{{"density", 0.16}, {"loops", 0.2}, {"viewers", 1}})->Iterations(31);
BENCHMARK_CAPTURE(large_city, sweep, "sweep")->Arg(1'000'000)->Arg(10'000'000)->Iterations(21);
BENCHMARK_CAPTURE(large_city, proxy, "proxy")->Arg(1'000'000)->Iterations(21);
BENCHMARK(two_threads)->Arg(1'000'000)->Iterations(21);

}  // namespace
}  // namespace lodbench::runner
