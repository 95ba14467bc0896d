// The verdicts come first, troubled ones at the top. Then each config has its sweep, its replay and its points.
#include "runners/report/page/run_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/numbers.hpp"
#include "runners/model/scaling.hpp"
#include "runners/report/hunt_table.hpp"
#include "runners/report/page/run_charts.hpp"
#include "runners/report/tuning.hpp"

namespace lodbench::runner {
namespace {

/// These keep the page of a huge run small enough to open. result.json has everything.
constexpr std::size_t most_checks = 2000;
constexpr std::size_t most_points_in_detail = 24;
constexpr std::size_t most_configs = 60;
constexpr std::size_t most_failures = 5;
constexpr std::size_t most_gauges_saved = 30;
/// With more points than this, the checks of those that pass are folded away.
constexpr std::size_t most_open_points = 6;

std::string verdict_markup(Verdict verdict) {
  return fmt::format(R"(<span class="{}">{}</span>)", verdict_name(verdict), verdict_sign(verdict_name(verdict)));
}

bool is_troubled(const Experiment& experiment) {
  return experiment.verdict() > Verdict::pass;
}

class RunPage {
 public:
  explicit RunPage(const Result& result) : result_(result), sweeps_(sweeps_of(result)) {
    sweeps_.resize(std::min(sweeps_.size(), most_configs));
  }

  Page write() && {
    const std::string name = sweeps_.size() == 1 ? sweeps_[0][0].setup.name : "lodbench";
    page_.markup(fmt::format("<h1>{}: {}</h1>\n", markup_escaped(name), verdict_markup(result_.verdict())));
    page_.element("p", tally_line(result_) + ".");
    page_.paragraphs(caveats(result_), R"(class="soft")");
    add_contents();
    add_verdicts();
    if (!result_.tuning.empty()) {
      page_.element("h2", "The search");
      page_.charts(std::array{frontier_chart(result_.tuning)}, "tune");
      page_.table(tuning_table(result_.tuning));
    }
    if (!result_.hunt.empty()) {
      page_.element("h2", "The hunt");
      page_.charts(hunt_charts(result_.hunt), "hunt");
      page_.table(hunt_table(result_.hunt));
    }
    for (std::size_t i = 0; i < sweeps_.size(); ++i) add_config(i);
    if (const Table scaling = scaling_table(result_); scaling.size() > 1) {
      page_.element("h2", "Exponents");
      page_.table(scaling);
    }
    page_.element("h2", "This run");
    page_.element("p", context_line(result_), R"(class="soft")");
    return std::move(page_).finish(fmt::format("{}: {}", name, verdict_sign(verdict_name(result_.verdict()))));
  }

 private:
  void add_contents() {
    if (sweeps_.size() < 2) return;
    page_.markup("<nav>");
    for (std::size_t i = 0; i < sweeps_.size(); ++i)
      page_.element("a", sweeps_[i][0].setup.name, fmt::format(R"(href="#config-{}")", i));
    page_.markup("</nav>\n");
  }

  void add_verdicts() {
    const auto has_verdicts = [](const Experiment& one) {
      return !one.checks.empty() || !one.trouble().failures.empty();
    };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(result_.experiments, has_verdicts));
    if (count == 0) return;
    page_.element("h2", "Verdicts");
    page_.element("p",
                  "The shaded range is allowed. The dot is what was found, and the bar its interval, its range over "
                  "the runs, or the middle half of the timings.",
                  R"(class="soft")");
    for (const Experiment& experiment : result_.experiments) {
      if (is_troubled(experiment)) add_checks(experiment);
    }
    if (count > most_open_points) page_.markup("<details><summary>The points without trouble</summary>\n");
    for (const Experiment& experiment : result_.experiments) {
      if (has_verdicts(experiment) && !is_troubled(experiment)) add_checks(experiment);
    }
    if (count > most_open_points) page_.markup("</details>\n");
    if (checks_shown_ >= most_checks) page_.element("p", "summary.md and result.json have the rest.");
  }

  void add_checks(const Experiment& experiment) {
    if (checks_shown_++ >= most_checks) return;
    page_.element("h3", experiment.setup.label);
    const std::vector<TrialFailure> failures = experiment.trouble().failures;
    for (const TrialFailure& failure : std::span(failures).first(std::min(failures.size(), most_failures)))
      page_.element("pre", joined(failure_story(failure), "\n"));
    std::vector<Check> checks = experiment.checks;
    std::ranges::stable_partition(checks, [](const Check& check) { return check.verdict > Verdict::pass; });
    for (const Check& check : checks) {
      if (is_folded(check) || checks_shown_++ >= most_checks) continue;
      const Gauge gauge = gauge_of(check, experiment);
      page_.markup("<div class=\"check\">" + verdict_markup(check.verdict));
      page_.element("span", gauge.title);
      page_.markup(gauge_svg(gauge));
      page_.element("span", gauge.text);
      if (needs_telling(check, experiment)) {
        page_.markup("<div class=\"story\">");
        page_.paragraphs(check_story(check));
        for (const std::string& command : {check.repeat, check.accept}) {
          if (!command.empty()) page_.element("pre", command);
        }
        page_.markup("</div>");
      }
      page_.markup("</div>\n");
    }
    page_.paragraphs({baseline_line(experiment)}, R"(class="soft")");
  }

  void add_config(std::size_t index) {
    const std::span<const Experiment> sweep = sweeps_[index];
    page_.element("h2", sweeps_.size() > 1 ? sweep[0].setup.name : "Details", fmt::format(R"(id="config-{}")", index));
    page_.charts(sweep_charts(sweep), sweep[0].setup.name);
    std::vector<const Experiment*> points;
    for (const Experiment& experiment : sweep) {
      if (!experiment.observation.recording.empty()) add_recording(experiment);
      points.push_back(&experiment);
    }
    if (points.size() > most_points_in_detail) {
      std::ranges::stable_partition(points, [](const Experiment* one) { return is_troubled(*one); });
      points.resize(most_points_in_detail);
    }
    for (const Experiment* experiment : points) add_point(*experiment, sweep.size() <= 2 || is_troubled(*experiment));
    if (points.size() < sweep.size())
      page_.element("p", fmt::format("result.json has {} more.", counted(sweep.size() - points.size(), "point")));
  }

  void add_recording(const Experiment& experiment) {
    const Value& replay = experiment.observation.recording["replay"];
    if (replay.is_record()) {
      const double stride = replay["stride"].optional_number().value_or(1);
      page_.element("h3",
                    fmt::format("Seed {} of {}{}",
                                exact_text(experiment.observation.recording["seed"].optional_number().value_or(0)),
                                experiment.setup.label,
                                stride > 1 ? fmt::format(", with one entity in {}", exact_text(stride)) : ""));
      if (experiment.observation.recording["is_worst"] == Value(true)) {
        const std::optional<double> parts_s = replay["parts_s"].optional_number();
        page_.element(
            "p",
            "This is the worst seed of a check that did not pass." +
                (parts_s ? fmt::format(" The replay opens at {} s, where the two sides part.", rounded_text(*parts_s))
                         : ""),
            R"(class="soft")");
      }
      page_.replay(replay);
    }
    page_.charts(figure_charts(experiment), experiment.setup.label);
  }

  void add_point(const Experiment& experiment, bool is_open) {
    page_.markup(is_open ? "<details open>" : "<details>");
    page_.element("summary", experiment.setup.label);
    page_.paragraphs({facts_line(experiment), cost_line(experiment)});
    page_.paragraphs(timing_lines(experiment));
    page_.paragraphs(experiment.notes());
    if (!experiment.observation.timed_on.empty())
      page_.element("p", "Timed on " + experiment.observation.timed_on["cpu"].text_or("another machine"),
                    R"(class="soft")");
    page_.charts(difference_charts(experiment), experiment.setup.label);
    page_.charts(record_charts(experiment), experiment.setup.label);
    page_.charts(experiment_charts(experiment), experiment.setup.label);
    page_.markup(experiment.checks.empty() ? "<details open>" : "<details>");
    page_.element("summary", "All metrics", R"(class="soft")");
    page_.table(metric_table(experiment));
    page_.markup("</details></details>\n");

    std::vector<Gauge> gauges;
    for (const Check& check : experiment.checks) {
      if (!is_folded(check) && gauges.size() < most_gauges_saved) gauges.push_back(gauge_of(check, experiment));
    }
    if (!gauges.empty()) page_.save({"Checks", experiment.setup.label, std::move(gauges)}, experiment.setup.label);
  }

  const Result& result_;
  std::vector<std::span<const Experiment>> sweeps_;
  PageWriter page_;
  std::size_t checks_shown_ = 0;
};

}  // namespace

Page run_page(const Result& result) {
  return RunPage(result).write();
}

}  // namespace lodbench::runner
