#include "runners/model/scaling.hpp"

#include <algorithm>
#include <cmath>

#include "core/support/portable_math.hpp"

namespace lodbench::runner {
namespace {

void add_scaling(std::span<const Experiment> sweep, const std::string& over, const SweepLine& line,
                 const VariantSamples& variant, std::vector<Scaling>& all) {
  const auto add = [&](const std::string& quantity,
                       const std::function<std::vector<double>(const Experiment&)>& row_of) {
    if (const std::optional<Fit> fit = fit_exponent(line.values, rows_along(sweep, line, row_of), usual_confidence))
      all.push_back({sweep[0].setup.name, variant.name, quantity, over, line.held, fit->exponent});
  };
  add(std::string(time_name), [&](const Experiment& one) { return costs_of(one, variant.name, ""); });
  add(std::string(memory_name),
      [&](const Experiment& one) { return std::vector{one.observation.of(variant.name).peak_bytes}; });
  for (const Series& series : variant.metrics) {
    if (series.is_counter)
      add(series.name, [&](const Experiment& one) { return costs_of(one, variant.name, series.name); });
  }
}

}  // namespace

std::vector<std::vector<double>> rows_along(std::span<const Experiment> sweep, const SweepLine& line,
                                            const std::function<std::vector<double>(const Experiment&)>& row_of) {
  std::vector<std::vector<double>> rows;
  rows.reserve(line.points.size());
  for (const std::size_t point : line.points) rows.push_back(row_of(sweep[point]));
  return rows;
}

std::vector<double> costs_of(const Experiment& experiment, const std::string& variant, const std::string& metric) {
  if (!metric.empty()) {
    const Series* series = experiment.samples.series(variant, metric);
    return series != nullptr ? series->values : std::vector<double>();
  }
  std::vector<double> times = experiment.observation.of(variant).cpu_s;
  for (double& time : times) time /= experiment.observation.slice_s.value_or(1);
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
                                  [first](const Experiment& one) { return one.setup.name != first->setup.name; });
    sweeps.emplace_back(first, end);
    first = end;
  }
  return sweeps;
}

std::vector<SweepLine> lines_of(std::span<const Experiment> sweep, const std::string& over) {
  std::vector<Record> points(sweep.size());
  std::ranges::transform(sweep, points.begin(), [](const Experiment& one) { return one.setup.point; });
  return lines_over(points, over);
}

std::vector<Scaling> scaling_of(const Result& result) {
  std::vector<Scaling> all;
  for (const std::span<const Experiment> sweep : sweeps_of(result)) {
    for (const std::string& over : sweep[0].setup.axes) {
      for (const SweepLine& line : lines_of(sweep, over)) {
        for (std::size_t i = 0; line.can_be_fitted() && i < sweep[0].samples.variants.size(); ++i)
          add_scaling(sweep, over, line, sweep[0].samples.variants[i], all);
      }
    }
  }
  return all;
}

}  // namespace lodbench::runner
