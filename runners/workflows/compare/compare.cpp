#include "runners/formats/samples/sample_set.hpp"
#include "runners/gates/judge.hpp"
#include "runners/model/gate_kind.hpp"
#include "runners/platform/context.hpp"
#include "runners/workflows/compare/captures.hpp"
#include "runners/workflows/compare/match.hpp"
#include "runners/workflows/output/conclude.hpp"
#include "runners/workflows/workflows.hpp"

#include <algorithm>

namespace lodbench::runner {
namespace {

/// Of two files with a row for each run. It is of no use if the session then has problems.
Result compare_runs(Session& session, const MatchSettings& settings) {
  const Options& options = session.options;
  const auto reads_rows = [](const Gate& gate) { return gate.is_grouped() || !gate.kind->recipes(gate).empty(); };
  if (!options.where.empty() || options.skip > 0 || std::ranges::any_of(gates_of(settings), reads_rows)) {
    session.problems.add(
        {options.paths[0], "",
         "--where, --skip and gates on rows are for records; if this is the rows of one run, pass --records"});
    return {};
  }
  const auto read = [&](const std::string& path) {
    return read_sample_file({result_file(path), options.ignored, session.problems, false, metrics_in_gates(settings)});
  };
  std::optional<SampleSet> old_set = read(options.paths[0]);
  std::optional<SampleSet> new_set = read(options.paths[1]);
  if (!old_set || !new_set || !session.problems.empty()) return {};
  Result result = match_samples(std::move(*old_set), std::move(*new_set), settings, session.problems);
  if (session.problems.empty()) result.experiments = judge_once(std::move(result.experiments), ErrorRates());
  return result;
}

}  // namespace

ExitCode compare_command(Session& session) {
  const Options& options = session.options;
  Words warnings;
  const MatchSettings settings = match_settings(options, warnings, session.problems);
  Result result = compares_records(options) ? compare_records(session, settings) : compare_runs(session, settings);
  if (!session.problems.empty()) return session.report_problems();
  const std::filesystem::path folder = claim_output_folder(session, "compare");
  for (const std::string& path : options.paths) {
    std::error_code error;
    for (const char* report : {"result.json", "samples.csv"}) {
      if (std::filesystem::equivalent(result_file(path), folder / report, error))
        session.problems.add({path, "", "the reports would replace this; choose another --out"});
    }
  }
  if (!session.problems.empty()) return session.report_problems();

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
