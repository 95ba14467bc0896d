#include "runners/report/history_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/encoding.hpp"
#include "core/support/text/numbers.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/report/columns.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t most_charts_of_steps = 60;
constexpr std::size_t most_other_charts = 400;
constexpr std::size_t most_runs_drawn = 120;
constexpr std::size_t nights_for_a_step = stats::least_before_recent_step + 2;

std::string date_of(const PastRun& run) {
  return run.time.substr(0, 10);
}

std::string value_text(const Trend& trend, double value) {
  if (trend.quantity == time_name) return duration_text(value);
  return rounded_text(value, 3) + (trend.machine.empty() ? "" : "x");
}

Table steps_table(const History& history) {
  Table table{{"experiment", "variant", "of", "before", "after", "change", "between", "revisions", ""}};
  for (const Trend& trend : history.trends) {
    for (const stats::Step& step : trend.steps) {
      const PastRun& last = history.runs[trend.runs[step.index - 1]];
      const PastRun& first = history.runs[trend.runs[step.index]];
      const bool has_revisions = !last.revision.empty() && !first.revision.empty();
      table.push_back(
          {trend.experiment, trend.variant, trend.quantity, value_text(trend, step.before),
           value_text(trend, step.after),
           step.before != 0 ? fmt::format("{:+.1f}%", 100 * (step.after - step.before) / std::abs(step.before)) : "",
           date_of(last) + " and " + date_of(first), has_revisions ? last.revision + ".." + first.revision : "unknown",
           trend.has_new_step && &step == &trend.steps.back() ? "new" : ""});
    }
  }
  return table;
}

Words summary_of(const History& history, std::size_t steps) {
  Words lines = history.warnings;
  const auto long_enough = std::ranges::count_if(
      history.trends, [](const Trend& trend) { return trend.values.size() >= nights_for_a_step; });
  lines.push_back(fmt::format("{} in {} from {} to {}. Of {} series, {} have the {} runs that a step needs.",
                              counted(steps, "step"), counted(history.runs.size(), "run"),
                              date_of(history.runs.front()), date_of(history.runs.back()), history.trends.size(),
                              long_enough, nights_for_a_step));
  return lines;
}

/// The medians between the steps.
Line levels_of(const Trend& trend) {
  Line line{"median", 0, Line::Style::guide};
  const auto add = [&](std::size_t index, double shift, double value) {
    line.points.push_back({static_cast<double>(trend.runs[index]) + shift, value});
  };
  add(trend.values.size() - std::min(trend.values.size(), stats::step_window), 0, trend.steps[0].before);
  for (const stats::Step& step : trend.steps) {
    add(step.index, -0.5, step.before);
    add(step.index, -0.5, step.after);
  }
  add(trend.values.size() - 1, 0, trend.steps.back().after);
  return line;
}

Chart trend_chart(const History& history, const Trend& trend) {
  Plot plot{.x = {.label = "runs, by date"}, .y = {.label = "the mean of each run"}, .lines = {Line()}};
  if (!trend.machine.empty()) plot.y.format = trend.quantity == time_name ? Axis::Format::seconds : Axis::Format::times;
  std::ranges::transform(history.runs, std::back_inserter(plot.x.names), date_of);
  for (std::size_t i = trend.runs.size() - std::min(trend.runs.size(), most_runs_drawn); i < trend.runs.size(); ++i) {
    if (i > 0 && trend.runs[i] != trend.runs[i - 1] + 1) plot.lines[0].points.push_back({NAN, NAN});
    plot.lines[0].points.push_back({static_cast<double>(trend.runs[i]), trend.values[i]});
  }
  if (!trend.steps.empty()) plot.lines.push_back(levels_of(trend));
  return {trend.quantity + " of " + trend.variant,
          trend.experiment + (trend.machine.empty() ? "" : " on " + trend.machine), std::move(plot)};
}

}  // namespace

std::string history_text(const History& history) {
  const Table steps = steps_table(history);
  std::string text;
  for (const std::string& line : steps.size() > 1 ? aligned(steps) : Words()) text += line + '\n';
  for (const std::string& line : summary_of(history, steps.size() - 1)) text += printable(line) + '\n';
  return text;
}

std::string history_steps_json(const History& history) {
  List steps;
  for (const Trend& trend : history.trends) {
    const auto run_at = [&](std::size_t index) {
      return Record{{"time", history.runs[trend.runs[index]].time},
                    {"revision", history.runs[trend.runs[index]].revision}};
    };
    for (const stats::Step& step : trend.steps) {
      steps.emplace_back(Record{{"experiment", trend.experiment},
                                {"variant", trend.variant},
                                {"of", trend.quantity},
                                {"machine", trend.machine},
                                {"before", step.before},
                                {"after", step.after},
                                {"p", step.p_value},
                                {"new", trend.has_new_step && &step == &trend.steps.back()},
                                {"last_before", run_at(step.index - 1)},
                                {"first_after", run_at(step.index)}});
    }
  }
  return to_json_text(Record{{"format", "lodbench-steps"}, {"format_version", 1}, {"steps", std::move(steps)}});
}

Page history_page(const History& history) {
  PageWriter page;
  const Table steps = steps_table(history);
  page.element("h1", "lodbench: history");
  page.paragraphs(summary_of(history, steps.size() - 1));
  page.table(steps);
  std::vector<Chart> stepped;
  std::map<std::string, std::vector<Chart>> others;
  std::size_t drawn = 0;
  for (const Trend& trend : history.trends) {
    if (!trend.steps.empty() && stepped.size() < most_charts_of_steps) stepped.push_back(trend_chart(history, trend));
    if (trend.steps.empty() && trend.is_prominent && trend.values.size() > 1 && drawn++ < most_other_charts)
      others[trend.experiment].push_back(trend_chart(history, trend));
  }
  page.charts(stepped, "step");
  if (!others.empty()) page.element("h2", "Timings and gated metrics without a step");
  for (const auto& [experiment, charts] : others) {
    page.markup(others.size() <= 3 ? "<details open>" : "<details>");
    page.element("summary", experiment);
    page.charts(charts, experiment);
    page.markup("</details>\n");
  }
  Table runs{{"time", "revision", "verdict"}};
  for (std::size_t back = 1; back <= std::min(history.runs.size(), most_runs_drawn); ++back) {
    const PastRun& run = history.runs[history.runs.size() - back];
    runs.push_back({run.time, run.revision, verdict_sign(run.verdict)});
  }
  page.element("h2", "The latest runs");
  page.table(runs);
  return std::move(page).finish("lodbench: history");
}

}  // namespace lodbench::runner
