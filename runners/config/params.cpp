#include "runners/config/params.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runners/config/conform.hpp"
#include "runners/config/declarations.hpp"
#include "runners/model/gate_kind.hpp"
#include "runners/model/paths.hpp"

namespace lodbench::runner {
namespace {

/// The preset that the last of these layers chooses; null if there is none.
const Value& chosen_preset(const Parameter& chooser, std::initializer_list<const Record*> layers) {
  const Value* choice = &chooser.default_value;
  for (const Record* layer : layers) {
    if (const Value* given = layer != nullptr ? layer->find(chooser.name) : nullptr) choice = given;
  }
  return chooser.presets[chooser.kind == Parameter::Kind::path && choice->is_text() ? "*" : choice->text_or("")];
}

/// Replaces defaults with those of the presets that these layers choose.
void apply_presets(Parameter& declared, std::initializer_list<const Record*> layers) {
  for (const Parameter& chooser : declared.parts) {
    for (const auto& [name, value] : chosen_preset(chooser, layers).fields()) {
      if (Parameter* part = find_named(declared.parts, name)) part->default_value = value;
    }
  }
}

/// A resolved config writes out its defaults, which a variant's own preset then could not replace.
Record resolved_params_of(const Variant& variant, const Config& config, const Record& point) {
  const bool has_own_preset = std::ranges::any_of(config.scenario->parameters, [&variant](const Parameter& chooser) {
    return !chooser.presets.empty() && variant.params.find(chooser.name) != nullptr;
  });
  return has_own_preset ? params_at(config, point, &variant) : variant.params;
}

}  // namespace

const List& default_gates_for(const ScenarioInfo& scenario, const Record& params, const Record& point) {
  for (const Parameter& chooser : scenario.parameters) {
    if (const Value& gates = chosen_preset(chooser, {&params, &point})["gates"]; gates.is_list()) return gates.list();
  }
  return scenario.default_gates;
}

Record params_at(const Config& config, const Record& point, const Variant* variant) {
  Parameter declared = params_declaration(*config.scenario);
  apply_presets(declared, {&config.params, &point, variant != nullptr ? &variant->params : nullptr});
  Value params = with_defaults(declared, config.params);
  for (const auto& [path, value] : point) {
    if (const Reached reached = reach(params, path_steps(path)); reached.value != nullptr) {
      merge(*reached.value, value);
    } else {
      config.source.complain(field_place("sweep", path),
                             fmt::format("params.{} has no such item; list it there first", reached.place));
    }
  }
  if (variant != nullptr) merge(params, variant->params);
  return with_defaults(declared, params).record();
}

Record resolved_config(const Config& config, const Record& point) {
  List variants;
  for (const Variant& variant : config.variants) {
    variants.emplace_back(Record{
        {"name", variant.name}, {"method", variant.method}, {"params", resolved_params_of(variant, config, point)}});
  }
  List gates;
  for (const Gate& gate : config.gates) {
    if (gate.kind->judged != Judged::along_sweep) gates.emplace_back(gate_to_record(gate));
  }
  Record timing{{"pairs", config.timing.pairs}};
  if (config.timing.slice_s) timing.append("slice_s", config.timing.slice_s);
  if (!config.timing.threads.empty()) timing.append("threads", to_list(config.timing.threads));
  // The points share the chance of a false failure, so one point alone stops at the same look only with its share.
  const double false_fail = std::max(1e-12, config.error_rates.false_fail / static_cast<double>(config.points.size()));

  Record resolved{{"name", config.name},
                  {"scenario", config.scenario->name},
                  {"seed", config.seed},
                  {"replicates", Record{{"first", config.replicates.first}, {"max", config.replicates.max}}},
                  {"params", params_at(config, point)},
                  {"variants", std::move(variants)},
                  {"gates", std::move(gates)},
                  {"error_rates", Record{{"false_pass", config.error_rates.false_pass}, {"false_fail", false_fail}}},
                  {"timing", std::move(timing)}};
  if (!config.metrics.empty()) resolved.append("metrics", to_list(config.metrics));
  if (config.max_parallel) resolved.append("max_parallel", config.max_parallel);
  return resolved;
}

}  // namespace lodbench::runner
