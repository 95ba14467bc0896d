#include <fmt/format.h>

#include <cmath>

#include "core/support/text/numbers.hpp"
#include "runners/platform/parallel.hpp"
#include "runners/workflows/workflows.hpp"

#include "runners/formats/json/json.hpp"
#include "runners/report/formats.hpp"

namespace lodbench::runner {
namespace {

void print_frames(Simulation& simulation, const Timeline& timeline, double every_s, const ParallelFor& parallel_for,
                  std::ostream& out) {
  const double steps_per_frame = std::max(1.0, std::round(every_s / timeline.step_s));
  for (std::uint64_t count = 0; out; ++count) {
    const double planned_s = static_cast<double>(count) * steps_per_frame * timeline.step_s;
    const bool is_last = planned_s >= timeline.end_s() - timeline.step_s * 1e-6;
    const double time_s = is_last ? timeline.end_s() : planned_s;
    simulation.advance_to(time_s, parallel_for);

    // Twelve digits hide the rounding of the product, so that 7 steps of 0.01 s read 0.07.
    Record frame = simulation.frame();
    Record line{{"time_s", parse_number(fmt::format("{:.12g}", time_s))},
                {"state_hash", fmt::format("{:016x}", simulation.state_hash())}};
    for (const Field& field : frame) line.append(field.key, std::move(*frame.find(field.key)));
    out << to_json_line(std::move(line)) << '\n';
    if (is_last || simulation.finished()) return;
  }
}

ExitCode print_records(Session& session, const Config& config, const TrialSource& source, const std::string& table) {
  const std::vector<TableInfo>& tables = config.scenario->tables;
  if (find_named(tables, table) == nullptr) {
    session.problems.add(
        {"--records", "",
         fmt::format("{} has no table \"{}\"; {}", config.scenario->name, table, suggestion(table, names_of(tables)))});
  } else if (const std::string reason = source.why_not_recorded(table); !reason.empty()) {
    session.problems.add({"--records", "", fmt::format("there is no table {}, as {}", table, reason)});
  }
  if (session.options.every_s)
    session.problems.add({"--every", "", "a table of records has no frames; leave this out"});
  if (!session.problems.empty()) return session.report_problems();
  source.get_ready(parallel_for_on(session.threads()));
  const std::unique_ptr<Simulation> simulation = source.start(session.options.seed.value_or(config.seed));
  simulation->keep_records(table);
  simulation->advance_to(source.timeline().end_s(), parallel_for_on(session.threads()));
  write_records_csv(simulation->records(table), session.streams.out);
  return ExitCode::pass;
}

}  // namespace

ExitCode trace_command(Session& session) {
  const std::size_t threads = session.threads();
  session.options.point = session.options.point.value_or(0);
  const std::vector<PreparedPlan> plans = session.load_plans();
  if (plans.size() > 1) session.problems.add({session.options.paths[0], "", "this is a folder; name one config in it"});
  if (!session.problems.empty()) return session.report_problems();

  const Config& config = plans[0].plan.config;
  const std::string name = session.options.variant.value_or(config.variants[0].name);
  const Variant* variant = find_named(config.variants, name);
  if (variant == nullptr) {
    session.problems.add({"--variant", "",
                          fmt::format("{} has no variant \"{}\"; {}", config.source.file(), name,
                                      suggestion(name, names_of(config.variants)))});
    return session.report_problems();
  }
  const auto& source = plans[0].sources[0][static_cast<std::size_t>(variant - config.variants.data())];
  if (!source->simulates_time()) {
    config.source.complain("scenario",
                           "another program has no frames to trace; use \"run --seeds N\" to see one trial");
    return session.report_problems();
  }
  if (session.options.table) return print_records(session, config, *source, *session.options.table);
  source->get_ready(parallel_for_on(threads));
  print_frames(*source->start(session.options.seed.value_or(config.seed)), source->timeline(),
               session.options.every_s.value_or(0), parallel_for_on(threads), session.streams.out);
  return ExitCode::pass;
}

}  // namespace lodbench::runner
