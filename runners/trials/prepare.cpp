#include "runners/trials/prepare.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runners/config/conform.hpp"
#include "runners/config/declarations.hpp"
#include "runners/config/json_files.hpp"
#include "runners/config/params.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/model/gate_kind.hpp"
#include "runners/model/paths.hpp"
#include "runners/model/records/context_rows.hpp"
#include "runners/trials/external/external.hpp"
#include "runners/trials/scenario_source.hpp"

namespace lodbench::runner {
namespace {

/// The place in the config that gave the parameter at `path` its value.
std::string place_of(const Config& config, const Record& point, std::size_t variant, const std::string& path) {
  if (path.empty()) return "params";
  if (path == "command" && config.params.find(path) == nullptr && config.variants.size() > 1)
    return item_place("variants", variant) + ".params.command";
  const std::string name = path_steps(path)[0];
  if (config.variants[variant].params.find(name) != nullptr)
    return field_place(item_place("variants", variant) + ".params", path);
  const bool is_swept =
      std::ranges::any_of(point, [&name](const Field& field) { return path_steps(field.key)[0] == name; });
  return field_place(is_swept ? "sweep" : "params", path);
}

void check_metrics_are_kept(const Config& config, const std::string& variant, const TrialSource& source) {
  const auto check = [&](const std::string& place, const std::string& metric) {
    const std::string reason = source.why_withheld(metric);
    if (!reason.empty()) config.source.complain(place, fmt::format("\"{}\" is no sample, as {}", metric, reason));
  };
  for (const Gate& gate : config.gates) {
    if (gate.variant == variant || gate.against == variant) check("gates", gate.metric);
  }
  if (config.tune) check("tune.cost", config.tune->cost_metric);
}

/// A pattern or a reduction gets past the check of a scenario's metrics by name.
void check_is_known(const Config& config, const std::string& metric, const Words& tables) {
  const std::vector<Metric>& declared = config.scenario->metrics;
  if (metric.empty() || metric == every_metric || declared.empty() || (looks_like_reduction(metric) && !tables.empty()))
    return;
  if (std::ranges::any_of(declared,
                          [&metric](const Metric& one) { return pattern_matches(metric, one.name, one.is_counter); }))
    return;
  throw RecordsError(fmt::format("no metric is called or matches \"{}\"; {}", shortened(metric, 60),
                                 suggestion(metric, names_of(declared))));
}

/// What the variant's trials must keep of their records.
RecordNeeds needs_of(const Config& config, const std::string& variant, const Record& params) {
  const bool is_program = config.scenario->name == external_name;
  Words tables = names_of(config.scenario->tables);
  for (const Field& table : is_program ? params["records"].fields() : Record()) tables.push_back(table.key);
  std::vector<Gate> gates = config.baseline_gates.value_or(std::vector<Gate>());
  gates.insert(gates.end(), config.gates.begin(), config.gates.end());
  std::erase_if(gates, [&variant](const Gate& gate) { return gate.variant != variant && gate.against != variant; });
  Words metrics = config.metrics;
  for (const std::string& metric : metrics) {
    if (!looks_like_reduction(metric))
      throw RecordsError(fmt::format("\"metrics\" lists \"{0}\", which is no reduction; write one such as mean({0})",
                                     shortened(metric, 60)));
  }
  if (config.tune) check_is_known(config, metrics.emplace_back(config.tune->cost_metric), tables);
  for (const Gate& gate : gates) check_is_known(config, gate.metric, tables);
  if (!tables.empty()) {
    return with_context_rows(record_needs(gates, metrics, tables, names_of(config.scenario->metrics)), gates,
                             config.points.size() * config.variants.size() * config.replicates.max);
  }

  const auto reads_rows = [is_program](const Gate& gate) {
    return gate.is_grouped() || !gate.kind->recipes(gate).empty() || (is_program && gate.kind->times_frames(gate));
  };
  if (config.metrics.empty() && std::ranges::none_of(gates, reads_rows)) return {};
  throw RecordsError(fmt::format("they need a table of records, and {} has none{}", variant,
                                 is_program ? "; name its file in params.records" : ""));
}

std::shared_ptr<const TrialSource> prepare_variant(const Config& config, const Record& point, std::size_t variant,
                                                   Catalogue& catalogue) {
  const Record params = params_at(config, point, &config.variants[variant]);
  Problems found;
  require_fields(params_declaration(*config.scenario), params, "", Source("", found));
  std::shared_ptr<const TrialSource> source;
  try {
    if (found.empty())
      source = catalogue.prepare(config, params, config.variants[variant].method,
                                 needs_of(config, config.variants[variant].name, params), found);
  } catch (const RecordsError& error) {
    config.source.complain("gates", error.what());
  }

  for (const Problem& problem : found.listed()) {
    if (problem.file.empty()) {
      config.source.complain(place_of(config, point, variant, problem.place), problem.message);
    } else {
      config.source.problems().add(problem);
    }
  }
  if (source != nullptr) check_metrics_are_kept(config, config.variants[variant].name, *source);
  if (source != nullptr && !source->simulates_time() && !config.timing.threads.empty())
    config.source.complain("timing.threads",
                           "another program cannot be handed threads; sweep one of its values instead");
  if (source != nullptr && source->memory_bytes() > 64e6 && source->memory_bytes() > available_memory_bytes()) {
    config.source.complain(
        "params", fmt::format("one trial needs about {:.1f} GB, and {:.1f} GB are free here; use a smaller world",
                              source->memory_bytes() / 1e9, available_memory_bytes() / 1e9));
  }
  if (source == nullptr && config.source.problems().empty())
    config.source.complain("params", "the scenario refused them, and gave no reason");
  return source;
}

}  // namespace

Catalogue::Catalogue(Scenarios scenarios) : scenarios_(std::move(scenarios)) {
  for (const auto& scenario : scenarios_) infos_.push_back(scenario->info());
  infos_.push_back(external_info());
  for (const ScenarioInfo& info : infos_) {
    if (find_named(infos_, info.name) != &info)
      throw std::invalid_argument(fmt::format("two scenarios are called \"{}\"", info.name));
    if (info.methods.empty())
      throw std::invalid_argument(fmt::format("the scenario \"{}\" declares no method", info.name));
  }
  for (ScenarioInfo& info : infos_) {
    if (info.default_variants.empty()) info.default_variants = to_list(names_of(info.methods));
  }
}

std::shared_ptr<const TrialSource> Catalogue::prepare(const Config& config, const Record& params,
                                                      const std::string& method, RecordNeeds needs,
                                                      Problems& problems) {
  const ScenarioInfo& scenario = *config.scenario;
  if (scenario.name == external_name)
    return prepare_external(params, resolve_path(config.source, "the folder", "."), std::move(needs), problems);
  std::shared_ptr<World>& world = worlds_[scenario.name + to_json_line(params)];
  if (world == nullptr && !is_out_of_memory_) {
    try {
      const MemoryCap cap;
      world = prepare_with_files(*scenarios_[static_cast<std::size_t>(&scenario - infos_.data())], scenario, params,
                                 shared_, problems);
    } catch (const std::bad_alloc&) {
      is_out_of_memory_ = true;
      problems.add("", fmt::format("preparing this takes more than the {:.1f} GB that are free here; use a smaller "
                                   "world, or fewer points",
                                   available_memory_bytes() / 1e9));
    }
  }
  if (world == nullptr) return nullptr;
  const std::string reason = world->why_not_run(method);
  if (reason.empty()) return std::make_shared<ScenarioSource>(scenario, world, params, method, std::move(needs));
  problems.add("", fmt::format("{} cannot run, as {}", method, reason));
  return nullptr;
}

void Catalogue::forget_worlds() {
  worlds_.clear();
  is_out_of_memory_ = false;
}

PreparedPlan prepare(Plan plan, Catalogue& catalogue) {
  std::vector<Sources> all;
  for (PlannedPoint& point : plan.points) {
    Setup& setup = point.setup;
    Sources& sources = all.emplace_back();
    for (std::size_t variant = 0; variant < plan.config.variants.size(); ++variant) {
      const auto& source = sources.emplace_back(prepare_variant(plan.config, setup.point, variant, catalogue));
      if (source == nullptr) continue;
      if (variant == 0) setup.facts = source->facts();
      for (const std::string& note : source->notes()) {
        if (std::ranges::count(setup.notes, note) == 0) setup.notes.push_back(note);
      }
    }
  }
  return {std::move(plan), std::move(all)};
}

}  // namespace lodbench::runner
