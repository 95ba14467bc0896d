// What a scenario gives the runner. A Scenario prepares a World from its parameters, once; a World starts a
// Simulation for each method and seed. The runner owns the clock and the threads, so a scenario counts work, not time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lodbench/figures.hpp"
#include "lodbench/parallel.hpp"
#include "lodbench/parameter.hpp"
#include "lodbench/problems.hpp"
#include "lodbench/records.hpp"
#include "lodbench/value.hpp"

namespace lodbench {

/// Chooses the random numbers of one run. All methods get the same seeds, so that their runs can be compared in pairs.
using Seed = std::uint64_t;

/// One way to simulate a world, such as the full model or a proxy. A config's variants name it.
struct Method {
  std::string name;
  std::string help;
};

/// One number per run.
struct Metric {
  std::string name;
  std::string help;
  /// A count of work done during the measured time, rather than something that the simulated world shows.
  bool is_counter = false;
  /// A report draws it over a sweep even if no gate names it.
  bool is_headline = false;
  /// For a time that is capped at the end of the run: the metric that is the share of those who finished before it.
  /// A comparison in which few did says so, since both sides then give the cap however they differ.
  std::string finished_share{};
};

/// All that the runner knows of a scenario before it reads a config. `lodbench describe` prints it.
struct ScenarioInfo {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
  std::vector<Method> methods;
  std::vector<Metric> metrics;
  /// The rest is written as in a config. `init` starts from the examples, or else from the defaults.
  List default_variants;
  List default_gates;
  Record example_params;
  List example_variants;
  /// The tables of records that its simulations can give.
  std::vector<TableInfo> tables{};
};

/// One run. Its results depend on the world, the method and the seed alone: not on how the time is cut into calls of
/// `advance_to`, on the order of parallel jobs, or on being observed. One thread uses it at a time.
class Simulation {
 public:
  virtual ~Simulation() = default;

  /// Simulates up to `time_s`, in seconds from the start of the warm-up. Times never decrease, and never pass the
  /// timeline's `end_s()`. Work may be spread through `parallel_for`, which is valid during this call alone.
  virtual void advance_to(double time_s, const ParallelFor& parallel_for) = 0;
  /// Says, before the first advance, that `metrics` will not be asked for, so work that serves it alone can be left
  /// out.
  virtual void skip_metrics() {}
  /// True once nothing more can happen, which ends the run early.
  [[nodiscard]] virtual bool finished() const { return false; }
  /// A finite number for each declared metric, by name. Asked at the end of the run.
  [[nodiscard]] virtual Record metrics() const = 0;
  /// Equal for equal states, on every machine, and whether or not metrics are skipped. A timed run must end with the
  /// hash of the measured run of its seed.
  [[nodiscard]] virtual std::uint64_t state_hash() const = 0;
  /// What there is to see now: `entities`, a list of records with `id` and `position`, and anything else.
  [[nodiscard]] virtual Record frame() const = 0;

  /// Says, before the first advance, that `figures` will be asked for at the end of the run.
  virtual void keep_figures() {}
  /// The charts and maps of this run, for the report.
  [[nodiscard]] virtual std::vector<Figure> figures() const { return {}; }
  /// What a replay draws behind the entities of `frame`.
  [[nodiscard]] virtual Scenery scenery() const { return {}; }
  /// Says, before the first advance, that this declared table will be asked for at the end of the run. Keeping it
  /// changes no metric and no state.
  virtual void keep_records(std::string_view /*table*/) {}
  /// With the declared columns, in their order.
  [[nodiscard]] virtual RecordTable records(std::string_view /*table*/) const { return {}; }
  /// For a scenario that budgets time in units of its own: those spent so far. Timings are held against them.
  [[nodiscard]] virtual double declared_cost() const { return 0; }
};

/// The simulated time of a run, in seconds from 0: a warm-up that no metric counts, and then the measured time.
struct Timeline {
  /// The length of one step of the simulation.
  double step_s = 1;
  double warmup_s = 0;
  /// The measured time, which follows the warm-up.
  double duration_s = 1;
  /// The shortest stretch that spans every periodic cost, and so can be timed alone. 0 if only whole runs can.
  double shortest_slice_s = 0;

  [[nodiscard]] double end_s() const { return warmup_s + duration_s; }
};

/// What the trials of one set of parameters share. It is used by many threads at once, and outlives its simulations.
class World {
 public:
  virtual ~World() = default;

  /// The same for every method and seed.
  [[nodiscard]] virtual Timeline timeline() const = 0;
  /// Figures that describe the world and go into the result, such as its size.
  [[nodiscard]] virtual Record facts() const { return {}; }
  /// Roughly the most that one simulation takes, so that no more run at once than fit. 0 if it is small or unknown.
  [[nodiscard]] virtual double memory_bytes(std::string_view /*method*/) const { return 0; }
  /// Sentences for the user, such as what was left out of an input file.
  [[nodiscard]] virtual std::vector<std::string> notes() const { return {}; }
  /// The files that were read to prepare it and that no parameter names, such as those that an input file refers to.
  /// `--cache` runs a trial again when one of them changes.
  [[nodiscard]] virtual std::vector<std::string> indirect_inputs() const { return {}; }
  /// Empty, unless these parameters leave a declared metric or method without meaning. It then says why and what
  /// would help. Such a metric is not sampled, and a config that gates it, or runs such a method, is refused.
  [[nodiscard]] virtual std::string why_not_measured(std::string_view /*metric*/) const { return {}; }
  [[nodiscard]] virtual std::string why_not_run(std::string_view /*method*/) const { return {}; }
  /// The same for a declared table of records.
  [[nodiscard]] virtual std::string why_not_recorded(std::string_view /*table*/, std::string_view /*method*/) const {
    return {};
  }
  /// For what takes long and only some methods need, such as a calibration. It is called at least once before a method
  /// starts, with nothing else running, and is not timed. `parallel_for` throws if the run's time is up.
  virtual void get_ready(std::string_view /*method*/, const ParallelFor& /*parallel_for*/) {}

  /// A new run at time 0, which the caller owns. `method` is one of the declared methods.
  [[nodiscard]] virtual std::unique_ptr<Simulation> start(std::string_view method, Seed seed) const = 0;
};

/// Keeps what is costly to make, such as a parsed file, for all the worlds of a run.
class SharedInputs {
 public:
  /// Calls `make` the first time that `key` is asked for. One key must always name one type.
  template <typename T, typename Make>
  std::shared_ptr<const T> get(const std::string& key, const Make& make) {
    if (!inputs_.contains(key)) inputs_.emplace(key, make());
    return std::static_pointer_cast<const T>(inputs_.at(key));
  }

 private:
  std::map<std::string, std::shared_ptr<const void>> inputs_;
};

/// A kind of simulation that a config can name. examples/cpp has a whole one.
class Scenario {
 public:
  virtual ~Scenario() = default;

  /// Its name, parameters, methods and metrics. Every call gives the same.
  [[nodiscard]] virtual ScenarioInfo info() const = 0;
  /// `params` meets the declarations and has their defaults filled in. Anything else that is wrong goes to
  /// `problems`, with the parameter's path as its place, and the result is then null.
  [[nodiscard]] virtual std::unique_ptr<World> prepare(const Record& params, SharedInputs& shared,
                                                       Problems& problems) const = 0;
};

/// The scenarios of one program. Their names differ.
using Scenarios = std::vector<std::shared_ptr<const Scenario>>;

}  // namespace lodbench
