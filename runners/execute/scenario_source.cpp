#include "runners/execute/scenario_source.hpp"

#include <limits>

#include "runners/execute/parallel.hpp"
#include "runners/platform/system.hpp"

namespace lodbench::runner {
namespace {

constexpr int progress_reports = 32;

class TimedSimulation final : public TimedTrial {
 public:
  TimedSimulation(std::unique_ptr<Simulation> simulation, double warmup_s) : simulation_(std::move(simulation)) {
    simulation_->advance_to(warmup_s, serial_);
  }

  double time_until(double time_s) override {
    const double start_s = thread_cpu_s();
    if (!simulation_->finished()) simulation_->advance_to(time_s, serial_);
    return thread_cpu_s() - start_s;
  }

 private:
  ParallelFor serial_ = parallel_for_on(1);
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace

bool ScenarioSource::is_counter(const std::string& metric) const {
  const Metric* declared = find_named(scenario_.metrics, metric);
  return declared != nullptr && declared->is_counter;
}

Trial ScenarioSource::run(Seed seed, const TrialContext& context) const {
  const double start_s = thread_cpu_s();
  const std::unique_ptr<Simulation> simulation = start(seed);
  const double end_s = timeline().end_s();
  for (int part = 1; part <= progress_reports; ++part) {
    if (!simulation->finished()) simulation->advance_to(end_s * part / progress_reports, context.parallel_for);
    context.report(1.0 / progress_reports);
  }

  Trial trial{.cpu_s = thread_cpu_s() - start_s};
  const Record reported = simulation->metrics();
  for (const Metric& metric : scenario_.metrics) {
    trial.metrics.append(metric.name,
                         reported[metric.name].optional_number().value_or(std::numeric_limits<double>::quiet_NaN()));
  }
  return trial;
}

std::unique_ptr<TimedTrial> ScenarioSource::start_timed(Seed seed) const {
  return std::make_unique<TimedSimulation>(start(seed), timeline().warmup_s);
}

}  // namespace lodbench::runner
