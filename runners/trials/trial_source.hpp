// One variant at one point, ready to be run on any seed. The passes know nothing else about what they run.
#pragma once

#include <exception>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/support/text/words.hpp"
#include "lodbench/scenario.hpp"
#include "runners/model/trial.hpp"
#include "runners/platform/system.hpp"
#include "runners/trials/output_room.hpp"

namespace lodbench::runner {

/// Ends a trial because the run's time limit is reached, which is no fault of the trial.
struct OutOfTime : std::exception {};

/// Ends a timed trial that failed.
struct TrialError : std::exception {
  explicit TrialError(Trial failed) : trial(std::make_shared<const Trial>(std::move(failed))) {}
  std::shared_ptr<const Trial> trial;
};

struct Deadline {
  double at_s = std::numeric_limits<double>::infinity();

  [[nodiscard]] double left_s() const { return at_s - wall_clock_s(); }
  void check() const {
    if (left_s() <= 0) throw OutOfTime();
  }
};

class TrialCache;

/// What a run may use.
struct Resources {
  std::size_t threads = 1;
  Deadline deadline;
  /// Null if no trials are to be reused.
  std::shared_ptr<TrialCache> cache;
  /// Null if no outputs are to be kept.
  std::shared_ptr<OutputRoom> output_room;
};

struct TrialContext {
  const ParallelFor& parallel_for;
  Deadline deadline;
  /// False if the run only times its variants.
  bool needs_metrics = true;
  /// Reports that this many more trials are done, which may be a fraction.
  std::function<void(double trials)> report;
  OutputRoom* output_room = nullptr;
};

/// All that a source's trials depend on, besides their seeds and lodbench itself.
struct TrialInputs {
  /// With no path of this checkout, so that another checkout can share its trials.
  Record settings;
  /// Files and folders whose content counts.
  std::vector<std::filesystem::path> files;
  /// Files that a command names, and that are not among those.
  Words unwatched;
};

struct Timed {
  /// Processor time, or what stands in for it.
  double cpu_s = 0;
  std::optional<double> wall_s;
  /// Spent in the slice, in the scenario's own units.
  double declared_cost = 0;
  /// Held at the end of it.
  double bytes = 0;
  /// The 99th percentile frame, where frames were timed.
  double frame_p99_cpu_s = 0;
  double frame_p99_wall_s = 0;
};

/// A trial that is past its warm-up, and is timed a slice at a time.
class TimedTrial {
 public:
  virtual ~TimedTrial() = default;
  /// Throws if the trial fails.
  virtual Timed time_until(double time_s) = 0;
  /// The same, but it gives the 99th percentile frame. Reading the clocks so often spoils its other times.
  virtual Timed time_frames_until(double time_s) = 0;
  /// Runs on to the end without a clock, if need be, and gives the hash of the state there. Nothing if it has none.
  virtual std::optional<std::uint64_t> final_state_hash() { return std::nullopt; }
};

class TrialSource {
 public:
  virtual ~TrialSource() = default;

  [[nodiscard]] virtual Timeline timeline() const = 0;
  /// False if the timeline only stands for "one whole run".
  [[nodiscard]] virtual bool simulates_time() const { return true; }
  [[nodiscard]] virtual Record facts() const = 0;
  [[nodiscard]] virtual Words notes() const = 0;
  /// An estimate for one trial, or 0.
  [[nodiscard]] virtual double memory_bytes() const { return 0; }
  /// The metrics that count work, in any letter case.
  [[nodiscard]] virtual Words counters() const = 0;
  /// Why the metric is kept out of the samples, and what would help. Empty if it is not.
  [[nodiscard]] virtual std::string why_withheld(const std::string& /*metric*/) const { return {}; }
  /// Whether the parameter is known to have no effect.
  [[nodiscard]] virtual bool ignores_parameter(const std::string& /*path*/) const { return false; }
  [[nodiscard]] virtual std::size_t seeds_per_launch() const { return 1; }

  /// Nothing if its trials must not be reused.
  [[nodiscard]] virtual std::optional<TrialInputs> inputs() const { return std::nullopt; }

  /// Comes before any trial, with nothing else running.
  virtual void get_ready(const ParallelFor& /*parallel_for*/) const {}
  /// One trial for each seed. Called from many threads at once. Exceptions count as failures, except OutOfTime.
  [[nodiscard]] virtual std::vector<Trial> run(std::span<const Seed> seeds, const TrialContext& context) const = 0;
  /// The trial is handed so many threads. Its processor time is that of the calling thread alone.
  [[nodiscard]] virtual std::unique_ptr<TimedTrial> start_timed(Seed seed, const Deadline& deadline,
                                                                std::size_t threads) const = 0;
  /// Why it cannot give this table of records, and what would help. Empty if it can.
  [[nodiscard]] virtual std::string why_not_recorded(const std::string& /*table*/) const { return {}; }
  /// Null unless it `simulates_time`.
  [[nodiscard]] virtual std::unique_ptr<Simulation> start(Seed /*seed*/) const { return nullptr; }
};

/// Those of one point, by variant.
using Sources = std::vector<std::shared_ptr<const TrialSource>>;

}  // namespace lodbench::runner
