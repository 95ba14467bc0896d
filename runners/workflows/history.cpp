#include <fmt/format.h>
#include <algorithm>

#include "core/support/text/encoding.hpp"
#include "runners/formats/stored/history_json.hpp"
#include "runners/report/history_report.hpp"
#include "runners/workflows/output/conclude.hpp"
#include "runners/workflows/output/output_folder.hpp"
#include "runners/workflows/workflows.hpp"

namespace lodbench::runner {

ExitCode history_add_command(Session& session) {
  const std::string target = session.options.to.value_or("");
  const std::string file = result_file(session.options.paths[0]);
  const std::optional<Result> result = read_given_result(session);
  if (result && result->context["selection"] == Value("--seeds"))
    session.problems.add({file, "", "its seeds were picked by hand, and would mislead; add a run without --seeds"});
  if (!result || !session.problems.empty()) return session.report_problems();
  try {
    const bool is_new = add_to_history(*result, target, session.problems);
    if (!session.problems.empty()) return session.report_problems();
    session.streams.out << (is_new ? "Added to " : "This run is already in ") << printable(target) << '\n';
    return ExitCode::pass;
  } catch (const std::runtime_error& error) {
    session.problems.add({target, "", fmt::format("could not be written ({})", error.what())});
    return session.report_problems(ExitCode::broken);
  }
}

ExitCode history_report_command(Session& session) {
  const std::optional<History> history = read_history(session.options.paths[0], session.problems);
  const std::filesystem::path folder = session.options.out.value_or("results/runs/history");
  const std::filesystem::path page = folder / "history.html";
  for (const std::filesystem::path& file : {page, folder / "steps.json"}) {
    if (!may_replace(file))
      session.problems.add({file.string(), "", "lodbench did not write this; choose another --out"});
  }
  if (!history || !session.problems.empty()) return session.report_problems();

  session.streams.out << history_text(*history);
  const Page drawn = history_page(*history);
  session.write(page, drawn.html);
  session.write(folder / "steps.json", history_steps_json(*history));
  write_charts(folder / "trends", drawn.charts, session.problems);
  if (!session.problems.empty()) return session.report_problems(ExitCode::broken);
  session.streams.err << "The trends are in " << printable(page.string()) << '\n';
  const bool fails = session.options.fail_on_step && std::ranges::any_of(history->trends, &Trend::is_alarming);
  return fails ? ExitCode::fail : ExitCode::pass;
}

}  // namespace lodbench::runner
