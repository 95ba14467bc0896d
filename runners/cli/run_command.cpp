#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "runners/cli/baselines.hpp"
#include "runners/cli/commands.hpp"
#include "runners/cli/conclude.hpp"
#include "runners/config/declarations.hpp"
#include "runners/execute/context.hpp"
#include "runners/execute/run_plan.hpp"
#include "runners/report/progress_display.hpp"

namespace lodbench::runner {
namespace {

std::vector<Seed> chosen_seeds(Session& session) {
  std::vector<Seed> seeds;
  if (!session.options.seeds) return seeds;
  for (const std::string& text : split(*session.options.seeds, ',')) {
    const std::optional<std::size_t> seed = session.count(Parameter::integer("--seeds", "").at_least(0), text);
    if (!seed) continue;
    if (std::ranges::find(seeds, *seed) != seeds.end())
      session.problems.add({"--seeds", "", text + " appears twice; keep one"});
    seeds.push_back(*seed);
  }
  return seeds;
}

void check_plans(const std::vector<Plan>& plans, const RunSettings& settings) {
  std::map<std::string, std::string> file_of_name;
  for (const Plan& plan : plans) {
    const Config& config = plan.config;
    if (const auto [first, is_new] = file_of_name.try_emplace(config.name, config.source.file()); !is_new) {
      config.source.complain(
          "name", fmt::format("{} is called \"{}\" too; give each config its own name", first->second, config.name));
    }
    const bool only_times = !config.gates.empty() && std::ranges::all_of(config.gates, [](const Gate& gate) {
      return gate.type == GateType::speedup;
    });
    if (only_times && !settings.timing && settings.seeds.empty() && !config.baseline_file) {
      config.source.complain("gates",
                             "all of these need timing, so nothing would be checked; drop --no-timing, or add a gate");
    }
  }
}

/// Gives each check that did not pass a command that shows its trouble again.
void add_repeat_commands(const Options& options, const Plan& plan, std::vector<Experiment>& experiments) {
  for (std::size_t i = 0; i < experiments.size(); ++i) {
    Words command = run_command_for(options, plan.config);
    if (plan.config.points.size() > 1) command.insert(command.end(), {"--point", fmt::to_string(plan.points[i].index)});
    for (Check& check : experiments[i].checks) {
      if (check.verdict <= Verdict::pass) continue;
      Words own = command;
      if (check.is_against_baseline()) {
        check.accept = accept_command_for(options, plan.config);
        if (options.baseline) own.insert(own.end(), {"--baseline", *options.baseline});
      } else if (!check.worst_seeds.empty()) {
        own.insert(own.end(), {"--seeds", fmt::format("{}", fmt::join(check.worst_seeds, ","))});
      } else if (options.seed_from) {
        own.insert(own.end(), {"--seed-from", *options.seed_from});
      }
      check.repeat = shell_line(own);
    }
  }
}

/// The config's name, or that of the folder of configs.
std::string run_name(const Options& options, const std::vector<Plan>& plans, const RunSettings& settings) {
  std::string name = plans.size() == 1 ? plans[0].config.name : "suite";
  if (plans.size() > 1 && options.paths.size() == 1)
    name = (std::filesystem::absolute(options.paths[0]) / "").lexically_normal().parent_path().filename();
  // Looking into a few seeds must not replace the result that named them.
  return settings.seeds.empty() ? name : name + "-seeds";
}

}  // namespace

ExitCode run_command(Session& session) {
  RunSettings settings = session.run_settings();
  settings.seeds = chosen_seeds(session);
  std::vector<Plan> plans = session.load_plans();
  session.require_permission(plans);
  if (settings.seeds.empty()) attach_baselines(session, plans);
  check_plans(plans, settings);
  const std::filesystem::path folder = claim_output_folder(session, run_name(session.options, plans, settings));
  if (!session.problems.empty()) return session.report_problems();

  Result result{.context = describe_context(session.options.revision.value_or(""), settings.threads)};
  if (session.options.point || session.options.seeds)
    result.context.append("selection", session.options.seeds ? "--seeds" : "--point");
  ProgressDisplay progress(session.streams.err, session.streams.err_terminal);
  for (const Plan& plan : plans) {
    std::vector<Experiment> experiments = run_plan(plan, settings, progress);
    add_repeat_commands(session.options, plan, experiments);
    std::ranges::move(experiments, std::back_inserter(result.experiments));
  }
  return conclude(session, result, folder);
}

}  // namespace lodbench::runner
