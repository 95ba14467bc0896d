#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/encoding.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/formats/stored/baseline_json.hpp"
#include "runners/platform/file_turn.hpp"
#include "runners/workflows/output/conclude.hpp"
#include "runners/workflows/workflows.hpp"

namespace lodbench::runner {
namespace {

bool has_missing_values(const Experiment& experiment) {
  return std::ranges::any_of(experiment.samples.variants, [](const VariantSamples& variant) {
    return std::ranges::any_of(variant.metrics, [](const Series& series) {
      return std::ranges::any_of(series.values, [](double value) { return !std::isfinite(value); });
    });
  });
}

void check_acceptable(const Result& result, const Source& source) {
  if (result.context["selection"].is_text()) {
    source.complain("", fmt::format("it holds only part of a config ({}); accept a run of all of it",
                                    result.context["selection"].text()));
  }
  if (result.experiments.empty()) source.complain("", "it holds no experiments; accept the result of a run");
  for (const Experiment& experiment : result.experiments) {
    if (experiment.setup.world.empty()) {
      source.complain("", "it does not say what was simulated; accept the result of \"run\", not of \"compare\"");
    } else if (!experiment.trouble().failures.empty() || has_missing_values(experiment)) {
      source.complain(experiment.setup.label, "trials failed; repair that, and accept a run without errors");
    } else if (experiment.trouble().cut_short || experiment.samples.seeds.size() < 2) {
      source.complain(experiment.setup.label,
                      "it was cut short, or has fewer than 2 seeds; accept a whole run with more");
    }
  }
}

std::string summary_of(const Experiment& experiment, const BaselineExperiment& accepted) {
  const bool has_failed_gate = std::ranges::any_of(experiment.checks, [](const Check& check) {
    return check.family == Family::fidelity && check.verdict == Verdict::fail;
  });
  const bool lacks_speed = accepted.variants.size() > 1 && accepted.machine.empty();
  return fmt::format("{}: {}, {}{}{}", experiment.setup.label, counted(accepted.variants.size(), "variant"),
                     counted(accepted.seeds.size(), "seed"),
                     lacks_speed ? "; no speed-up, which needs 10 timed pairs" : "",
                     has_failed_gate ? "; its own gates fail, and will go on failing" : "");
}

}  // namespace

ExitCode accept_command(Session& session) {
  const std::string target = session.options.to.value_or("");
  const std::string file = result_file(session.options.paths[0]);
  const std::optional<Result> result = read_given_result(session);
  if (result) check_acceptable(*result, Source(file, session.problems));

  // From reading the file to replacing it, no other accept may come between.
  const FileTurn turn(target);
  // The file may hold other configs' baselines, which stay. Anything that is not a baseline is never replaced.
  Baseline baseline;
  std::error_code error;
  if (std::filesystem::exists(target, error) && std::filesystem::file_size(target, error) != 0)
    baseline = read_baseline(target, session.problems).value_or(Baseline());
  if (!result || !session.problems.empty()) return session.report_problems();

  const auto is_replaced = [&result](const BaselineExperiment& old) {
    return std::ranges::any_of(result->experiments,
                               [&old](const Experiment& one) { return one.setup.name == old.name; });
  };
  std::erase_if(baseline, is_replaced);
  Words lines;
  for (const Experiment& experiment : result->experiments)
    lines.push_back(summary_of(experiment, baseline.emplace_back(to_baseline(experiment, result->context))));
  std::ranges::stable_sort(baseline, {}, &BaselineExperiment::name);

  if (!session.write(target, to_json_text(baseline_to_record(baseline))))
    return session.report_problems(ExitCode::broken);
  session.streams.out << "Accepted into " << printable(target) << '\n';
  for (const std::string& line : lines) session.streams.out << "  " << printable(line) << '\n';
  return ExitCode::pass;
}

}  // namespace lodbench::runner
