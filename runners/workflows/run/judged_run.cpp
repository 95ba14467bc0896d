#include "runners/workflows/run/judged_run.hpp"

#include <fmt/format.h>

#include "runners/platform/context.hpp"
#include "runners/trials/shards.hpp"
#include "runners/workflows/run/baselines.hpp"

namespace lodbench::runner {
namespace {

Options options_from(const Record& record) {
  const auto text = [&record](const char* key) {
    return record[key].is_text() ? std::optional(record[key].text()) : std::nullopt;
  };
  Options options{.arguments = {record["program"].text_or("lodbench")},
                  .seed_from = text("seed_from"),
                  .point = text("point"),
                  .baseline = text("baseline"),
                  .no_timing = record["no_timing"] == Value(true),
                  .allow_commands = record["allow_commands"] == Value(true)};
  for (const Value& override : record["overrides"].items()) options.overrides.push_back(override.text_or(""));
  return options;
}

/// Gives each check that did not pass a command that shows its trouble again.
void add_repeat_commands(const Options& options, const Plan& plan, std::size_t point, Experiment& experiment) {
  for (Check& check : experiment.checks) {
    if (check.verdict <= Verdict::pass) continue;
    Words command = run_command_for(options, plan.config);
    if (plan.config.points.size() > 1 && check.gate.type != GateType::exponent)
      command.insert(command.end(), {"--point", fmt::to_string(plan.points[point].index)});
    if (check.is_against_baseline()) {
      check.accept = accept_command_for(options, plan.config);
      if (options.baseline) command.insert(command.end(), {"--baseline", *options.baseline});
    } else if (!check.worst_seeds.empty()) {
      command.insert(command.end(), {"--seeds", fmt::format("{}", fmt::join(check.worst_seeds, ","))});
    } else if (options.seed_from) {
      command.insert(command.end(), {"--seed-from", *options.seed_from});
    }
    check.repeat = shell_line(command);
  }
}

}  // namespace

Record options_to_record(const Options& options) {
  return {{"program", options.arguments[0]}, {"overrides", to_list(options.overrides)},
          {"seed_from", options.seed_from},  {"point", options.point},
          {"seeds", options.seeds},          {"baseline", options.baseline},
          {"no_timing", options.no_timing},  {"allow_commands", options.allow_commands},
          {"build", program_stamp()}};
}

void add_judged_run(Result& result, const Plan& plan, const Options& options, const RunSettings& settings,
                    Progress& progress) {
  std::vector<Experiment> experiments = run_plan(plan, settings, progress);
  for (std::size_t point = 0; point < experiments.size(); ++point)
    add_repeat_commands(options, plan, point, experiments[point]);
  std::ranges::move(experiments, std::back_inserter(result.experiments));
}

std::optional<Result> merge_shards(Session& session, std::vector<JournalContents> shards) {
  const std::vector<Plan> plans = merged_plans(shards, session.problems);
  if (!session.problems.empty()) return std::nullopt;
  Result result{.context = shards[0].header["context"].fields()};
  List machines;
  for (const JournalContents& shard : shards) machines.emplace_back(machine_of(shard.header["context"].fields()));
  result.context.append("shards", std::move(machines));

  Progress quiet;
  for (std::size_t place = 0; place < plans.size(); ++place) {
    const Record& context = shards[timing_shard(place, shards.size())].header["context"].fields();
    add_judged_run(result, plans[place], options_from(shards[0].header["options"].fields()),
                   {.timing = false, .machine = machine_of(context)}, quiet);
  }
  return result;
}

}  // namespace lodbench::runner
