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

/// An experiment of a baseline, and what stands between it and a point.
struct AcceptedMatch {
  const BaselineExperiment* accepted = nullptr;
  Words changes{"it is empty"};
  /// It has the same scenario, and a variant in common.
  bool is_comparable = false;
};

AcceptedMatch nearest_accepted(const Baseline& baseline, const Config& config, const PlannedPoint& point,
                               Fingerprints& fingerprints) {
  const Record& world = point.setup.world;
  const Record usual = fingerprints.default_world(*config.scenario);
  // A config that was renamed, or copied, still finds its world.
  const bool knows_name = find_named(baseline, config.name) != nullptr;
  AcceptedMatch nearest;
  std::size_t place = 0;
  for (const BaselineExperiment& accepted : baseline) {
    if (knows_name && accepted.name != config.name) continue;
    const auto is_shared = [&accepted](const Variant& variant) {
      return find_named(accepted.variants, variant.name) != nullptr;
    };
    const bool has_scenario = accepted.world["scenario"] == world["scenario"];
    AcceptedMatch match{&accepted, differences(accepted.world, world, usual),
                        has_scenario && std::ranges::any_of(config.variants, is_shared)};
    if (!has_scenario) match.changes.resize(1);
    if (has_scenario && !match.is_comparable)
      match.changes.push_back("its variants were " + joined(names_of(accepted.variants), ", "));
    if (match.changes.empty()) return match;
    // In a sweep over maps, one that was edited is as far from each of the old ones. Its place then decides.
    const auto distance = [](const AcceptedMatch& one) { return std::pair(!one.is_comparable, one.changes.size()); };
    const bool is_in_place = place++ == point.index;
    if (nearest.accepted == nullptr || distance(match) < distance(nearest) ||
        (is_in_place && distance(match) == distance(nearest)))
      nearest = std::move(match);
  }
  return nearest;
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
    const AcceptedMatch match = nearest_accepted(baseline, plan.config, point, fingerprints);
    if (!match.changes.empty() && !(match.is_comparable && plan.config.allows_changed_world)) {
      baseline_file.complain(
          "", fmt::format("it is of a different world than {}: {}. {}If that is meant, run: {}", point.setup.label,
                          joined(match.changes, "; "),
                          match.is_comparable ? "To see what that did, add --allow-changed-world. " : "", remedy));
      break;
    }
    check_gated_metrics(plan.config, *match.accepted);
    point.accepted = *match.accepted;
    point.world_changes = match.changes;
  }
  return plan;
}

}  // namespace lodbench::runner
