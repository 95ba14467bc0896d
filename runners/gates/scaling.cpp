#include "runners/gates/scaling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/portable_math.hpp"
#include "runners/gates/judge.hpp"

namespace lodbench::runner {
namespace {

std::vector<std::vector<double>> rows_along(std::span<const Experiment> sweep, const SweepLine& line,
                                            const std::function<std::vector<double>(const Experiment&)>& row_of) {
  std::vector<std::vector<double>> rows;
  rows.reserve(line.points.size());
  for (const std::size_t point : line.points) rows.push_back(row_of(sweep[point]));
  return rows;
}

void add_scaling(std::span<const Experiment> sweep, const std::string& over, const SweepLine& line,
                 const VariantResult& variant, std::vector<Scaling>& all) {
  const auto add = [&](const std::string& quantity,
                       const std::function<std::vector<double>(const Experiment&)>& row_of) {
    if (const std::optional<Fit> fit = fit_exponent(line.values, rows_along(sweep, line, row_of), usual_confidence))
      all.push_back({sweep[0].name, variant.name, quantity, over, line.held, fit->exponent});
  };
  add(std::string(time_name), [&](const Experiment& one) { return costs_of(one, variant.name, ""); });
  add(std::string(memory_name), [&](const Experiment& one) {
    const VariantResult* found = find_named(one.variants, variant.name);
    return std::vector{found != nullptr ? found->peak_bytes : 0};
  });
  for (const Series& series : variant.metrics) {
    if (series.is_counter)
      add(series.name, [&](const Experiment& one) { return costs_of(one, variant.name, series.name); });
  }
}

/// Returns false, having given the check its verdict, if there is nothing to test.
bool measure_exponent(Check& check, std::span<const Experiment> sweep, const SweepLine& line, std::size_t seeds) {
  const Gate& gate = check.gate;
  std::vector<std::vector<double>> rows =
      rows_along(sweep, line, [&gate](const Experiment& one) { return costs_of(one, gate.variant, gate.metric); });
  const bool is_whole = std::ranges::all_of(
      line.points, [sweep](std::size_t point) { return !sweep[point].cut_short && sweep[point].failures.empty(); });
  if (!is_whole || (gate.is_timed() && std::ranges::any_of(rows, &std::vector<double>::empty))) {
    check.verdict = gate.is_timed() ? Verdict::skipped : Verdict::inconclusive;
    return false;
  }
  if (!gate.is_timed()) rows[0].resize(std::min(rows[0].size(), seeds));
  const std::optional<Fit> fit = fit_exponent(line.values, rows, 1 - 2 * check.levels.false_pass);
  if (!fit) {
    check.verdict = Verdict::error;
    check.notes.push_back(
        fmt::format("an exponent needs {} to be above 0 in every run", gate.is_timed() ? "the time" : gate.metric));
    return false;
  }
  check.count = fit->slopes.size();
  check.exponent = fit->exponent;
  // Rounding must not fail a cost that grows exactly as allowed.
  const stats::Margin margin{.absolute = 1e-9, .sides = stats::Sides::not_higher};
  check.evidence = stats::test_equivalence(fit->slopes, std::vector(check.count, gate.max.value_or(0)),
                                           stats::Pairing::paired, margin)
                       .evidence;
  if (fit->exponent.estimate <= gate.max && fit->exponent.last_slope > gate.max.value_or(0) + 0.1)
    check.notes.emplace_back("between the two largest sizes it grows faster than is allowed for the whole sweep");
  return true;
}

}  // namespace

std::vector<double> costs_of(const Experiment& experiment, const std::string& variant, const std::string& metric) {
  if (!metric.empty()) {
    const Series* series = experiment.series(variant, metric);
    return series != nullptr ? series->values : std::vector<double>();
  }
  const VariantResult* found = find_named(experiment.variants, variant);
  std::vector<double> times = found != nullptr ? found->cpu_s : std::vector<double>();
  for (double& time : times) time /= experiment.slice_s.value_or(1);
  return times;
}

std::optional<Fit> fit_exponent(std::span<const double> sizes, std::span<const std::vector<double>> costs,
                                double confidence) {
  const std::size_t count = std::ranges::min_element(costs, {}, &std::vector<double>::size)->size();
  if (count == 0) return std::nullopt;
  std::vector<double> x(sizes.size());
  std::vector<double> y(sizes.size());
  std::ranges::transform(sizes, x.begin(), portable::log);
  const std::size_t last = sizes.size() - 1;
  Fit fit{.exponent = {.confidence = confidence, .sizes = {sizes[0], sizes[last]}}};
  for (std::size_t run = 0; run < count; ++run) {
    for (std::size_t size = 0; size <= last; ++size) {
      if (!(costs[size][run] > 0 && std::isfinite(costs[size][run]))) return std::nullopt;
      y[size] = portable::log(costs[size][run]);
    }
    fit.slopes.push_back(stats::is_constant(y) ? 0 : stats::covariance(x, y) / stats::variance(x));
    fit.exponent.last_slope += (y[last] - y[last - 1]) / (x[last] - x[last - 1]) / static_cast<double>(count);
  }
  fit.exponent.estimate = stats::mean(fit.slopes);
  if (count > 1)
    fit.exponent.interval =
        stats::t_test(fit.slopes, std::vector(count, 0.0), stats::Pairing::paired).interval(confidence);
  return fit;
}

std::vector<std::span<const Experiment>> sweeps_of(const Result& result) {
  std::vector<std::span<const Experiment>> sweeps;
  for (auto first = result.experiments.begin(); first != result.experiments.end();) {
    const auto end = std::find_if(first, result.experiments.end(),
                                  [first](const Experiment& one) { return one.name != first->name; });
    sweeps.emplace_back(first, end);
    first = end;
  }
  return sweeps;
}

std::vector<SweepLine> lines_of(std::span<const Experiment> sweep, const std::string& over) {
  std::vector<Record> points(sweep.size());
  std::ranges::transform(sweep, points.begin(), &Experiment::point);
  return lines_over(points, over);
}

std::vector<Scaling> scaling_of(const Result& result) {
  std::vector<Scaling> all;
  for (const std::span<const Experiment> sweep : sweeps_of(result)) {
    for (const std::string& over : sweep[0].axes) {
      for (const SweepLine& line : lines_of(sweep, over)) {
        for (std::size_t i = 0; line.can_be_fitted() && i < sweep[0].variants.size(); ++i)
          add_scaling(sweep, over, line, sweep[0].variants[i], all);
      }
    }
  }
  return all;
}

void judge_exponents(std::span<Experiment> sweep, std::span<const Gate> gates, std::size_t seeds,
                     const ErrorRates& rates) {
  // Timings are a family of their own, so that --no-timing changes no other verdict.
  for (const bool is_timed : {false, true}) {
    std::vector<std::pair<std::size_t, Check>> checks;
    for (const Gate& gate : gates) {
      if (gate.type != GateType::exponent || gate.is_timed() != is_timed) continue;
      for (const SweepLine& line : lines_of(sweep, gate.over)) {
        Check& check = checks.emplace_back(line.points.back(), open_check(gate)).second;
        check.levels = rates;
        if (line.can_be_fitted()) {
          measure_exponent(check, sweep, line, seeds);
        } else {
          check.verdict = Verdict::skipped;
          check.notes.emplace_back("it needs the whole sweep");
        }
      }
    }
    std::vector<Check*> measured;
    for (auto& [point, check] : checks) {
      if (check.evidence) measured.push_back(&check);
    }
    decide_together(measured, measured.size(), rates);
    for (auto& [point, check] : checks) sweep[point].checks.push_back(std::move(check));
  }
}

}  // namespace lodbench::runner
