#include "runners/workflows/output/conclude.hpp"

#include <algorithm>

#include "core/support/text/encoding.hpp"
#include "runners/formats/stored/journal_json.hpp"
#include "runners/formats/stored/result_json.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/report/formats.hpp"
#include "runners/report/phrases.hpp"
#include "runners/workflows/output/evidence.hpp"
#include "runners/workflows/output/output_folder.hpp"

namespace lodbench::runner {
namespace {

ExitCode exit_code(const Result& result, Inconclusive inconclusive) {
  if (result.verdict() == Verdict::error) return ExitCode::broken;
  if (result.verdict() == Verdict::fail) return ExitCode::fail;
  const auto is_open = [inconclusive](const Check& check) { return check.is_open(inconclusive); };
  const auto has_open = [&](const Experiment& experiment) {
    return (experiment.trouble().cut_short && inconclusive != Inconclusive::pass) ||
           std::ranges::any_of(experiment.checks, is_open);
  };
  if (std::ranges::none_of(result.experiments, has_open)) return ExitCode::pass;
  return inconclusive == Inconclusive::fail ? ExitCode::fail : ExitCode::inconclusive;
}

}  // namespace

std::optional<Result> read_given_result(Session& session) {
  const std::filesystem::path file = result_file(session.options.paths[0]);
  std::error_code error;
  const auto written = std::filesystem::last_write_time(file, error);
  if (!error && file.filename() == "result.json" &&
      std::filesystem::last_write_time(file.parent_path() / journal_name, error) > written)
    session.streams.err << "warning: " << printable(file.string())
                        << " is from before the last run there, which has not finished\n";
  return read_result(file.string(), gate_kinds(), session.problems);
}

std::filesystem::path claim_output_folder(Session& session, const std::string& name) {
  std::filesystem::path folder = session.options.out.value_or("results/runs/" + file_name_for(name));
  if (session.problems.empty()) prepare_output_folder(folder, session.problems);
  return folder;
}

ExitCode conclude(Session& session, Result& result, const std::filesystem::path& folder) {
  keep_evidence(folder, result, session.options, session.problems);
  write_result(folder, result, session.problems);
  write_reports(folder, result, session.options.inconclusive, session.problems);
  // The verdict does not hang on the job's page.
  Problems of_summary;
  add_to_step_summary(result, of_summary);
  for (const Problem& problem : of_summary.listed())
    session.streams.err << "warning: " << printable(problem.text()) << '\n';
  session.streams.out << to_console(result, session.streams.out_terminal.colour) << std::flush;
  if (!session.problems.empty()) return session.report_problems(ExitCode::broken);
  // Whoever reads only stderr must still learn why the run broke.
  if (const Trouble trouble = trouble_of(result.experiments);
      !trouble.failures.empty() &&
      !(session.streams.out_terminal.interactive && session.streams.err_terminal.interactive)) {
    session.streams.err << printable(joined(failure_story(trouble.failures[0]), "\n"), true) << '\n';
  }
  session.streams.err << "Reports are in " << printable(folder.string()) << '\n';
  return exit_code(result, session.options.inconclusive);
}

}  // namespace lodbench::runner
