// One variant at one point, ready to be run on any seed. The passes know nothing else about what they run.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lodbench/scenario.hpp"
#include "runners/results/result.hpp"

namespace lodbench::runner {

struct Trial {
  /// Numbers only, though not always finite.
  Record metrics;
  /// A rough figure, since other trials ran beside it. It only sizes the timing pass.
  double cpu_s = 0;
  /// Its variant and seed are left for the caller to fill in.
  std::optional<TrialFailure> failure;
};

struct TrialContext {
  const ParallelFor& parallel_for;
  /// Reports that this much more of one trial is done.
  std::function<void(double share)> report;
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
  [[nodiscard]] virtual Record facts() const = 0;
  [[nodiscard]] virtual Words notes() const = 0;
  [[nodiscard]] virtual bool is_counter(const std::string& metric) const = 0;

  /// Called from many threads at once. Exceptions count as failures of the trial.
  [[nodiscard]] virtual Trial run(Seed seed, const TrialContext& context) const = 0;
  [[nodiscard]] virtual std::unique_ptr<TimedTrial> start_timed(Seed seed) const = 0;
};

}  // namespace lodbench::runner
