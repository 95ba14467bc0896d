#include <algorithm>
#include <map>

#include "core/support/text/numbers.hpp"
#include "runners/report/page/run_charts.hpp"

namespace lodbench::runner {
namespace {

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
    const auto series = std::ranges::find(experiment.samples.variants, name, &VariantSamples::name) -
                        experiment.samples.variants.begin();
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

}  // namespace

std::vector<Chart> figure_charts(const Experiment& experiment) {
  std::map<std::pair<std::string, bool>, std::vector<const Value*>> by_title;
  for (const Value& figure : experiment.observation.recording["figures"].items())
    by_title[{figure["title"].text_or(""), figure["kind"] == Value("map")}].push_back(&figure);
  const std::string seed = "Seed " + exact_text(experiment.observation.recording["seed"].optional_number().value_or(0));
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

}  // namespace lodbench::runner
