#include "runners/workflows/run/baselines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "runners/gates/baseline.hpp"

namespace lodbench::runner {
namespace {

void check_gated_metrics(const Config& config, const BaselineExperiment& accepted) {
  for (const Gate& gate : config.baseline_gates.value_or(std::vector<Gate>())) {
    const BaselineVariant* variant = find_named(accepted.variants, gate.variant);
    if (variant == nullptr || gate.metric.empty() || gate.metric == every_metric) continue;
    const auto is_named = [&gate](const BaselineSeries& series) {
      return lower_case(series.name) == lower_case(gate.metric);
    };
    if (std::ranges::any_of(variant->metrics, is_named)) continue;
    config.source.complain("baseline.gates", fmt::format("the baseline has no metric \"{}\"; {}", gate.metric,
                                                         suggestion(gate.metric, names_of(variant->metrics))));
  }
}

}  // namespace

void attach_baselines(Session& session, std::vector<Plan>& plans) {
  std::map<std::string, std::optional<Baseline>> baselines;
  for (Plan& plan : plans) {
    Config& config = plan.config;
    std::error_code error;
    if (config.baseline_file) config.baseline_file = std::filesystem::proximate(*config.baseline_file, error).string();
    if (session.options.baseline) config.baseline_file = session.options.baseline;
    if (session.options.no_baseline) config.baseline_file.reset();
    if (!config.baseline_file || config.variants.empty()) continue;

    const Source file(*config.baseline_file, session.problems);
    const std::string remedy = accept_command_for(session.options, config);
    if (!std::filesystem::exists(file.file(), error)) {
      file.complain("", "there is no such baseline; to make it, run: " + remedy);
      continue;
    }
    if (!baselines.contains(file.file())) baselines[file.file()] = read_baseline(file.file(), session.problems);
    const std::optional<Baseline>& baseline = baselines[file.file()];
    if (!baseline) continue;
    for (PlannedPoint& point : plan.points) {
      const BaselineExperiment* accepted =
          find_accepted(*baseline, config, config.points[point.index], session.catalogue.fingerprints(), file, remedy);
      if (accepted == nullptr) break;
      check_gated_metrics(config, *accepted);
      point.accepted = *accepted;
    }
  }
}

Words run_command_for(const Options& options, const Config& config) {
  Words command{options.arguments[0], "run", config.source.file()};
  for (const std::string& override : options.overrides) command.insert(command.end(), {"--set", override});
  if (options.allow_commands) command.emplace_back("--allow-commands");
  if (options.no_timing) command.emplace_back("--no-timing");
  return command;
}

std::string accept_command_for(const Options& options, const Config& config) {
  const std::string folder = "results/runs/" + file_name_for(config.name);
  Words run = run_command_for(options, config);
  run.insert(run.end(), {"--no-baseline", "--out", folder});
  return shell_line(run) + " && " +
         shell_line({options.arguments[0], "accept", folder, "--to", config.baseline_file.value_or("")});
}

}  // namespace lodbench::runner
