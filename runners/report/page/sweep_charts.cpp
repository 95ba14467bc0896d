#include <fmt/format.h>

#include <algorithm>

#include "runners/model/scaling.hpp"
#include "runners/model/sweep_lines.hpp"
#include "runners/report/page/run_charts.hpp"
#include "runners/report/phrases.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t most_sweep_lines = 3;
constexpr std::size_t most_counters = 3;
constexpr std::size_t most_sweep_variants = 8;

using ValuesOf = std::function<std::vector<double>(const Experiment&, const std::string& variant)>;

class LineCharts {
 public:
  LineCharts(std::span<const Experiment> sweep, const std::string& over, const SweepLine& line,
             std::vector<Chart>& charts)
      : sweep_(sweep), over_(over), line_(line), charts_(charts) {}

  void add_all() {
    const Experiment& first = sweep_[line_.points[0]];
    const char* each_second = first.observation.whole_runs ? "per second of duration_s" : "per simulated second";
    add_cost("CPU time", {first.observation.slice_s ? each_second : "per run", Axis::Format::seconds},
             [](const Experiment& one, const std::string& variant) { return costs_of(one, variant, ""); });
    add("Speed-up", {"times as fast as " + first.samples.variants[0].name, Axis::Format::times, true}, false, speed_up);
    add_cost("Peak memory", {"held by one trial", Axis::Format::bytes},
             [](const Experiment& one, const std::string& name) {
               const double bytes = one.observation.of(name).peak_bytes;
               return bytes > 0 ? std::vector{bytes} : std::vector<double>();
             });
    const Words metrics = charted_metrics(first);
    std::size_t counters = 0;
    for (const Series& series : first.samples.variants[0].metrics) {
      const auto values_of = [&series](const Experiment& one, const std::string& variant) {
        return costs_of(one, variant, series.name);
      };
      const bool is_charted = std::ranges::count(metrics, series.name) > 0;
      if (series.is_counter && (is_charted || counters < most_counters))
        counters += add_cost(series.name, {"work counted"}, values_of) ? 1U : 0U;
      if (!series.is_counter && is_charted) add(series.name, {"mean, and one standard deviation"}, false, values_of);
    }
  }

 private:
  static std::vector<double> speed_up(const Experiment& one, const std::string& variant) {
    const std::vector<double> own = costs_of(one, variant, "");
    if (own.empty() || variant == one.samples.variants[0].name) return {};
    return {stats::mean(costs_of(one, one.samples.variants[0].name, "")) / stats::mean(own)};
  }

  bool add_cost(const std::string& title, Axis y, const ValuesOf& values_of) {
    y.is_logarithmic = true;
    return add(title, y, true, values_of);
  }

  [[nodiscard]] Line line_of(std::size_t variant, bool is_cost, const ValuesOf& values_of) const {
    Line line{sweep_[0].samples.variants[variant].name, variant};
    std::vector<std::vector<double>> rows;
    for (std::size_t i = 0; i < line_.points.size(); ++i) {
      const std::vector<double>& values = rows.emplace_back(values_of(sweep_[line_.points[i]], line.name));
      if (values.empty() || (is_cost && !(stats::mean(values) > 0))) continue;
      const double mean = stats::mean(values);
      const double spread = values.size() > 1 && !is_cost ? stats::standard_deviation(values) : 0;
      line.points.push_back({line_.values[i], mean, mean - spread, mean + spread});
    }
    if (const std::optional<Fit> fit =
            is_cost && line_.can_be_fitted() ? fit_exponent(line_.values, rows, usual_confidence) : std::nullopt)
      line.name = fmt::format("{}, exponent {}", shortened(line.name, 20), exponent_text(fit->exponent));
    return line;
  }

  /// Returns false if there is nothing to see.
  bool add(const std::string& title, const Axis& y, bool is_cost, const ValuesOf& values_of) {
    const std::string unit = sweep_[0].setup.units[over_].text_or("");
    Plot plot{.x = {.label = unit.empty() ? over_ : fmt::format("{} ({})", over_, unit),
                    .is_logarithmic = line_.values.back() >= 8 * line_.values.front()},
              .y = y};
    std::vector<double> heights;
    for (std::size_t variant = 0; variant < std::min(sweep_[0].samples.variants.size(), most_sweep_variants);
         ++variant) {
      Line line = line_of(variant, is_cost, values_of);
      for (const Line::Point& point : line.points) heights.push_back(point.y);
      if (line.points.size() > 1) plot.lines.push_back(std::move(line));
    }
    if (plot.lines.empty() || stats::is_constant(heights)) return false;
    charts_.push_back({fmt::format("{} over {}", title, over_),
                       line_.held.empty() ? "" : "At " + point_text(line_.held), std::move(plot)});
    return true;
  }

  std::span<const Experiment> sweep_;
  const std::string& over_;
  const SweepLine& line_;
  std::vector<Chart>& charts_;
};

}  // namespace

std::vector<Chart> sweep_charts(std::span<const Experiment> sweep) {
  std::vector<Chart> charts;
  // Two values make a line only if no parameter has more.
  for (const std::size_t fewest_values : {3U, 2U}) {
    for (const std::string& over : sweep[0].setup.axes) {
      const std::vector<SweepLine> lines = lines_of(sweep, over);
      for (const SweepLine& line : std::span(lines).first(std::min(lines.size(), most_sweep_lines))) {
        if (line.values.size() >= fewest_values) LineCharts(sweep, over, line, charts).add_all();
      }
    }
    if (!charts.empty()) break;
  }
  return charts;
}

}  // namespace lodbench::runner
