// One variant at one point, ready to be run on any seed. The passes know nothing else about what they run.
#pragma once

#include <exception>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lodbench/scenario.hpp"
#include "runners/model/result.hpp"
#include "runners/platform/system.hpp"

namespace lodbench::runner {

struct Trial {
  /// Numbers only, though not always finite.
  Record metrics;
  /// A rough figure, since other trials ran beside it. It sizes the timing pass, and is never gated.
  double elapsed_s = 0;
  /// Empty for the other seeds of a launch that failed as a whole, whose first seed tells why.
  std::optional<std::string> failure;
  TrialOrigin origin;
};

/// Ends a trial for a reason that is no fault of its own.
struct Interruption : std::exception {};
struct OutOfTime : Interruption {};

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

struct TrialContext {
  const ParallelFor& parallel_for;
  Deadline deadline;
  /// False if the run only times its variants.
  bool needs_metrics = true;
  /// Reports that this many more trials are done, which may be a fraction.
  std::function<void(double trials)> report;
};

struct Timed {
  double seconds = 0;
  /// Spent in the slice, in the scenario's own units.
  double declared_cost = 0;
  /// Held at the end of it.
  double bytes = 0;
};

/// A trial that is past its warm-up, and is timed a slice at a time.
class TimedTrial {
 public:
  virtual ~TimedTrial() = default;
  /// Throws if the trial fails.
  virtual Timed time_until(double time_s) = 0;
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
  [[nodiscard]] virtual bool is_counter(const std::string& metric) const = 0;
  /// Why the metric is kept out of the samples, and what would help. Empty if it is not.
  [[nodiscard]] virtual std::string why_withheld(const std::string& /*metric*/) const { return {}; }
  /// Whether the parameter is known to have no effect.
  [[nodiscard]] virtual bool ignores_parameter(const std::string& /*path*/) const { return false; }
  [[nodiscard]] virtual std::size_t seeds_per_launch() const { return 1; }

  /// Comes before any trial, with nothing else running.
  virtual void get_ready(const ParallelFor& /*parallel_for*/) const {}
  /// One trial for each seed. Called from many threads at once. Exceptions count as failures, except Interruption.
  [[nodiscard]] virtual std::vector<Trial> run(std::span<const Seed> seeds, const TrialContext& context) const = 0;
  /// With 0 threads it runs on one and gives processor time; else it is handed that many, and gives wall time.
  [[nodiscard]] virtual std::unique_ptr<TimedTrial> start_timed(Seed seed, const Deadline& deadline,
                                                                std::size_t threads) const = 0;
  /// Null unless it `simulates_time`.
  [[nodiscard]] virtual std::unique_ptr<Simulation> start(Seed /*seed*/) const { return nullptr; }
};

/// Turns exceptions into failed trials.
std::vector<Trial> run_or_fail(const TrialSource& source, std::span<const Seed> seeds, const TrialContext& context);

struct Memory {
  std::map<Seed, Trial> known;
  /// If it is set, new trials go here, from any thread, and are not kept.
  std::function<void(std::span<const Seed>, std::span<const Trial>)> on_trials;
};

/// Runs only the seeds of `source` that are not known. Timings are always taken anew.
std::shared_ptr<const TrialSource> remembering(std::shared_ptr<const TrialSource> source, Memory memory = {});

}  // namespace lodbench::runner
