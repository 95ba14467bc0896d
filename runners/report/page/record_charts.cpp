// Charts of records. Pictures may have been read from a file, so nothing here trusts their shape.
#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/numbers.hpp"
#include "runners/model/gate_kind.hpp"
#include "runners/report/page/run_charts.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t most_pictures_drawn = 12;
constexpr std::size_t most_pictured_lines = 6;
constexpr std::size_t most_pictured_points = 1000;
constexpr std::size_t most_rankings = 6;
constexpr std::size_t most_groups_drawn = 20;

std::span<const Value> first_items(const Value& list, std::size_t most) {
  return std::span(list.items()).first(std::min(list.items().size(), most));
}

/// The pairs in which both are finite numbers.
std::vector<Line::Point> pictured_points(const Value& xs, const Value& ys) {
  std::vector<Line::Point> points;
  for (std::size_t i = 0; i < std::min({xs.items().size(), ys.items().size(), most_pictured_points}); ++i) {
    const Line::Point point{xs.items()[i].optional_number().value_or(NAN),
                            ys.items()[i].optional_number().value_or(NAN)};
    if (std::isfinite(point.x) && std::isfinite(point.y)) points.push_back(point);
  }
  return points;
}

/// An empty line with the name of a picture's variant, in the colour that it has in the other charts.
Line pictured_line(const Experiment& experiment, const Value& variant) {
  const std::string name = variant["name"].text_or("");
  const auto& all = experiment.samples.variants;
  return {name, static_cast<std::size_t>(std::ranges::find(all, name, &VariantSamples::name) - all.begin()),
          Line::Style::plain};
}

/// The bulk of each distribution, and then its upper tail. In one chart, a few hitches would squeeze all the rest.
void add_overlaid_distributions(const Experiment& experiment, const Value& picture, std::vector<Chart>& charts) {
  const std::string column = picture["column"].text_or("");
  Plot whole{.x = {.label = column}, .y = {.label = "% of rows at or below", .includes_zero = true}};
  Plot tail{.x = {.label = "one row in so many is higher", .is_logarithmic = true}, .y = {.label = column}};
  std::vector<double> values;
  for (const Value& variant : first_items(picture["variants"], most_pictured_lines)) {
    whole.lines.push_back(pictured_line(experiment, variant));
    tail.lines.push_back(whole.lines.back());
    for (const Line::Point& point : pictured_points(variant["quantiles"], picture["shares"])) {
      values.push_back(point.x);
      if (point.y > 0.004 && point.y < 0.996) whole.lines.back().points.push_back({point.x, 100 * point.y});
      if (point.y >= 0.5 && point.y < 1) tail.lines.back().points.push_back({1 / (1 - point.y), point.x});
    }
  }
  if (values.empty() || stats::is_constant(values)) return;
  whole.x.is_logarithmic = spans_decades(values, 30);
  charts.push_back(
      {"The rows of " + column, "The middle 99% of all runs, each with the same weight", std::move(whole)});
  charts.push_back({"The tail of " + column, "From the median up; the 99th percentile is at 100", std::move(tail)});
}

void add_frames_over_time(const Experiment& experiment, const Value& picture, std::vector<Chart>& charts) {
  const std::string column = picture["column"].text_or("");
  const double hitch_ms = picture["hitch_ms"].optional_number().value_or(NAN);
  Plot plot{.x = {.label = "time (s)", .includes_zero = true}, .y = {.label = column, .includes_zero = true}};
  double end_s = 0;
  for (const Value& variant : first_items(picture["variants"], most_pictured_lines)) {
    Line line = pictured_line(experiment, variant);
    line.points = pictured_points(variant["time_s"], variant["peak_ms"]);
    if (line.points.empty()) continue;
    for (const std::string_view key : {"seed", "run"}) {
      if (variant[key].is_number()) line.name += fmt::format(", {} {}", key, exact_text(variant[key].number()));
    }
    end_s = std::max(end_s, line.points.back().x);
    Line hitches{"", line.series, Line::Style::markers, line.points};
    std::erase_if(hitches.points, [hitch_ms](const Line::Point& point) { return !(point.y > hitch_ms); });
    plot.lines.push_back(std::move(line));
    plot.lines.push_back(std::move(hitches));
  }
  if (plot.lines.empty()) return;
  if (std::isfinite(hitch_ms)) {
    plot.lines.push_back({fmt::format("a hitch is above {} ms", rounded_text(hitch_ms, 2)),
                          0,
                          Line::Style::guide,
                          {{0, hitch_ms}, {end_s, hitch_ms}}});
  }
  charts.push_back({column + " over time",
                    "The worst run of each: the longest frame of each stretch, with hitches marked", std::move(plot)});
}

Chart group_ranking(const Check& check) {
  const Groups& groups = *check.groups;
  const std::span<const GroupFinding> worst =
      std::span(groups.ranked).first(std::min(groups.ranked.size(), most_groups_drawn));
  const bool has_margin =
      std::ranges::any_of(worst, [](const GroupFinding& one) { return !std::isnan(one.margin_share); });
  const bool compares = check.gate.kind->compares;
  Ranking ranking{.x = {.label = compares ? "difference" : "mean"}};
  if (has_margin) {
    const stats::Sides sides = check.gate.margin().sides;
    ranking = {.x = {.label = "difference, as a multiple of the margin"},
               .allowed_low = sides == stats::Sides::not_higher ? -HUGE_VAL : -1,
               .allowed_high = sides == stats::Sides::not_lower ? HUGE_VAL : 1};
  }
  for (const GroupFinding& group : worst) {
    const double plain = compares ? group.mean - group.reference_mean : group.mean;
    ranking.rows.push_back({group.name, verdict_name(group.verdict), has_margin ? group.margin_share : plain,
                            std::isnan(plain) ? "one side lacks it" : ""});
  }
  return {fmt::format("{} by {}: {}", check.gate.kind->subject(check.gate), groups.column, check.gate.variant),
          fmt::format("The worst {} of {}. {} passed, and {} must", worst.size(), counted(groups.count, "group"),
                      groups.passed, groups.needed),
          std::move(ranking)};
}

}  // namespace

std::vector<Chart> record_charts(const Experiment& experiment) {
  std::vector<Chart> charts;
  for (const bool wants_troubled : {true, false}) {
    for (const Check& check : experiment.checks) {
      const bool has_groups = check.groups && !check.groups->ranked.empty();
      if (has_groups && (check.verdict > Verdict::pass) == wants_troubled && charts.size() < most_rankings)
        charts.push_back(group_ranking(check));
    }
  }
  const std::span<const Value> pictures = experiment.pictures;
  for (const Value& picture : pictures.first(std::min(pictures.size(), most_pictures_drawn))) {
    if (picture["type"] == Value("distribution")) add_overlaid_distributions(experiment, picture, charts);
    if (picture["type"] == Value("frames")) add_frames_over_time(experiment, picture, charts);
  }
  return charts;
}

}  // namespace lodbench::runner
