#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "core/support/text/numbers.hpp"
#include "runners/report/page/run_charts.hpp"
#include "runners/report/phrases.hpp"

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

/// Gives each segment of the first recorded map that has the column the value of its key. Empty if there is none.
DifferenceMap on_recorded_map(const Experiment& experiment, const Record& map) {
  const std::vector<double> keys = numbers_of(map["keys"]);
  const std::vector<double> values = numbers_of(map["values"]);
  std::map<double, double> by_key;
  for (std::size_t i = 0; i < std::min(keys.size(), values.size()); ++i) by_key[keys[i]] = values[i];
  for (const Value& figure : experiment.observation.recording["figures"].items()) {
    DifferenceMap drawn{.shapes = numbers_of(figure["segments"])};
    for (const double key : numbers_of(figure["keys"][map["column"].text_or("")])) drawn.values.push_back(by_key[key]);
    if (!drawn.values.empty()) return drawn;
  }
  return {};
}

}  // namespace

std::vector<Chart> difference_charts(const Experiment& experiment) {
  std::vector<Chart> charts;
  for (const Check& check : experiment.checks) {
    const Record& map = check.difference_map;
    DifferenceMap drawn = map["squares"].is_list()
                              ? DifferenceMap{true, numbers_of(map["squares"]), numbers_of(map["values"])}
                              : on_recorded_map(experiment, map);
    if (drawn.values.empty()) continue;
    const List& axes = map["axes"].items();
    const std::string compared = check.gate.against.empty() ? "" : " less " + check.gate.against;
    charts.push_back({"Where it differs: " + check_title(check),
                      fmt::format("{}, {}{}, over all runs. Grey: no clear difference{}", map["of"].text_or(""),
                                  check.gate.variant, compared,
                                  axes.size() == 2 ? fmt::format(". {} runs across, and {} up", axes[0].text_or(""),
                                                                 axes[1].text_or(""))
                                                   : ""),
                      std::move(drawn)});
  }
  return charts;
}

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
