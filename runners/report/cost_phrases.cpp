// The phrases about time, threads and scaling.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/numbers.hpp"
#include "runners/model/scaling.hpp"
#include "runners/model/sweep_lines.hpp"
#include "runners/report/phrases.hpp"

namespace lodbench::runner {
namespace {

/// One line through all timings of all variants, whose constant takes up what every frame costs.
std::string declared_cost_line(const Experiment& experiment) {
  std::vector<double> units;
  std::vector<double> seconds;
  Words rates;
  for (const VariantTimings& variant : experiment.observation.variants) {
    if (variant.cost_units.empty()) continue;
    units.insert(units.end(), variant.cost_units.begin(), variant.cost_units.end());
    seconds.insert(seconds.end(), variant.cpu_s.begin(), variant.cpu_s.end());
    rates.push_back(variant.name + " " + duration_text(stats::mean(variant.cpu_s) / stats::mean(variant.cost_units)));
  }
  if (rates.empty()) return {};
  std::string line = "Time per declared unit: " + joined(rates, ", ");
  if (rates.size() == 1 || stats::is_constant(units) || stats::is_constant(seconds)) return line;
  const double slope = stats::covariance(units, seconds) / stats::variance(units);
  const double constant = stats::mean(seconds) - slope * stats::mean(units);
  std::vector<double> errors(units.size());
  for (std::size_t i = 0; i < units.size(); ++i)
    errors[i] = std::abs(constant + slope * units[i] - seconds[i]) / std::max(seconds[i], 1e-12);
  return fmt::format("{}. A line through all {} timings has R² {:.2f}, and misses the median one by {:.0f}%", line,
                     units.size(), slope * slope * stats::variance(units) / stats::variance(seconds),
                     100 * stats::quantile(errors, 0.5));
}

/// What each variant takes on one clock.
std::string times_line(const Observation& observation, std::string_view clock, std::string_view of = {}) {
  const double reference_s = stats::mean(observation.variants[0].on_clock(clock, of));
  const bool is_by_second = of.empty() && observation.slice_s && !observation.whole_runs;
  Words costs;
  for (const VariantTimings& variant : observation.variants) {
    const double seconds = stats::mean(variant.on_clock(clock, of));
    costs.push_back(variant.name + " " + duration_text(is_by_second ? seconds / *observation.slice_s : seconds));
    if (costs.size() > 1) costs.back() += fmt::format(" ({} as fast)", times_text(reference_s / seconds));
  }
  if (!of.empty()) return "The 99th percentile frame: " + joined(costs, ", ");
  return fmt::format("{} time per {}: {}", clock == "wall" ? "Wall" : "CPU", is_by_second ? "simulated second" : "run",
                     joined(costs, ", "));
}

/// Whether the wall clock tells another story than the CPU's: a typical speed-up that differs by half or more.
bool clocks_disagree(const Observation& observation) {
  const std::vector<VariantTimings>& variants = observation.variants;
  if (std::ranges::any_of(variants, [](const VariantTimings& one) { return one.wall_s.empty(); })) return false;
  const auto waiting = [](const VariantTimings& one) {
    return stats::quantile(one.wall_s, 0.5) / stats::quantile(one.cpu_s, 0.5);
  };
  return std::ranges::any_of(variants, [&](const VariantTimings& one) {
    return std::abs(std::log(waiting(one) / waiting(variants[0]))) > std::log(1.5);
  });
}

}  // namespace

std::string exponent_text(const Exponent& exponent) {
  // Adding 0 turns -0 into 0.
  const auto text = [](double value) { return fmt::format("{:.2f}", std::round(100 * value) / 100 + 0.0); };
  if (!exponent.interval) return text(exponent.estimate);
  return fmt::format("{} [{}, {}]", text(exponent.estimate), text(exponent.interval->low),
                     text(exponent.interval->high));
}

std::string cost_line(const Experiment& experiment) {
  if (experiment.observation.variants.empty() || experiment.observation.variants[0].cpu_s.empty()) return {};
  return times_line(experiment.observation, "cpu");
}

Words timing_lines(const Experiment& experiment) {
  Words lines;
  const auto has_frames = [](const VariantTimings& one) { return !one.frame_p99_cpu_s.empty(); };
  if (!experiment.observation.variants.empty() && std::ranges::all_of(experiment.observation.variants, has_frames))
    lines.push_back(times_line(experiment.observation, "cpu", "p99"));
  if (clocks_disagree(experiment.observation)) lines.push_back(times_line(experiment.observation, "wall"));
  for (const VariantTimings& variant : experiment.observation.variants) {
    Words gains;
    for (const ThreadTiming& timing : variant.thread_timings)
      gains.push_back(fmt::format(
          "{} on {}", times_text(stats::mean(variant.thread_timings[0].wall_s) / stats::mean(timing.wall_s)),
          timing.threads));
    if (!gains.empty()) lines.push_back(fmt::format("Speed of {} by threads: {}", variant.name, joined(gains, ", ")));
  }
  if (std::string line = declared_cost_line(experiment); !line.empty()) lines.push_back(std::move(line));
  return lines;
}

Table scaling_table(const Result& result) {
  Table table{{"scaling", "variant", "of", "over", "exponent [95%]", "last slope"}};
  for (const Scaling& one : scaling_of(result)) {
    const std::string over = fmt::format("{} {} to {}", one.over, rounded_text(one.exponent.sizes.low),
                                         rounded_text(one.exponent.sizes.high));
    table.push_back({one.name, one.variant, one.quantity,
                     one.held.empty() ? over : over + " at " + point_text(one.held), exponent_text(one.exponent),
                     exponent_text({one.exponent.last_slope})});
  }
  return table;
}

}  // namespace lodbench::runner
