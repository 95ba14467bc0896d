#include <cmath>
#include <tuple>

#include "runners/model/gate_kind.hpp"
#include "runners/report/page/run_charts.hpp"
#include "runners/report/phrases.hpp"

namespace lodbench::runner {
namespace {

void measure_difference(Gauge& gauge, const Gate& gate, const Comparison& found) {
  const bool is_relative = found.is_relative_for(gate);
  const stats::Interval interval = is_relative ? found.ratio_interval.value_or(stats::Interval()) : found.interval;
  const double margin = is_relative ? gate.margin().relative : gate.margin().around(found.reference_mean);
  gauge.neutral = is_relative ? 1 : 0;
  gauge.estimate = is_relative ? found.mean / found.reference_mean : found.t_test.estimate;
  gauge.low = interval.low;
  gauge.high = interval.high;
  if (gate.margin().sides != stats::Sides::not_higher) gauge.allowed_low = gauge.neutral - margin;
  if (gate.margin().sides != stats::Sides::not_lower) gauge.allowed_high = gauge.neutral + margin;
}

/// On a logarithmic scale, with the middle half of the pairs.
void measure_speed(Gauge& gauge, const Gate& gate, const Speed& speed, const Experiment& experiment) {
  gauge.neutral = 0;
  gauge.allowed_low = std::log(gate.number("min").value_or(1));
  gauge.estimate = std::log(speed.ratio);
  const std::vector<double>& own_s =
      experiment.observation.of(gate.variant).on_clock(gate.text("clock"), gate.text("of"));
  const std::vector<double>& reference_s =
      experiment.observation.of(gate.against).on_clock(gate.text("clock"), gate.text("of"));
  std::vector<double> ratios;
  for (std::size_t i = 0; i < std::min(own_s.size(), reference_s.size()); ++i) {
    if (const double ratio = std::log(reference_s[i] / own_s[i]); std::isfinite(ratio)) ratios.push_back(ratio);
  }
  if (ratios.empty()) return;
  gauge.low = stats::quantile(ratios, 0.25);
  gauge.high = stats::quantile(ratios, 0.75);
}

}  // namespace

Gauge gauge_of(const Check& check, const Experiment& experiment) {
  const Gate& gate = check.gate;
  Gauge gauge{verdict_name(check.verdict), check_title(check), check_finding(check, experiment)};
  if (check.comparison) {
    measure_difference(gauge, gate, *check.comparison);
  } else if (check.speed) {
    measure_speed(gauge, gate, *check.speed, experiment);
  } else if (check.score) {
    gauge.allowed_high = gate.kind->highest_score(gate);
    std::tie(gauge.low, gauge.estimate, gauge.high, gauge.neutral) =
        std::tuple(check.score->interval.low, check.score->estimate, check.score->interval.high, 0);
  } else if (check.groups) {
    gauge.allowed_low = static_cast<double>(check.groups->needed);
    std::tie(gauge.low, gauge.high) = std::pair(static_cast<double>(check.groups->passed),
                                                static_cast<double>(check.groups->count - check.groups->failed));
    gauge.estimate = gauge.low;
    gauge.neutral = 0;
  } else if (check.range || check.exponent) {
    const std::optional<stats::Interval> interval = check.exponent ? check.exponent->interval : check.range;
    gauge.allowed_low = gate.number("min").value_or(-HUGE_VAL);
    gauge.allowed_high = gate.number("max").value_or(HUGE_VAL);
    gauge.low = interval.value_or(stats::Interval{NAN, NAN}).low;
    gauge.high = interval.value_or(stats::Interval{NAN, NAN}).high;
    gauge.estimate = gauge.low < gauge.allowed_low || !gate.number("max") ? gauge.low : gauge.high;
    if (check.exponent) gauge.estimate = check.exponent->estimate;
    gauge.neutral = 0;
  }
  return gauge;
}

}  // namespace lodbench::runner
