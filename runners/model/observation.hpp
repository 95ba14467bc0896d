// What is found at a point after its samples, with nothing else running: its timings, and a recording of one seed.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/support/text/words.hpp"
#include "runners/model/trial.hpp"

namespace lodbench::runner {

/// The names under which timings stand beside metrics.
inline constexpr std::string_view time_name = "CPU time";
inline constexpr std::string_view memory_name = "peak memory";

/// The same slices as in `cpu_s`, with one trial handed so many threads.
struct ThreadTiming {
  std::size_t threads = 1;
  std::vector<double> wall_s;
};

struct VariantTimings {
  std::string name;
  /// The i-th timings of all variants were taken together, and are called a pair.
  std::vector<double> cpu_s;
  /// The same timings on the wall clock. Empty where a program's own timer stands in for both.
  std::vector<double> wall_s;
  /// One for each timing, if the scenario declares its costs.
  std::vector<double> cost_units;
  /// The most that a timed trial held at the end of a slice; 0 if that is not known.
  double peak_bytes = 0;
  std::vector<ThreadTiming> thread_timings;
  /// If single frames were timed, in pairs of their own: the 99th percentile frame of each timing, on each clock.
  std::vector<double> frame_p99_cpu_s;
  std::vector<double> frame_p99_wall_s;

  /// The timings that a speed-up's `clock` and `of` choose.
  [[nodiscard]] const std::vector<double>& on_clock(std::string_view clock, std::string_view of = {}) const {
    if (of == "p99") return clock == "wall" ? frame_p99_wall_s : frame_p99_cpu_s;
    return clock == "wall" ? wall_s : cpu_s;
  }
};

struct Observation {
  /// Every variant has as many timings as every other.
  std::vector<VariantTimings> variants;
  /// The simulated time in each timing.
  std::optional<double> slice_s;
  /// Whether each timing is of a whole run, which may have ended before `slice_s` was over.
  bool whole_runs = false;
  /// In a merged result, the machine of its timings.
  Record timed_on;
  /// The figures and the replay of one seed.
  Record recording;
  Words notes;
  Trouble trouble;

  /// Empty if that variant was not timed.
  [[nodiscard]] const VariantTimings& of(const std::string& variant) const {
    static const VariantTimings untimed;
    const VariantTimings* found = find_named(variants, variant);
    return found != nullptr ? *found : untimed;
  }
};

}  // namespace lodbench::runner
