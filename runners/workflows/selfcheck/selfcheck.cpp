#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/support/text/encoding.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/formats/stored/result_json.hpp"
#include "runners/gates/judge.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/platform/parallel.hpp"
#include "runners/report/formats.hpp"
#include "runners/workflows/compare/match.hpp"
#include "runners/workflows/output/output_folder.hpp"
#include "runners/workflows/output/progress_display.hpp"
#include "runners/workflows/selfcheck/findings.hpp"
#include "runners/workflows/workflows.hpp"

namespace lodbench::runner {
namespace {

/// Fewer runs than this say too little about the noise to draw from.
constexpr std::size_t fewest_runs = 8;
constexpr std::size_t seeds_run = 64;
/// Rehearsing longer looks would take minutes.
constexpr std::size_t longest_look = 4096;

/// Keeps the checks with a margin, but for those by group. If there are none, the first variant is checked against
/// itself on every metric.
void settle_checks(Experiment& experiment, const MatchSettings& settings) {
  std::erase_if(experiment.checks, [](const Check& check) {
    return !check.gate.has_margin() || check.gate.is_grouped() || check.family == Family::baseline;
  });
  experiment.checks = with_wildcards_expanded(experiment.checks, experiment.samples);
  if (!experiment.checks.empty() && !settings.gates && !settings.rel && !settings.abs) return;
  Group group{.name = experiment.setup.label};
  for (const Series& series : experiment.samples.variants[0].metrics) {
    if (!series.is_counter) group.columns.push_back({.name = series.name});
  }
  experiment.checks.clear();
  for (Check& check : checks_for(group, settings)) {
    check.gate.against = experiment.samples.variants[0].name;
    for (std::size_t i = experiment.samples.variants.size() > 1 ? 1 : 0;
         i < experiment.samples.variants.size() && check.gate.has_margin(); ++i) {
      experiment.checks.emplace_back(check).gate.variant = experiment.samples.variants[i].name;
    }
  }
}

void check_samples(const Experiment& experiment, const Source& source) {
  for (const Check& check : experiment.checks) {
    for (const std::string& variant : {check.gate.against, check.gate.variant}) {
      const Series* series = experiment.samples.series(variant, check.gate.metric);
      if (series == nullptr ||
          !std::ranges::all_of(series->values, [](double value) { return std::abs(value) < 1e150; })) {
        source.complain(experiment.setup.label,
                        fmt::format("{} of {} is missing or not finite in some run; repair that first",
                                    check.gate.metric, variant));
      } else if (series->values.size() < fewest_runs) {
        source.complain(experiment.setup.label,
                        fmt::format("it has {}, which say too little about the noise; give at least {}",
                                    counted(series->values.size(), "run"), fewest_runs));
      }
    }
  }
}

/// Experiments that come from one config, with its looks; or from none, with one look at the runs that they have.
Stage stage_of(std::vector<Experiment> experiments, const MatchSettings& settings, const Source& source) {
  Stage stage;
  const Record& config = experiments[0].setup.config;
  const auto setting = [&config](const char* group, const char* key, double usual, double lowest, double highest) {
    return std::clamp(config[group][key].optional_number().value_or(usual), lowest, highest);
  };
  const auto runs = static_cast<double>(experiments[0].samples.variants[0].metrics.empty()
                                            ? 0
                                            : experiments[0].samples.variants[0].metrics[0].values.size());
  stage.looks = Replicates{static_cast<std::size_t>(setting("replicates", "first", runs, 2, longest_look)),
                           static_cast<std::size_t>(setting("replicates", "max", runs, 2, longest_look))}
                    .looks();
  const auto points = static_cast<double>(config.empty() ? 1 : experiments.size());
  stage.rates = {setting("error_rates", "false_pass", stage.rates.false_pass, 1e-12, 0.25),
                 points * setting("error_rates", "false_fail", stage.rates.false_fail, 1e-12, 0.25)};
  for (Experiment& experiment : experiments) {
    settle_checks(experiment, settings);
    check_samples(experiment, source);
  }
  if (std::ranges::all_of(experiments, [](const Experiment& experiment) { return experiment.checks.empty(); }))
    source.complain("", "it has no metric to check; see --gates");
  stage.experiments = std::move(experiments);
  return stage;
}

/// Runs every variant, and the first two seeds twice, to learn whether a seed repeats its run.
std::vector<Experiment> sample_config(const PreparedPlan& prepared, const RunSettings& settings, Session& session,
                                      Words& warnings) {
  const Config& config = prepared.plan.config;
  ProgressDisplay progress(session.streams.err, session.streams.err_terminal);
  TrialStore store;
  std::vector<Experiment> experiments =
      run_seeds(prepared, seeds_from(config.seed, std::clamp(config.replicates.max, 2 * fewest_runs, seeds_run)),
                settings, store, progress);
  if (experiments[0].verdict() != Verdict::none) return experiments;
  store.clear();
  const PreparedPlan first_point{{config, {prepared.plan.points[0]}}, {prepared.sources[0]}};
  const Experiment again = run_seeds(first_point, seeds_from(config.seed, 2), settings, store, progress)[0];

  for (const VariantSamples& variant : again.samples.variants) {
    for (const Series& series : variant.metrics) {
      const Series* first = experiments[0].samples.series(variant.name, series.name);
      if (first == nullptr || std::equal(series.values.begin(), series.values.end(), first->values.begin())) continue;
      warnings.push_back(
          fmt::format("Warning: {} of {} changes between runs of one seed. Seed every draw, or ignore the metric if it "
                      "is a timing.",
                      series.name, variant.name));
    }
  }
  for (Experiment& experiment : experiments)
    std::ranges::transform(config.gates, std::back_inserter(experiment.checks), open_check);
  return experiments;
}

std::vector<Experiment> experiments_in(const SampleSet& set) {
  std::vector<Experiment> experiments;
  for (const Group& group : set.groups) {
    Experiment& experiment = experiments.emplace_back(Experiment{.setup = {.name = set.file, .label = group.name},
                                                                 .samples = {.variants = {{.name = "the samples"}}}});
    for (const Column& column : group.columns) {
      if (column.sense != Sense::shown_only) experiment.samples.variants[0].metrics.add({column.name, column.values});
    }
  }
  return experiments;
}

std::optional<double> cost_of_a_seed(const Stage& stage, std::optional<double> run_s) {
  double total_s = 0;
  for (const Experiment& experiment : stage.experiments) {
    for (const VariantSamples& variant : experiment.samples.variants) total_s += run_s.value_or(variant.trial_s);
    // A comparison takes two runs for each seed.
    if (experiment.samples.variants.size() == 1 && experiment.setup.config.empty()) total_s += run_s.value_or(0);
  }
  return total_s > 0 ? std::optional(total_s) : std::nullopt;
}

/// Whichever the file is. `plans` keeps a config's logs alive.
Result gather(Session& session, const RunSettings& settings, std::vector<PreparedPlan>& plans) {
  const std::string file = result_file(session.options.paths[0]);
  const std::optional<std::string> text = read_text_file(file, session.problems);
  Problems not_json;
  const Value document = text ? parse_json(*text, file, not_json).value_or(Value()) : Value();
  Result result;
  if (!text) return result;
  if (document["format"].is_text())
    return result_from_json(document, file, gate_kinds(), session.problems).value_or(Result());
  if (document["scenario"].is_text() || document["params"].is_record() || document["gates"].is_list() ||
      document["variants"].is_list()) {
    plans = session.load_plans();
    session.require_permission(plans);
    if (session.problems.empty()) result.experiments = sample_config(plans[0], settings, session, result.warnings);
  } else if (const std::optional<SampleSet> set =
                 read_samples(*text, {file, session.options.ignored, session.problems})) {
    result.experiments = experiments_in(*set);
  }
  return result;
}

/// Without the metrics that the user ignores.
std::map<std::string, std::vector<Experiment>> checked_by_config(std::vector<Experiment> experiments,
                                                                 Session& session) {
  std::map<std::string, std::vector<Experiment>> by_config;
  const SampleInput input{session.options.paths[0], session.options.ignored, session.problems};
  for (Experiment& experiment : experiments) {
    std::erase_if(experiment.checks, [&input](const Check& check) { return input.ignores(check.gate.metric); });
    for (VariantSamples& variant : experiment.samples.variants) {
      for (const Series& series : std::exchange(variant.metrics, {})) {
        if (!input.ignores(series.name)) variant.metrics.add(series);
      }
    }
    by_config[experiment.setup.name].push_back(std::move(experiment));
  }
  return by_config;
}

}  // namespace

ExitCode selfcheck_command(Session& session) {
  const RunSettings settings = session.run_settings();
  Budget budget{.minutes = session.options.minutes.value_or(5), .threads = session.threads()};
  Words warnings;
  const MatchSettings match = match_settings(session.options, warnings, session.problems);
  const std::filesystem::path target = std::filesystem::path(session.options.out.value_or("")) / "selfcheck.json";
  if (session.options.out && !may_replace(target))
    session.problems.add({target.string(), "", "lodbench did not write this; choose another --out"});
  std::vector<PreparedPlan> plans;
  Result gathered = gather(session, settings, plans);
  if (!session.problems.empty()) return session.report_problems();
  if (!plans.empty() && trouble_of(gathered.experiments).any()) {
    for (Experiment& experiment : gathered.experiments) {
      experiment.checks.clear();
      for (TrialFailure& failure : experiment.samples.trouble.failures) failure.origin.log.clear();
    }
    session.streams.err << to_console(gathered, session.streams.err_terminal.colour);
    return gathered.verdict() == Verdict::error ? ExitCode::broken : ExitCode::inconclusive;
  }

  std::map<std::string, Stage> stages;
  const Source source(session.options.paths[0], session.problems);
  for (auto& [name, experiments] : checked_by_config(std::move(gathered.experiments), session))
    stages[name] = stage_of(std::move(experiments), match, source);
  if (stages.empty()) source.complain("", "it holds no experiments; give the result of a run");
  if (!session.problems.empty()) return session.report_problems();

  List findings;
  for (const auto& [name, stage] : stages) {
    budget.seed_s = cost_of_a_seed(stage, session.options.seconds_per_run);
    findings.emplace_back(findings_record(name, stage, rehearse(stage, parallel_for_on(session.threads())), budget));
    session.streams.out << findings_text(findings.back().record()) << std::flush;
  }
  warnings.insert(warnings.end(), gathered.warnings.begin(), gathered.warnings.end());
  for (const std::string& warning : warnings) session.streams.out << printable(warning) << '\n';
  const Record document{{"format", "lodbench-selfcheck"},
                        {"format_version", 1},
                        {"warnings", to_list(warnings)},
                        {"configs", std::move(findings)}};
  if (session.options.out && !session.write(target, to_json_text(document)))
    return session.report_problems(ExitCode::broken);
  return ExitCode::pass;
}

}  // namespace lodbench::runner
