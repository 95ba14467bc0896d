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
#include "runners/platform/system.hpp"
#include "runners/results/result.hpp"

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

/// Ends a trial that the run has no time left for. That is no fault of the trial.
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

struct TrialContext {
  const ParallelFor& parallel_for;
  Deadline deadline;
  /// False if the run only times its variants.
  bool needs_metrics = true;
  /// Reports that this many more trials are done, which may be a fraction.
  std::function<void(double trials)> report;
};

/// A trial that is past its warm-up, and is timed a slice at a time.
class TimedTrial {
 public:
  virtual ~TimedTrial() = default;
  /// Returns the processor time that it took. Throws if the trial fails.
  virtual double time_until(double time_s) = 0;
};

class TrialSource {
 public:
  virtual ~TrialSource() = default;

  [[nodiscard]] virtual Timeline timeline() const = 0;
  /// False if the timeline only stands for "one whole run".
  [[nodiscard]] virtual bool simulates_time() const { return true; }
  [[nodiscard]] virtual Record facts() const = 0;
  [[nodiscard]] virtual Words notes() const = 0;
  [[nodiscard]] virtual bool is_counter(const std::string& metric) const = 0;
  /// Why the metric is kept out of the samples, and what would help. Empty if it is not.
  [[nodiscard]] virtual std::string why_withheld(const std::string& /*metric*/) const { return {}; }
  /// Whether the parameter is known to have no effect.
  [[nodiscard]] virtual bool ignores_parameter(const std::string& /*path*/) const { return false; }
  [[nodiscard]] virtual std::size_t seeds_per_launch() const { return 1; }

  /// One trial for each seed. Called from many threads at once. Exceptions count as failures, except OutOfTime.
  [[nodiscard]] virtual std::vector<Trial> run(std::span<const Seed> seeds, const TrialContext& context) const = 0;
  [[nodiscard]] virtual std::unique_ptr<TimedTrial> start_timed(Seed seed, const Deadline& deadline) const = 0;
};

/// Runs each seed of `source` once, however often it is asked for. Timings are always taken anew.
std::shared_ptr<const TrialSource> remembering(std::shared_ptr<const TrialSource> source);

}  // namespace lodbench::runner
