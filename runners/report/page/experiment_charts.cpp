#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/support/text/numbers.hpp"
#include "runners/report/page/run_charts.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t most_metrics = 6;
constexpr std::size_t most_variants = 12;

std::span<const VariantSamples> variants_drawn(const Experiment& experiment) {
  return std::span(experiment.samples.variants).first(std::min(experiment.samples.variants.size(), most_variants));
}

void add_distribution(const Experiment& experiment, const std::string& metric, std::vector<Chart>& charts) {
  Strips strips{.x = {.label = metric}};
  std::vector<double> all;
  for (const VariantSamples& variant : variants_drawn(experiment)) {
    const Series* series = experiment.samples.series(variant.name, metric);
    if (series == nullptr) continue;
    strips.rows.push_back(
        {variant.name, static_cast<std::size_t>(&variant - experiment.samples.variants.data()), series->values});
    std::ranges::copy_if(series->values, std::back_inserter(all), [](double value) { return std::isfinite(value); });
  }
  if (all.empty() || stats::is_constant(all)) return;
  strips.x.is_logarithmic = spans_decades(all, 30);
  charts.push_back({metric, "The runs, with their median and quartiles", std::move(strips)});
}

/// Metrics such as waypoint_1_s, waypoint_2_s and so on, under the name waypoint_N_s.
std::map<std::string, std::map<double, std::string>> numbered_metrics(const VariantSamples& variant) {
  std::map<std::string, std::map<double, std::string>> families;
  for (const Series& series : variant.metrics) {
    Words parts = split(series.name, '_');
    const auto number = std::ranges::find_if(parts, [](const std::string& part) {
      return !part.empty() && part.size() < 9 && part.find_first_not_of("0123456789") == std::string::npos;
    });
    if (number == parts.end()) continue;
    const double index = parse_number(std::exchange(*number, "N")).value_or(0);
    families[joined(parts, "_")][index] = series.name;
  }
  std::erase_if(families, [](const auto& family) { return family.second.size() < 3; });
  return families;
}

Chart profile_chart(const Experiment& experiment, const std::string& name,
                    const std::map<double, std::string>& members) {
  Plot plot{.x = {.label = "N"}, .y = {.label = name, .includes_zero = true}};
  for (const VariantSamples& variant : variants_drawn(experiment)) {
    Line line{variant.name, plot.lines.size()};
    // A little apart, so that the bars do not hide each other.
    const double shift =
        0.1 * (static_cast<double>(line.series) - static_cast<double>(variants_drawn(experiment).size() - 1) / 2);
    for (const auto& [index, metric] : members) {
      const Series* series = experiment.samples.series(variant.name, metric);
      if (series == nullptr || series->values.empty()) continue;
      const double mean = stats::mean(series->values);
      const double spread = series->values.size() > 1 ? stats::standard_deviation(series->values) : 0;
      line.points.push_back({index + shift, mean, mean - spread, mean + spread});
    }
    plot.lines.push_back(std::move(line));
  }
  return {name, "The mean over the runs, and one standard deviation", std::move(plot)};
}

void add_thread_scaling(const Experiment& experiment, std::vector<Chart>& charts) {
  const std::vector<ThreadTiming>& counts =
      experiment.observation.of(experiment.samples.variants[0].name).thread_timings;
  if (counts.size() < 2 || counts.back().threads > 1024) return;
  Plot plot{.x = {.label = "threads"},
            .y = {.label = fmt::format("speed over that on {}", counts[0].threads),
                  .format = Axis::Format::times,
                  .includes_zero = true}};
  for (std::size_t threads = 0; threads <= counts.back().threads; ++threads)
    plot.x.names.push_back(fmt::to_string(threads));
  for (const VariantSamples& variant : variants_drawn(experiment)) {
    Line line{variant.name, plot.lines.size()};
    const std::vector<ThreadTiming>& timings = experiment.observation.of(variant.name).thread_timings;
    for (const ThreadTiming& timing : timings)
      line.points.push_back(
          {static_cast<double>(timing.threads), stats::mean(timings[0].wall_s) / stats::mean(timing.wall_s)});
    plot.lines.push_back(std::move(line));
  }
  const auto first = static_cast<double>(counts[0].threads);
  const auto last = static_cast<double>(counts.back().threads);
  plot.lines.push_back({"ideal", 0, Line::Style::guide, {{first, 1}, {last, last / first}}});
  charts.push_back({"Thread scaling", "The wall time of one trial that is handed the threads", std::move(plot)});
}

}  // namespace

Words charted_metrics(const Experiment& experiment) {
  Words metrics;
  const auto add = [&](const std::string& metric) {
    if (!metric.empty() && metrics.size() < most_metrics && std::ranges::count(metrics, metric) == 0)
      metrics.push_back(metric);
  };
  for (const Check& check : experiment.checks) add(check.verdict > Verdict::pass ? check.gate.metric : "");
  for (const Check& check : experiment.checks) add(check.family == Family::fidelity ? check.gate.metric : "");
  std::ranges::for_each(experiment.setup.headlines, add);
  if (!metrics.empty()) return metrics;
  for (const Series& series : experiment.samples.variants[0].metrics) add(series.is_counter ? "" : series.name);
  return metrics;
}

std::vector<Chart> experiment_charts(const Experiment& experiment) {
  std::vector<Chart> charts;
  for (const std::string& metric : charted_metrics(experiment)) add_distribution(experiment, metric, charts);
  for (const auto& [name, members] : numbered_metrics(experiment.samples.variants[0])) {
    if (charts.size() < 2 * most_metrics) charts.push_back(profile_chart(experiment, name, members));
  }
  add_thread_scaling(experiment, charts);
  return charts;
}

Chart frontier_chart(const Record& tuning) {
  Plot plot{.x = {.label = tuning["cost"].text_or("") +
                           (tuning["cost_is_share"] == Value(true) ? ", as a share of the reference's" : "")},
            .y = {.label = "error, as a share of the margin", .includes_zero = true},
            .lines = {{"frontier", 0, Line::Style::plain},
                      {"passed", 0, Line::Style::markers},
                      {"did not pass", 5, Line::Style::markers},
                      {"winner", 1, Line::Style::markers}}};
  for (const Value& candidate : tuning["candidates"].items()) {
    const Line::Point point{candidate["cost"].optional_number().value_or(NAN),
                            candidate["error"].optional_number().value_or(NAN)};
    if (candidate["frontier"] == Value(true)) plot.lines[0].points.push_back(point);
    const std::size_t kind = candidate["verdict"] == Value("pass") ? 1 : 2;
    plot.lines[candidate["winner"] == Value(true) ? 3 : kind].points.push_back(point);
  }
  std::erase_if(plot.lines, [](const Line& line) { return line.points.empty(); });
  return {"The settings tried for " + tuning["variant"].text_or(""), "On the frontier, nothing cheaper has less error",
          std::move(plot)};
}

}  // namespace lodbench::runner
