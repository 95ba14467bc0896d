#include "runners/config/make_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runners/config/conform.hpp"
#include "runners/config/declarations.hpp"
#include "runners/config/params.hpp"
#include "runners/model/paths.hpp"

namespace lodbench::runner {
namespace {

/// The swept numbers, with their units. Of those that move together, the first stands for all.
void add_axes(const Config& config, Setup& setup) {
  const Parameter params = params_declaration(*config.scenario);
  for (const auto& [path, value] : setup.point) {
    const Parameter* declared = &params;
    for (const std::string& step : path_steps(path))
      declared = declared != nullptr ? declaration_of(*declared, step) : nullptr;
    if (!value.is_number()) continue;
    if (declared != nullptr && !declared->unit.empty()) setup.units.append(path, declared->unit);
    if (setup.axes.empty() || !config.document["sweep"].is_list()) setup.axes.push_back(path);
  }
}

Setup setup_at(const Config& config, const Record& point, Fingerprints& fingerprints) {
  Setup setup{.name = config.name,
              .label = experiment_label(config.name, point),
              .point = point,
              .config = resolved_config(config, point),
              .world = fingerprints.world(config, point)};
  for (const Variant& variant : config.variants)
    setup.variants.push_back({variant.name, variant.method, fingerprints.settings(config, variant)});
  add_axes(config, setup);
  for (const Metric& metric : config.scenario->metrics) {
    if (metric.is_headline) setup.headlines.push_back(metric.name);
    if (!metric.finished_share.empty()) setup.finished_shares.append(metric.name, metric.finished_share);
  }
  return setup;
}

const BaselineExperiment* find_accepted(const Baseline& baseline, const Config& config, const Setup& setup,
                                        Fingerprints& fingerprints, const Source& baseline_file,
                                        const std::string& remedy) {
  const Record& world = setup.world;
  const Record usual = fingerprints.default_world(*config.scenario);
  // A config that was renamed, or copied, still finds its world.
  const bool knows_name = find_named(baseline, config.name) != nullptr;
  std::optional<Words> nearest;
  for (const BaselineExperiment& accepted : baseline) {
    if (knows_name && accepted.name != config.name) continue;
    Words found = differences(accepted.world, world, usual);
    if (accepted.world["scenario"] != world["scenario"]) found.resize(1);
    const auto is_shared = [&accepted](const Variant& variant) {
      return find_named(accepted.variants, variant.name) != nullptr;
    };
    if (found.empty() && std::ranges::none_of(config.variants, is_shared))
      found.push_back("its variants were " + joined(names_of(accepted.variants), ", "));
    if (found.empty()) return &accepted;
    if (!nearest || found.size() < nearest->size()) nearest = std::move(found);
  }
  baseline_file.complain("", fmt::format("it is of a different world than {}: {}. If that is meant, run: {}",
                                         setup.label, joined(nearest.value_or(Words{"it is empty"}), "; "), remedy));
  return nullptr;
}

void check_gated_metrics(const Config& config, const BaselineExperiment& accepted) {
  for (const Gate& gate : config.baseline_gates.value_or(std::vector<Gate>())) {
    const BaselineVariant* variant = find_named(accepted.variants, gate.variant);
    if (variant == nullptr || gate.metric.empty() || is_metric_pattern(gate.metric)) continue;
    const auto is_named = [&gate](const BaselineSeries& series) {
      return lower_case(series.name) == lower_case(gate.metric);
    };
    if (std::ranges::any_of(variant->metrics, is_named)) continue;
    config.source.complain("baseline.gates", fmt::format("the baseline has no metric \"{}\"; {}", gate.metric,
                                                         suggestion(gate.metric, names_of(variant->metrics))));
  }
}

}  // namespace

Plan make_plan(Config config, Fingerprints& fingerprints, std::optional<std::size_t> only_point) {
  Plan plan{.config = std::move(config)};
  const std::vector<Record>& points = plan.config.points;
  if (only_point && *only_point >= points.size()) {
    plan.config.source.problems().add(
        {"--point", "",
         fmt::format("found {}; {} has points 0 to {}", *only_point, plan.config.source.file(), points.size() - 1)});
  }
  for (std::size_t index = 0; plan.config.params_are_sound && index < points.size(); ++index) {
    if (index == only_point.value_or(index))
      plan.points.push_back({index, setup_at(plan.config, points[index], fingerprints)});
  }
  return plan;
}

Plan renamed(Plan plan, const std::string& name, Seed seed) {
  plan.config.name = name;
  plan.config.seed = seed;
  for (PlannedPoint& point : plan.points) {
    point.setup.name = name;
    point.setup.label = experiment_label(name, point.setup.point);
    point.setup.config = resolved_config(plan.config, point.setup.point);
  }
  return plan;
}

Plan with_baseline(Plan plan, const Baseline& baseline, Fingerprints& fingerprints, const Source& baseline_file,
                   const std::string& remedy) {
  for (PlannedPoint& point : plan.points) {
    const BaselineExperiment* accepted =
        find_accepted(baseline, plan.config, point.setup, fingerprints, baseline_file, remedy);
    if (accepted == nullptr) break;
    check_gated_metrics(plan.config, *accepted);
    point.accepted = *accepted;
  }
  return plan;
}

}  // namespace lodbench::runner
