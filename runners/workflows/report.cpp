#include "core/support/text/encoding.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/report/formats.hpp"
#include "runners/workflows/output/conclude.hpp"
#include "runners/workflows/output/output_folder.hpp"
#include "runners/workflows/workflows.hpp"

namespace lodbench::runner {

ExitCode report_command(Session& session) {
  const std::filesystem::path file = result_file(session.options.paths[0]);
  std::optional<Result> result = read_given_result(session);
  if (!session.options.out) session.options.out = file.has_parent_path() ? file.parent_path().string() : ".";
  const std::filesystem::path folder = claim_output_folder(session, "");
  std::error_code error;
  const bool is_its_own = std::filesystem::equivalent(file, folder / "result.json", error);
  if (!is_its_own && session.problems.empty() && std::filesystem::exists(folder / "result.json", error) &&
      read_file(file.string()) != read_file((folder / "result.json").string()))
    session.problems.add({folder.string(), "", "this holds another result and its reports; choose another --out"});
  if (!result || !session.problems.empty()) return session.report_problems();

  // A copy keeps whatever a later lodbench has put in it.
  if (!is_its_own) session.write(folder / "result.json", read_file(file.string()));
  write_reports(folder, *result, session.options.inconclusive, session.problems);
  session.streams.out << to_console(*result, session.streams.out_terminal.colour);
  if (!session.problems.empty()) return session.report_problems(ExitCode::broken);
  session.streams.err << "Reports are in " << printable(folder.string()) << '\n';
  return ExitCode::pass;
}

}  // namespace lodbench::runner
