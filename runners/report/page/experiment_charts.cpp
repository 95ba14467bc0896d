#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/support/text/numbers.hpp"
#include "runners/report/page/run_charts.hpp"
#include "runners/report/phrases.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t most_metrics = 6;
constexpr std::size_t most_variants = 12;

std::span<const VariantResult> variants_drawn(const Experiment& experiment) {
  return std::span(experiment.variants).first(std::min(experiment.variants.size(), most_variants));
}

/// Whether the values lie so far apart that a linear axis would hide the small ones.
bool spans_decades(const std::vector<double>& values, double factor) {
  return !values.empty() && std::ranges::min(values) > 0 &&
         std::ranges::max(values) > factor * std::ranges::min(values);
}

void add_distribution(const Experiment& experiment, const std::string& metric, std::vector<Chart>& charts) {
  Strips strips{.x = {.label = metric}};
  std::vector<double> all;
  for (const VariantResult& variant : variants_drawn(experiment)) {
    const Series* series = experiment.series(variant.name, metric);
    if (series == nullptr) continue;
    strips.rows.push_back(
        {variant.name, static_cast<std::size_t>(&variant - experiment.variants.data()), series->values});
    std::ranges::copy_if(series->values, std::back_inserter(all), [](double value) { return std::isfinite(value); });
  }
  if (all.empty() || stats::is_constant(all)) return;
  strips.x.is_logarithmic = spans_decades(all, 30);
  charts.push_back({metric, "The runs, with their median and quartiles", std::move(strips)});
}

/// Metrics such as waypoint_1_s, waypoint_2_s and so on, under the name waypoint_N_s.
std::map<std::string, std::map<double, std::string>> numbered_metrics(const VariantResult& variant) {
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
  for (const VariantResult& variant : variants_drawn(experiment)) {
    Line line{variant.name, plot.lines.size()};
    // A little apart, so that the bars do not hide each other.
    const double shift =
        0.1 * (static_cast<double>(line.series) - static_cast<double>(variants_drawn(experiment).size() - 1) / 2);
    for (const auto& [index, metric] : members) {
      const Series* series = experiment.series(variant.name, metric);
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
  const std::vector<ThreadTiming>& counts = experiment.variants[0].thread_timings;
  if (counts.size() < 2 || counts.back().threads > 1024) return;
  Plot plot{.x = {.label = "threads"},
            .y = {.label = fmt::format("speed over that on {}", counts[0].threads),
                  .format = Axis::Format::times,
                  .includes_zero = true}};
  for (std::size_t threads = 0; threads <= counts.back().threads; ++threads)
    plot.x.names.push_back(fmt::to_string(threads));
  for (const VariantResult& variant : variants_drawn(experiment)) {
    Line line{variant.name, plot.lines.size()};
    for (const ThreadTiming& timing : variant.thread_timings)
      line.points.push_back({static_cast<double>(timing.threads),
                             stats::mean(variant.thread_timings[0].wall_s) / stats::mean(timing.wall_s)});
    plot.lines.push_back(std::move(line));
  }
  const auto first = static_cast<double>(counts[0].threads);
  const auto last = static_cast<double>(counts.back().threads);
  plot.lines.push_back({"ideal", 0, Line::Style::guide, {{first, 1}, {last, last / first}}});
  charts.push_back({"Thread scaling", "The wall time of one trial that is handed the threads", std::move(plot)});
}

std::vector<double> numbers_of(const Value& list) {
  std::vector<double> numbers(list.items().size());
  std::ranges::transform(list.items(), numbers.begin(),
                         [](const Value& item) { return item.optional_number().value_or(0); });
  return numbers;
}

Line line_over_time(const Value& figure, const char* key, Line line) {
  const std::vector<double> values = numbers_of(figure[key]);
  const double from_s = figure["from_s"].optional_number().value_or(0);
  const double to_s = figure["to_s"].optional_number().value_or(1);
  for (std::size_t i = 0; i < values.size(); ++i)
    line.points.push_back(
        {from_s + (to_s - from_s) * (static_cast<double>(i) + 0.5) / static_cast<double>(values.size()), values[i]});
  return line;
}

Chart time_chart(const Experiment& experiment, std::span<const Value* const> figures, const std::string& seed) {
  Plot plot{.x = {.label = "simulated time (s)"},
            .y = {.label = (*figures[0])["unit"].text_or(""), .includes_zero = true}};
  std::vector<double> means;
  for (const Value* figure : figures) {
    const std::string name = (*figure)["variant"].text_or("");
    const auto series =
        std::ranges::find(experiment.variants, name, &VariantResult::name) - experiment.variants.begin();
    plot.lines.push_back(
        line_over_time(*figure, "values", {name, static_cast<std::size_t>(series), Line::Style::plain}));
    if (!(*figure)["values"].items().empty()) means.push_back(stats::mean(numbers_of((*figure)["values"])));
  }
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const Value& limits = (*figures[i])["limits"];
    if (!limits.items().empty() && (i == 0 || limits != (*figures[i - 1])["limits"]))
      plot.lines.push_back(line_over_time(*figures[i], "limits", {i == 0 ? "budget" : "", 0, Line::Style::guide}));
  }
  plot.y.is_logarithmic = spans_decades(means, 5);
  return {(*figures[0])["title"].text_or(""), seed + "; each point is the highest of its stretch", std::move(plot)};
}

void add_maps(std::span<const Value* const> figures, const std::string& seed, std::vector<Chart>& charts) {
  double highest = 0;
  for (const Value* figure : figures) {
    for (const double value : numbers_of((*figure)["values"])) highest = std::max(highest, value);
  }
  for (const Value* figure : figures.first(std::min<std::size_t>(figures.size(), 3))) {
    charts.push_back({(*figure)["title"].text_or("") + ": " + (*figure)["variant"].text_or(""), seed,
                      SegmentMap{(*figure)["unit"].text_or(""), numbers_of((*figure)["segments"]),
                                 numbers_of((*figure)["values"]), highest}});
  }
}

void measure_difference(Gauge& gauge, const Gate& gate, const Comparison& found) {
  // The interval that decides, as in the text beside it.
  const bool is_relative = found.ratio_interval && gate.abs.value_or(0) == 0 && found.reference_mean > 0;
  const stats::Interval interval = is_relative ? found.ratio_interval.value_or(stats::Interval()) : found.interval;
  const double margin = is_relative ? gate.rel.value_or(0) : gate.margin().around(found.reference_mean);
  gauge.neutral = is_relative ? 1 : 0;
  gauge.estimate = is_relative ? found.mean / found.reference_mean : found.t_test.estimate;
  gauge.low = interval.low;
  gauge.high = interval.high;
  if (gate.type != GateType::no_higher) gauge.allowed_low = gauge.neutral - margin;
  if (gate.type != GateType::no_lower) gauge.allowed_high = gauge.neutral + margin;
}

/// On a logarithmic scale, with the middle half of the pairs.
void measure_speed(Gauge& gauge, const Gate& gate, const Speed& speed, const Experiment& experiment) {
  gauge.neutral = 0;
  gauge.allowed_low = std::log(gate.min.value_or(1));
  gauge.estimate = std::log(speed.ratio);
  const VariantResult* candidate = find_named(experiment.variants, gate.variant);
  const VariantResult* reference = find_named(experiment.variants, gate.against);
  std::vector<double> ratios;
  for (std::size_t i = 0; candidate != nullptr && reference != nullptr && i < candidate->cpu_s.size(); ++i) {
    if (const double ratio = std::log(reference->cpu_s[i] / candidate->cpu_s[i]); std::isfinite(ratio))
      ratios.push_back(ratio);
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
  } else if (check.range || check.exponent) {
    const std::optional<stats::Interval> interval = check.exponent ? check.exponent->interval : check.range;
    gauge.allowed_low = gate.min.value_or(-HUGE_VAL);
    gauge.allowed_high = gate.max.value_or(HUGE_VAL);
    gauge.low = interval.value_or(stats::Interval{NAN, NAN}).low;
    gauge.high = interval.value_or(stats::Interval{NAN, NAN}).high;
    gauge.estimate = gauge.low < gauge.allowed_low || !gate.max ? gauge.low : gauge.high;
    if (check.exponent) gauge.estimate = check.exponent->estimate;
    gauge.neutral = 0;
  }
  return gauge;
}

Words charted_metrics(const Experiment& experiment) {
  Words metrics;
  const auto add = [&](const std::string& metric) {
    if (!metric.empty() && metrics.size() < most_metrics && std::ranges::count(metrics, metric) == 0)
      metrics.push_back(metric);
  };
  for (const Check& check : experiment.checks) add(check.verdict > Verdict::pass ? check.gate.metric : "");
  for (const Check& check : experiment.checks) add(check.family == Family::fidelity ? check.gate.metric : "");
  std::ranges::for_each(experiment.headlines, add);
  if (!metrics.empty()) return metrics;
  for (const Series& series : experiment.variants[0].metrics) add(series.is_counter ? "" : series.name);
  return metrics;
}

std::vector<Chart> experiment_charts(const Experiment& experiment) {
  std::vector<Chart> charts;
  for (const std::string& metric : charted_metrics(experiment)) add_distribution(experiment, metric, charts);
  for (const auto& [name, members] : numbered_metrics(experiment.variants[0])) {
    if (charts.size() < 2 * most_metrics) charts.push_back(profile_chart(experiment, name, members));
  }
  add_thread_scaling(experiment, charts);
  return charts;
}

std::vector<Chart> figure_charts(const Experiment& experiment) {
  std::map<std::pair<std::string, bool>, std::vector<const Value*>> by_title;
  for (const Value& figure : experiment.recording["figures"].items())
    by_title[{figure["title"].text_or(""), figure["kind"] == Value("map")}].push_back(&figure);
  const std::string seed = "Seed " + exact_text(experiment.recording["seed"].optional_number().value_or(0));
  std::vector<Chart> charts;
  for (const auto& [kind, figures] : by_title) {
    if (kind.second) {
      add_maps(figures, seed, charts);
    } else {
      charts.push_back(time_chart(experiment, figures, seed));
    }
  }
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
