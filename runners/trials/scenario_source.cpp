#include "runners/trials/scenario_source.hpp"

#include <algorithm>
#include <limits>

#include "runners/platform/parallel.hpp"

namespace lodbench::runner {
namespace {

/// How often a trial looks at the deadline and reports its progress.
constexpr double stretch_wall_s = 0.05;

/// Advances in stretches that grow until each takes about `stretch_wall_s`.
void advance_watchfully(Simulation& simulation, double step_s, double time_s, double end_s,
                        const TrialContext& context) {
  double stretch_s = 4 * step_s;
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
      : parallel_for_(parallel_for_on(threads)), timeline_(source.timeline()), deadline_(deadline) {
    const double heap_before = heap_bytes();
    simulation_ = source.start(seed);
    simulation_->skip_metrics();
    advance_untimed(timeline_.warmup_s);
    bytes_ = heap_bytes() - heap_before;
  }

  Timed time_until(double time_s) override {
    const double heap_before = heap_bytes();
    const double cost_before = simulation_->declared_cost();
    const double wall_start_s = wall_clock_s();
    const double cpu_start_s = thread_cpu_s();
    if (!simulation_->finished()) simulation_->advance_to(time_s, parallel_for_);
    const double cpu_s = thread_cpu_s() - cpu_start_s;
    const double wall_s = wall_clock_s() - wall_start_s;
    time_s_ = time_s;
    bytes_ += heap_bytes() - heap_before;
    return {cpu_s, wall_s, simulation_->declared_cost() - cost_before, bytes_};
  }

  std::optional<std::uint64_t> final_state_hash() override {
    if (time_s_ < timeline_.end_s()) advance_untimed(timeline_.end_s());
    return simulation_->state_hash();
  }

 private:
  void advance_untimed(double time_s) {
    advance_watchfully(*simulation_, timeline_.step_s, time_s_, time_s,
                       {parallel_for_, deadline_, false, [](double /*trials*/) {}});
    time_s_ = time_s;
  }

  ParallelFor parallel_for_;
  Timeline timeline_;
  Deadline deadline_;
  double time_s_ = 0;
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
    advance_watchfully(*simulation, timeline().step_s, 0, timeline().end_s(), context);

    Trial& trial =
        trials.emplace_back(Trial{.elapsed_s = wall_clock_s() - start_s, .state_hash = simulation->state_hash()});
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
