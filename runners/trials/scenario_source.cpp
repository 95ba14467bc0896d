#include "runners/trials/scenario_source.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "core/src/stats/describe.hpp"
#include "runners/config/conform.hpp"
#include "runners/config/declarations.hpp"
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

  Timed time_frames_until(double time_s) override {
    std::vector<double> cpu_s;
    std::vector<double> wall_s;
    const double from_s = time_s_;
    const auto frames = static_cast<std::size_t>(std::max(1.0, std::round((time_s - from_s) / timeline_.step_s)));
    for (std::size_t frame = 1; frame <= frames && !simulation_->finished(); ++frame) {
      const double until_s = frame == frames ? time_s : from_s + static_cast<double>(frame) * timeline_.step_s;
      // The CPU's clock is the slower to read, so it goes outside, and the wall clock caps it.
      const double cpu_start_s = thread_cpu_s();
      const double wall_start_s = wall_clock_s();
      simulation_->advance_to(until_s, parallel_for_);
      const double frame_s = wall_clock_s() - wall_start_s;
      cpu_s.push_back(std::min(thread_cpu_s() - cpu_start_s, frame_s));
      wall_s.push_back(frame_s);
    }
    time_s_ = time_s;
    if (cpu_s.empty()) return {};
    return {.frame_p99_cpu_s = stats::quantile(cpu_s, 0.99), .frame_p99_wall_s = stats::quantile(wall_s, 0.99)};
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

ScenarioSource::ScenarioSource(const ScenarioInfo& scenario, std::shared_ptr<World> world, Record params,
                               std::string method, RecordNeeds needs)
    : scenario_(scenario),
      world_(std::move(world)),
      params_(std::move(params)),
      method_(std::move(method)),
      needs_(std::move(needs)) {
  for (const TableInfo& table : scenario.tables) table_names_.push_back({table.name, names_of(table.columns)});
  tables_needed_ = tables_needed(needs_, table_names_);
  for (const std::size_t table : tables_needed_) {
    const std::string& name = table_names_[table].name;
    if (const std::string reason = world_->why_not_recorded(name, method_); !reason.empty())
      throw RecordsError(fmt::format("{} has no table {}, as {}", method_, name, reason));
  }
}

Words ScenarioSource::counters() const {
  Words names;
  for (const Metric& metric : scenario_.metrics) {
    if (metric.is_counter) names.push_back(metric.name);
  }
  return names;
}

std::optional<TrialInputs> ScenarioSource::inputs() const {
  TrialInputs inputs;
  const auto set_files_aside = [&inputs](const Parameter& declared, const Value& value) -> Value {
    if (declared.kind != Parameter::Kind::path || !value.is_text()) return value;
    return inputs.files.emplace_back(value.text()).filename().string();
  };
  inputs.settings = {{"scenario", scenario_.name},
                     {"method", method_},
                     {"params", map_values(params_declaration(scenario_), params_, set_files_aside)},
                     {"needs", to_list(needs_.keys())}};
  for (const std::string& file : world_->indirect_inputs()) inputs.files.emplace_back(file);
  return inputs;
}

std::vector<Trial> ScenarioSource::run(std::span<const Seed> seeds, const TrialContext& context) const {
  std::vector<Trial> trials;
  for (const Seed seed : seeds) {
    const double start_s = wall_clock_s();
    const std::unique_ptr<Simulation> simulation = start(seed);
    for (const std::size_t table : tables_needed_) simulation->keep_records(table_names_[table].name);
    advance_watchfully(*simulation, timeline().step_s, 0, timeline().end_s(), context);

    Trial& trial =
        trials.emplace_back(Trial{.elapsed_s = wall_clock_s() - start_s, .state_hash = simulation->state_hash()});
    const Record reported = simulation->metrics();
    for (const Metric& metric : scenario_.metrics) {
      if (!why_withheld(metric.name).empty()) continue;
      trial.metrics.append(metric.name,
                           reported[metric.name].optional_number().value_or(std::numeric_limits<double>::quiet_NaN()));
    }
    if (needs_.empty()) continue;
    RunTables run{table_names_, std::vector<RecordTable>(table_names_.size()), seed};
    for (const std::size_t table : tables_needed_) run.tables[table] = simulation->records(table_names_[table].name);
    trial = with_records(std::move(trial), needs_, run);
  }
  return trials;
}

std::unique_ptr<TimedTrial> ScenarioSource::start_timed(Seed seed, const Deadline& deadline,
                                                        std::size_t threads) const {
  return std::make_unique<TimedSimulation>(*this, seed, deadline, threads);
}

}  // namespace lodbench::runner
