// Measures what each kind of a scenario's work takes on this machine. The scenario counts its work in a table, frame by
// frame; the runner times the same frames, and fits a cost to each column.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/src/stats/describe.hpp"
#include "core/src/stats/least_squares.hpp"
#include "runners/config/json_files.hpp"
#include "runners/config/params.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/platform/context.hpp"
#include "runners/workflows/workflows.hpp"

namespace lodbench::runner {
namespace {

constexpr const char* costs_format = "lodbench-costs";
constexpr int costs_format_version = 1;
constexpr const char* work_table_name = "work";
/// A method that tries all the levels, which the variants alone may not.
constexpr const char* survey_method = "survey";
/// Every frame is timed in several runs: as many as fit in the time, within these limits. Whatever else the machine is
/// doing only ever adds time, so a frame's time is a low quantile of them.
constexpr std::size_t fewest_passes = 3;
constexpr std::size_t most_passes = 15;
constexpr double calibration_s = 8;
constexpr double undisturbed_quantile = 0.15;
constexpr std::size_t turns_per_pass = 20;
constexpr int fitting_rounds = 4;
constexpr int cost_digits = 4;

/// One trial, with the work and the times of its measured frames.
struct Specimen {
  std::string name;
  std::shared_ptr<const TrialSource> source;
  RecordTable work{};
  /// By frame, and then by pass.
  std::vector<std::vector<double>> passes_ns{};
  std::vector<double> frames_ns{};

  [[nodiscard]] std::vector<double> work_in(std::size_t frame) const {
    std::vector<double> row;
    row.reserve(work.columns.size());
    for (const RecordColumn& column : work.columns) row.push_back(column.values[frame]);
    return row;
  }
  [[nodiscard]] double fitted_ns(std::size_t frame, std::span<const double> costs_ns) const {
    double sum_ns = 0;
    for (std::size_t column = 0; column < costs_ns.size(); ++column)
      sum_ns += std::isnan(costs_ns[column]) ? 0 : costs_ns[column] * work.columns[column].values[frame];
    return sum_ns;
  }
};

std::vector<Specimen> specimens_of(const PreparedPlan& prepared, Session& session) {
  const Config& config = prepared.plan.config;
  if (find_named(config.scenario->tables, work_table_name) == nullptr) {
    config.source.complain("scenario", fmt::format("{} does not count its work in a table called \"{}\", so it has no "
                                                   "costs to measure; market does",
                                                   config.scenario->name, work_table_name));
    return {};
  }
  std::vector<Specimen> specimens;
  for (std::size_t i = 0; i < config.variants.size(); ++i) {
    const TrialSource& source =
        *specimens.emplace_back(Specimen{config.variants[i].name, prepared.sources[0][i]}).source;
    if (source.facts() != specimens[0].source->facts())
      config.source.complain(item_place("variants", i),
                             "this is another world than the first variant's, and costs are "
                             "for one; calibrate each by itself");
    if (const std::string reason = source.why_not_recorded(work_table_name); !reason.empty())
      config.source.complain("params", "its work cannot be counted, as " + reason);
  }
  if (find_named(config.scenario->methods, survey_method) != nullptr && session.problems.empty() &&
      std::ranges::count(config.variants, survey_method, &Variant::method) == 0) {
    const Record params = params_at(config, prepared.plan.points[0].setup.point, config.variants.data());
    specimens.push_back(
        {survey_method, session.catalogue.prepare(config, params, survey_method, {}, session.problems)});
  }
  return specimens;
}

void count_work(Specimen& specimen, Seed seed) {
  specimen.source->get_ready(one_by_one);
  const std::unique_ptr<Simulation> simulation = specimen.source->start(seed);
  simulation->skip_metrics();
  simulation->keep_records(work_table_name);
  simulation->advance_to(specimen.source->timeline().end_s(), one_by_one);
  specimen.work = simulation->records(work_table_name);
  specimen.passes_ns.resize(specimen.work.rows());
  if (specimen.work.rows() == 0) throw std::runtime_error(specimen.name + " counted no frame of work");
}

/// The specimens take turns, so that all meet the same machine.
void time_frames(std::span<Specimen> specimens, Seed seed) {
  std::vector<std::unique_ptr<Simulation>> simulations;
  // The rows are a run's last steps.
  const auto start_of = [](const Specimen& specimen, std::size_t frame) {
    const Timeline timeline = specimen.source->timeline();
    return std::max(timeline.end_s() - static_cast<double>(specimen.work.rows() - frame) * timeline.step_s, 0.0);
  };
  for (const Specimen& specimen : specimens) {
    simulations.emplace_back(specimen.source->start(seed))->skip_metrics();
    simulations.back()->advance_to(start_of(specimen, 0), one_by_one);
  }
  for (std::size_t turn = 0; turn < turns_per_pass; ++turn) {
    for (std::size_t index = 0; index < specimens.size(); ++index) {
      Specimen& specimen = specimens[index];
      const std::size_t frames = specimen.work.rows();
      for (std::size_t frame = turn * frames / turns_per_pass; frame < (turn + 1) * frames / turns_per_pass; ++frame) {
        const double until_s = start_of(specimen, frame + 1);
        const double start_s = thread_cpu_s();
        simulations[index]->advance_to(until_s, one_by_one);
        specimen.passes_ns[frame].push_back(1e9 * (thread_cpu_s() - start_s));
      }
    }
  }
}

/// A frame's time scatters in proportion to its size, so each fit weighs the frames by the times that the last one gave
/// them. The cheap kinds of work are then not drowned by the dear ones.
std::vector<double> fit_costs(std::span<const Specimen> specimens) {
  std::vector<double> costs_ns;
  for (int round = 0; round < fitting_rounds; ++round) {
    stats::NonNegativeLeastSquares fit(specimens[0].work.columns.size());
    for (const Specimen& specimen : specimens) {
      const double mean_ns = stats::mean(specimen.frames_ns);
      for (std::size_t frame = 0; frame < specimen.frames_ns.size(); ++frame) {
        const double size_ns = std::max(round == 0 ? mean_ns : specimen.fitted_ns(frame, costs_ns), 1 + mean_ns / 100);
        fit.add(specimen.work_in(frame), specimen.frames_ns[frame], 1 / (size_ns * size_ns));
      }
    }
    costs_ns = fit.solve();
  }
  return costs_ns;
}

Record goodness_of_fit(const Specimen& specimen, std::span<const double> costs_ns) {
  std::vector<double> fitted_ns;
  std::vector<double> misses;
  for (std::size_t frame = 0; frame < specimen.frames_ns.size(); ++frame) {
    const double sum_ns = fitted_ns.emplace_back(specimen.fitted_ns(frame, costs_ns));
    misses.push_back(std::abs(sum_ns / std::max(specimen.frames_ns[frame], 1.0) - 1));
  }
  return {{"measured_us", round_to_digits(stats::mean(specimen.frames_ns) / 1e3, cost_digits)},
          {"fitted_us", round_to_digits(stats::mean(fitted_ns) / 1e3, cost_digits)},
          {"median_miss", round_to_digits(stats::quantile(misses, 0.5), 2)}};
}

Record measure_costs(std::span<Specimen> specimens, const Config& config) {
  for (Specimen& specimen : specimens) count_work(specimen, config.seed);
  const double until_s = thread_cpu_s() + calibration_s;
  for (std::size_t pass = 0; pass < fewest_passes || (pass < most_passes && thread_cpu_s() < until_s); ++pass)
    time_frames(specimens, config.seed);
  for (Specimen& specimen : specimens) {
    for (std::vector<double>& passes_ns : specimen.passes_ns)
      specimen.frames_ns.push_back(stats::quantile(passes_ns, undisturbed_quantile));
  }
  const std::vector<double> costs_ns = fit_costs(specimens);
  Record costs;
  for (std::size_t column = 0; column < costs_ns.size(); ++column) {
    if (!std::isnan(costs_ns[column]))
      costs.append(specimens[0].work.columns[column].name, round_to_digits(costs_ns[column], cost_digits));
  }
  Record fit;
  for (const Specimen& specimen : specimens) fit.set(specimen.name, goodness_of_fit(specimen, costs_ns));
  return {{"format", costs_format},
          {"format_version", costs_format_version},
          {"scenario", config.scenario->name},
          {"facts", specimens[0].source->facts()},
          {"context", machine_of(describe_context("", 1))},
          {"fit", std::move(fit)},
          {"nanoseconds", std::move(costs)}};
}

void print_costs(const Record& file, std::ostream& out) {
  for (const auto& [name, cost] : file["nanoseconds"].fields())
    out << fmt::format("  {:20} {:10.1f} ns\n", printable(name), cost.number());
  for (const auto& [name, fit] : file["fit"].fields()) {
    out << fmt::format("A frame of {} took {} µs, and {} µs by these costs, which miss the median frame by {:.0f}%\n",
                       printable(name), fit["measured_us"].number(), fit["fitted_us"].number(),
                       100 * fit["median_miss"].number());
  }
}

}  // namespace

ExitCode calibrate_command(Session& session) {
  session.options.point = session.options.point.value_or(0);
  const std::vector<PreparedPlan> plans = session.load_plans();
  if (plans.size() > 1) session.problems.add({session.options.paths[0], "", "this is a folder; name one config in it"});
  if (!session.problems.empty()) return session.report_problems();
  std::vector<Specimen> specimens = specimens_of(plans[0], session);

  const std::string target = session.options.to.value_or("");
  std::error_code error;
  if (std::filesystem::exists(target, error) && std::filesystem::file_size(target, error) != 0) {
    Problems ignored;
    if (read_json_file(target, ignored, largest_costs_bytes).value_or(Value())["format"].text_or("") != costs_format)
      session.problems.add({target, "", "this is not a file of costs, and is not replaced; give --to another name"});
  }
  if (!session.problems.empty()) return session.report_problems();

  const Record file = measure_costs(specimens, plans[0].plan.config);
  if (!session.write(target, to_json_text(file))) return session.report_problems(ExitCode::broken);
  session.streams.out << "Wrote " << printable(target) << '\n';
  print_costs(file, session.streams.out);
  return ExitCode::pass;
}

}  // namespace lodbench::runner
