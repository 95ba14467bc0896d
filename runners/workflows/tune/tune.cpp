#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/encoding.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/report/columns.hpp"
#include "runners/report/tuning.hpp"
#include "runners/workflows/output/conclude.hpp"
#include "runners/workflows/output/progress_display.hpp"
#include "runners/workflows/output/written_config.hpp"
#include "runners/workflows/tune/outcome.hpp"
#include "runners/workflows/tune/tuned_config.hpp"
#include "runners/workflows/workflows.hpp"

namespace lodbench::runner {
namespace {

void check_tunable(const Config& config, const RunSettings& settings) {
  if (!config.tune) {
    config.source.complain("tune", R"(this is missing; add "tune": {"variant": NAME, "search": {PATH: [values]}})");
    return;
  }
  const auto judges_samples = [&config](const Gate& gate) {
    return gate.variant == config.tune->variant && !gate.is_timed();
  };
  if (std::ranges::none_of(config.gates, judges_samples))
    config.source.complain(
        "gates", fmt::format("none judges the results of {}, so anything would pass; add one", config.tune->variant));
  if (!settings.observing.timing && !config.tune->minimizes_error && config.tune->cost_metric.empty()) {
    config.source.complain(
        "tune",
        R"(without timing there is no cost; drop --no-timing, name a work counter as "cost", or minimize "error")");
  }
}

/// Whether the search ended before its costs and verdicts were all known.
const Candidate* interrupted(const std::vector<Candidate>& candidates) {
  const auto found = std::ranges::find_if(
      candidates, [](const Candidate& candidate) { return trouble_of(candidate.experiments).cut_short; });
  return found == candidates.end() ? nullptr : &*found;
}

/// The one to show when there is no winner.
const Candidate& nearest_miss(const std::vector<Candidate>& candidates) {
  return *std::ranges::min_element(
      candidates, {}, [](const Candidate& candidate) { return std::pair(candidate.verdict, candidate.error); });
}

/// A cost that could not be had ends the search, rather than leaving the winner to chance.
std::vector<Experiment> cost_failure(const std::vector<Candidate>& candidates, const TuneSettings& tune) {
  std::vector<Experiment> experiments = nearest_miss(candidates).experiments;
  experiments[0].samples.trouble.failures.push_back({tune.variant,
                                                     experiments[0].samples.seeds[0],
                                                     fmt::format("it did not report its cost, {}", tune.cost_metric),
                                                     {}});
  return experiments;
}

}  // namespace

ExitCode tune_command(Session& session) {
  const RunSettings settings = session.run_settings();
  const std::vector<PreparedPlan> plans = session.load_plans();
  session.require_permission(plans);
  if (plans.size() > 1) session.problems.add({session.options.paths[0], "", "this is a folder; name one config in it"});
  if (session.problems.empty()) check_tunable(plans[0].plan.config, settings);
  if (!session.problems.empty()) return session.report_problems();

  const Config& config = plans[0].plan.config;
  std::vector<Candidate> candidates = prepare_candidates(config, session.catalogue, session.fingerprints);
  const std::filesystem::path folder = claim_output_folder(session, config.name + "-tune");
  const std::filesystem::path target = session.options.to.value_or((folder / "tuned.json").string());
  if (!may_hold_written_config(target, config.name, config))
    session.problems.add({target.string(), "",
                          "this would be replaced, but is not what a search of this config wrote; remove it, or name "
                          "another file with --to"});
  if (!session.problems.empty()) return session.report_problems();

  ProgressDisplay progress(session.streams.err, session.streams.err_terminal);
  screen(candidates, settings, progress);
  const Candidate* winner = choose_winner(candidates, *config.tune);
  Result result{.context = session.context()};
  if (const Candidate* unfinished = interrupted(candidates)) {
    result.experiments = unfinished->experiments;
    winner = nullptr;
  } else if (winner == nullptr) {
    result.experiments = nearest_miss(candidates).experiments;
    result.warnings.emplace_back("No setting passed. The checks shown are those of the nearest miss.");
  } else if (!winner->cost && !config.tune->minimizes_error) {
    result.experiments = cost_failure(candidates, *config.tune);
    winner = nullptr;
  } else {
    result.experiments = confirm(*winner, settings, progress);
    const std::string name = experiment_label(config.tune->variant, winner->setting);
    if (result.verdict() != Verdict::pass) {
      result.warnings.push_back(
          fmt::format("{} won the search, but was not confirmed on unused seeds, so no config was written. Take it out "
                      "of the search, or use more seeds.",
                      name));
    } else if (session.write(target,
                             to_json_text(tuned_config(config, winner->setting,
                                                       target.parent_path().empty() ? "." : target.parent_path())))) {
      result.warnings.push_back(
          fmt::format("{} won, and was confirmed on unused seeds. Its config is {}", name, target.string()));
    }
  }
  // A config left by an earlier search would pass for the outcome of this one.
  if (std::error_code error; result.verdict() != Verdict::pass && !session.options.to)
    std::filesystem::remove(target, error);

  result.tuning = tuning_record(candidates, winner, *config.tune);
  for (const std::string& line : aligned(tuning_table(result.tuning))) session.streams.out << line << '\n';
  session.streams.out << '\n';
  return conclude(session, result, folder);
}

}  // namespace lodbench::runner
