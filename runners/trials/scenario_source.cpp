#include "runners/trials/scenario_source.hpp"

#include <algorithm>
#include <limits>

#include "runners/platform/parallel.hpp"

namespace lodbench::runner {
namespace {

/// How often a trial looks at the deadline and reports its progress.
constexpr double stretch_wall_s = 0.05;

/// Advances from time 0 in stretches that grow until each takes about `stretch_wall_s`.
void advance_watchfully(Simulation& simulation, double step_s, double end_s, const TrialContext& context) {
  double stretch_s = 4 * step_s;
  double time_s = 0;
  do {
    context.deadline.check();
    const double next_s = simulation.finished() ? end_s : std::min(time_s + stretch_s, end_s);
    const double started_s = wall_clock_s();
    if (!simulation.finished()) simulation.advance_to(next_s, context.parallel_for);
    if (wall_clock_s() - started_s < stretch_wall_s / 2) stretch_s *= 4;
    context.report(end_s > 0 ? (next_s - time_s) / end_s : 1);
    time_s = next_s;
  } while (time_s < end_s);
}

class TimedSimulation final : public TimedTrial {
 public:
  TimedSimulation(const TrialSource& source, Seed seed, const Deadline& deadline, std::size_t threads)
      : parallel_for_(parallel_for_on(std::max<std::size_t>(threads, 1))),
        clock_(threads == 0 ? thread_cpu_s : wall_clock_s) {
    const double heap_before = heap_bytes();
    simulation_ = source.start(seed);
    simulation_->skip_metrics();
    advance_watchfully(*simulation_, source.timeline().step_s, source.timeline().warmup_s,
                       {parallel_for_, deadline, false, [](double /*trials*/) {}});
    bytes_ = heap_bytes() - heap_before;
  }

  Timed time_until(double time_s) override {
    const double heap_before = heap_bytes();
    const double cost_before = simulation_->declared_cost();
    const double start_s = clock_();
    if (!simulation_->finished()) simulation_->advance_to(time_s, parallel_for_);
    const double seconds = clock_() - start_s;
    bytes_ += heap_bytes() - heap_before;
    return {seconds, simulation_->declared_cost() - cost_before, bytes_};
  }

 private:
  ParallelFor parallel_for_;
  double (*clock_)();
  double bytes_ = 0;
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace

Words ScenarioSource::counters() const {
  Words names;
  for (const Metric& metric : scenario_.metrics) {
    if (metric.is_counter) names.push_back(metric.name);
  }
  return names;
}

std::vector<Trial> ScenarioSource::run(std::span<const Seed> seeds, const TrialContext& context) const {
  std::vector<Trial> trials;
  for (const Seed seed : seeds) {
    const double start_s = wall_clock_s();
    const std::unique_ptr<Simulation> simulation = start(seed);
    advance_watchfully(*simulation, timeline().step_s, timeline().end_s(), context);

    Trial& trial = trials.emplace_back(Trial{.elapsed_s = wall_clock_s() - start_s});
    const Record reported = simulation->metrics();
    for (const Metric& metric : scenario_.metrics) {
      if (!why_withheld(metric.name).empty()) continue;
      trial.metrics.append(metric.name,
                           reported[metric.name].optional_number().value_or(std::numeric_limits<double>::quiet_NaN()));
    }
  }
  return trials;
}

std::unique_ptr<TimedTrial> ScenarioSource::start_timed(Seed seed, const Deadline& deadline,
                                                        std::size_t threads) const {
  return std::make_unique<TimedSimulation>(*this, seed, deadline, threads);
}

}  // namespace lodbench::runner
