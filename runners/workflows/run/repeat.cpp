#include "runners/workflows/run/repeat.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runners/model/gate_kind.hpp"
#include "runners/platform/system.hpp"

namespace lodbench::runner {
namespace {

std::string seed_list(const std::vector<Seed>& seeds) {
  return fmt::format("{}", fmt::join(seeds, ","));
}

/// The command that runs one config with these options.
Words run_command_for(const Options& options, const Config& config) {
  Words command{options.arguments[0], "run", config.source.file()};
  for (const std::string& override : options.overrides) command.insert(command.end(), {"--set", override});
  if (options.allow_commands) command.emplace_back("--allow-commands");
  if (options.no_timing) command.emplace_back("--no-timing");
  return command;
}

}  // namespace

Record options_to_record(const Options& options) {
  return {{"program", options.arguments[0]},
          {"overrides", to_list(options.overrides)},
          {"seed_from", options.seed_from},
          {"point", options.point ? Value(fmt::to_string(*options.point)) : Value()},
          {"seeds", options.seeds.empty() ? Value() : Value(seed_list(options.seeds))},
          {"baseline", options.baseline},
          {"allow_changed_world", options.allow_changed_world},
          {"no_timing", options.no_timing},
          {"allow_commands", options.allow_commands},
          {"build", program_stamp()}};
}

Options options_from_record(const Record& record) {
  const auto text = [&record](const char* key) {
    return record[key].is_text() ? std::optional(record[key].text()) : std::nullopt;
  };
  Options options{.arguments = {record["program"].text_or("lodbench")},
                  .baseline = text("baseline"),
                  .allow_changed_world = record["allow_changed_world"] == Value(true),
                  .seed_from = text("seed_from"),
                  .no_timing = record["no_timing"] == Value(true),
                  .allow_commands = record["allow_commands"] == Value(true)};
  for (const Value& override : record["overrides"].items()) options.overrides.push_back(override.text_or(""));
  return options;
}

std::string accept_command_for(const Options& options, const Config& config) {
  const std::string folder = "results/runs/" + file_name_for(config.name);
  Words run = run_command_for(options, config);
  run.insert(run.end(), {"--no-baseline", "--out", folder});
  return shell_line(run) + " && " +
         shell_line({options.arguments[0], "accept", folder, "--to", config.baseline_file.value_or("")});
}

std::vector<Experiment> with_repeat_commands(std::vector<Experiment> experiments, const Plan& plan,
                                             const Options& options, const Record& context) {
  for (std::size_t point = 0; point < experiments.size(); ++point) {
    for (Check& check : experiments[point].checks) {
      if (check.verdict <= Verdict::pass) continue;
      Words command = run_command_for(options, plan.config);
      if (plan.config.points.size() > 1 && check.gate.kind->judged != Judged::along_sweep)
        command.insert(command.end(), {"--point", fmt::to_string(plan.points[point].index)});
      if (check.is_against_baseline()) {
        check.accept = accept_command_for(options, plan.config);
        check.revisions = {plan.points[point].accepted->revision, revision_of(context)};
        if (options.allow_changed_world) command.emplace_back("--allow-changed-world");
        if (options.baseline) command.insert(command.end(), {"--baseline", *options.baseline});
      } else if (!check.worst_seeds.empty()) {
        command.insert(command.end(), {"--seeds", seed_list(check.worst_seeds)});
      } else if (options.seed_from) {
        command.insert(command.end(), {"--seed-from", *options.seed_from});
      }
      check.repeat = shell_line(command);
    }
  }
  return experiments;
}

}  // namespace lodbench::runner
