#include "runners/formats/samples/sample_set.hpp"
#include "runners/gates/judge.hpp"
#include "runners/platform/context.hpp"
#include "runners/workflows/compare/match.hpp"
#include "runners/workflows/output/conclude.hpp"
#include "runners/workflows/workflows.hpp"

namespace lodbench::runner {

ExitCode compare_command(Session& session) {
  const Options& options = session.options;
  Words warnings;
  const MatchSettings settings = match_settings(options, warnings, session.problems);
  std::optional<SampleSet> old_set = read_sample_file(
      {result_file(options.paths[0]), options.ignored, session.problems, false, metrics_in_gates(settings)});
  std::optional<SampleSet> new_set = read_sample_file(
      {result_file(options.paths[1]), options.ignored, session.problems, false, metrics_in_gates(settings)});
  if (!old_set || !new_set || !session.problems.empty()) return session.report_problems();

  Result result = match_samples(std::move(*old_set), std::move(*new_set), settings, session.problems);
  const std::filesystem::path folder = claim_output_folder(session, "compare");
  for (const std::string& path : options.paths) {
    std::error_code error;
    for (const char* report : {"result.json", "samples.csv"}) {
      if (std::filesystem::equivalent(result_file(path), folder / report, error))
        session.problems.add({path, "", "the reports would replace this; choose another --out"});
    }
  }
  if (!session.problems.empty()) return session.report_problems();

  result.experiments = judge_once(std::move(result.experiments), ErrorRates());
  for (Experiment& experiment : result.experiments) {
    for (Check& check : experiment.checks) {
      if (check.verdict > Verdict::pass) check.repeat = shell_line(options.arguments);
    }
  }
  result.context = describe_context(options.revision.value_or(""), 1);
  result.context.append("compared", to_list(options.paths));
  result.warnings.insert(result.warnings.end(), warnings.begin(), warnings.end());
  return conclude(session, result, folder);
}

}  // namespace lodbench::runner
