// The parts of lodbench-trader-speed, each of which prints a table, and what they share.
#pragma once

#include "core/src/stats/describe.hpp"
#include "runners/platform/system.hpp"
#include "scenarios/market/scene.hpp"

namespace lodbench::market {

void compare_allocators();
void compare_populations();
void keep_milliseconds();

/// The market with these parameters, and the defaults for the rest.
Scene scene_with(const Record& params);

struct Timings {
  std::vector<double> microseconds;

  template <typename Task>
  void time(const Task& task) {
    const double start_s = runner::wall_clock_s();
    task();
    microseconds.push_back(1e6 * (runner::wall_clock_s() - start_s));
  }
  [[nodiscard]] double mean() const { return stats::mean(microseconds); }
  [[nodiscard]] double percentile_99() const { return stats::quantile(microseconds, 0.99); }
};

}  // namespace lodbench::market
