#include "runners/config/read_config.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/support/text/encoding.hpp"
#include "runners/config/declarations.hpp"
#include "runners/config/hunt_ranges.hpp"
#include "runners/config/overrides.hpp"
#include "runners/config/params.hpp"
#include "runners/config/read_gates.hpp"
#include "runners/config/runnable.hpp"
#include "runners/config/sweep.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/formats/stored/stored.hpp"
#include "runners/model/gate_kind.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t largest_config_bytes = std::size_t{64} << 20U;
/// No verdict then rests on the samples, so rare faults need not show in them.
constexpr std::size_t seeds_for_timing_alone = 16;

void check_name(const std::string& name, const std::string& place, const Source& source) {
  if (name.empty() || name.size() > 100 || printable(name) != name) {
    source.complain(place, "a name needs 1 to 100 characters, and no control characters");
  }
}

Replicates read_replicates(const Value& given, const Source& source) {
  Replicates replicates;
  if (given.is_number()) return {given.integer<std::size_t>(), given.integer<std::size_t>()};
  if (given["first"].is_number()) {
    replicates.first = given["first"].integer<std::size_t>();
    replicates.max = std::min(8 * replicates.first, static_cast<std::size_t>(most_replicates));
  }
  if (given["max"].is_number()) replicates.max = given["max"].integer<std::size_t>();
  if (given["first"].is_number() && replicates.max < replicates.first) {
    source.complain("replicates.max",
                    fmt::format("found {}; it must be at least first, which is {}", replicates.max, replicates.first));
  }
  replicates.first = std::min(replicates.first, replicates.max);
  return replicates;
}

/// Nothing if any variant is unusable, since gates that name it would then be blamed too.
std::vector<Variant> read_variants(const List& given, const ScenarioInfo& scenario, const Source& source) {
  std::vector<Variant> variants;
  bool usable = true;
  for (const Value& item : given) {
    const std::string place = item_place("variants", variants.size());
    Variant variant{.method = item.text_or(item["method"].text_or("")), .params = item["params"].fields()};
    variant.name = item["name"].text_or(variant.method);
    if (variant.method.empty() && find_named(scenario.methods, variant.name) != nullptr) variant.method = variant.name;
    if (variant.method.empty() && scenario.methods.size() == 1 && item.is_record())
      variant.method = scenario.methods[0].name;
    if (variant.name.empty() && !item["name"].is_text()) variant.name = variant.method;

    if (variant.method.empty()) {
      usable = false;
      if (item.is_record() && !source.is_blamed(place + ".method")) {
        source.complain(place + ".method", "this is missing; give one of " + joined(names_of(scenario.methods), ", "));
      }
    } else if (find_named(variants, variant.name) != nullptr) {
      source.complain(
          place, fmt::format(R"(an earlier variant is called "{}" too; write {{"name": "another", "method": "{}"}})",
                             variant.name, variant.method));
    } else {
      check_name(variant.name, place + ".name", source);
    }
    variants.push_back(std::move(variant));
  }
  return usable ? variants : std::vector<Variant>();
}

void read_replay_settings(const Value& given, Config& config) {
  config.replay = {.is_wanted = given != Value(false), .duration_s = given["duration_s"].optional_number()};
  if (given["point"].is_number()) config.replay.point = given["point"].integer<std::size_t>();
  if (config.replay.point >= config.points.size() && !config.source.is_blamed("sweep"))
    config.source.complain("replay.point", fmt::format("found {}; the points go from 0 to {}", *config.replay.point,
                                                       config.points.size() - 1));
  for (const Value& name : given["variants"].items()) {
    config.replay.variants.push_back(name.text_or(""));
    if (!name.is_text() || config.variants.empty() || find_named(config.variants, name.text()) != nullptr) continue;
    config.source.complain("replay.variants", fmt::format("unknown variant \"{}\"; {}", name.text(),
                                                          suggestion(name.text(), names_of(config.variants))));
  }
}

void read_baseline_settings(const Value& given, GateKinds kinds, Config& config) {
  if (given["file"].is_text())
    config.baseline_file = resolve_path(config.source, "baseline.file", given["file"].text()).string();
  config.allows_changed_world = given["allow_changed_world"] == Value(true);
  if (given["gates"].is_list())
    config.baseline_gates = read_baseline_gates(given["gates"].list(), names_of(config.variants), kinds, config.source);
}

void read_tune_settings(const Value& given, const Parameter& declared, Config& config) {
  if (!given.is_record() || config.variants.empty()) return;
  require_fields(declared, given, "tune", config.source);
  config.tune = {
      .variant = given["variant"].text_or(config.variants.back().name),
      .candidates = read_sweep(given["search"], "tune.search", params_declaration(*config.scenario), config.source),
      .minimizes_error = given["minimize"] == Value("error"),
      .cost_metric = given["cost"].text_or("")};
  const Variant* variant = find_named(config.variants, config.tune->variant);
  if (variant == nullptr) {
    config.source.complain("tune.variant", fmt::format("unknown variant \"{}\"; {}", config.tune->variant,
                                                       suggestion(config.tune->variant, names_of(config.variants))));
  } else if (variant == config.variants.data()) {
    config.source.complain("tune.variant", "the first variant is the reference; list another, and tune that");
  }
}

/// A path's default is relative to the config, as its value would be.
void add_default_paths(Config& config) {
  for (const Parameter& parameter : config.scenario->parameters) {
    if (parameter.kind != Parameter::Kind::path || parameter.default_value.is_null() ||
        !config.params[parameter.name].is_null())
      continue;
    config.params.set(parameter.name,
                      conform(parameter, parameter.default_value, "the default of " + parameter.name, config.source));
  }
}

bool blames_params(const Source& source, std::size_t variants) {
  for (std::size_t i = 0; i < variants; ++i) {
    if (source.is_blamed(item_place("variants", i) + ".params")) return true;
  }
  return source.is_blamed("params") || source.is_blamed("sweep");
}

}  // namespace

std::optional<Config> config_from(const Value& document, const Source& source, const Vocabulary& vocabulary) {
  const GateKinds kinds = vocabulary.gate_kinds;
  const ScenarioInfo* scenario = find_named(vocabulary.scenarios, document["scenario"].text_or(""));
  const Parameter declared = config_declaration(names_of(vocabulary.scenarios), scenario, kinds);
  const Value conformed = conform(declared, document, "", source);
  if (scenario == nullptr) {
    require_fields(declared, conformed, "", source);
    return std::nullopt;
  }
  const Value settings = with_defaults(declared, conformed);

  Config config{
      .source = source,
      .document = conformed.record(),
      .name = settings["name"].text_or(std::filesystem::path(source.file()).stem().string()),
      .scenario = scenario,
      .seed = settings["seed"].integer<Seed>(),
      .replicates = read_replicates(conformed["replicates"], source),
      .params = conformed["params"].fields(),
      .points = read_sweep(conformed["sweep"], "sweep", params_declaration(*scenario), source),
      .error_rates = {settings["error_rates"]["false_pass"].number(), settings["error_rates"]["false_fail"].number()}};
  check_name(config.name, "name", source);
  add_default_paths(config);
  config.params_are_sound = !blames_params(source, conformed["variants"].items().size());
  config.variants = read_variants(
      document["variants"].is_null() ? scenario->default_variants : conformed["variants"].items(), *scenario, source);
  const List& default_gates =
      default_gates_for(*scenario, config.params, config.points.empty() ? Record() : config.points.front());
  config.gates = document["gates"].is_null()
                     ? read_default_gates(*scenario, default_gates, names_of(config.variants), kinds, source)
                     : read_gates(conformed["gates"].items(), "gates", names_of(config.variants), kinds, source);

  for (const Value& metric : conformed["metrics"].items()) config.metrics.push_back(metric.text_or(""));
  read_baseline_settings(conformed["baseline"], kinds, config);
  read_tune_settings(conformed["tune"], *declaration_of(declared, "tune"), config);

  if (conformed["hunt"].is_record()) {
    require_fields(*declaration_of(declared, "hunt"), conformed["hunt"], "hunt", source);
    config.hunt_ranges = read_hunt_ranges(conformed["hunt"]["ranges"], config);
  }
  if (config.only_times() && conformed["replicates"].is_null() && conformed["baseline"].is_null())
    config.replicates.first = seeds_for_timing_alone;

  const bool gates_speed = std::ranges::any_of(config.gates, &Gate::is_timed) ||
                           (conformed["baseline"].is_record() && config.variants.size() > 1);
  config.timing = {.pairs = gates_speed ? gated_pairs : ungated_pairs,
                   .slice_s = settings["timing"]["slice_s"].optional_number()};
  config.timing.frames =
      std::ranges::any_of(config.gates, [](const Gate& gate) { return gate.kind->times_frames(gate); });
  if (settings["timing"]["pairs"].is_number()) config.timing.pairs = settings["timing"]["pairs"].integer<std::size_t>();
  if (settings["max_parallel"].is_number()) config.max_parallel = settings["max_parallel"].integer<std::size_t>();
  for (const Value& threads : settings["timing"]["threads"].items()) {
    if (threads.is_number()) config.timing.threads.push_back(threads.integer<std::size_t>());
  }
  std::ranges::sort(config.timing.threads);
  config.timing.threads.erase(std::ranges::unique(config.timing.threads).begin(), config.timing.threads.end());
  read_replay_settings(conformed["replay"], config);
  check_runnable(config);
  return config;
}

std::optional<Config> read_config(const std::string& path, const Words& overrides, const Vocabulary& vocabulary,
                                  Problems& problems) {
  std::optional<Value> document = read_json_file(path, problems, largest_config_bytes);
  if (!document) return std::nullopt;
  if ((*document)["format"].text_or("").starts_with("lodbench-")) {
    problems.add(
        {path, "",
         fmt::format("this is a {} file, not a config; give the config that made it", (*document)["format"].text())});
    return std::nullopt;
  }
  if (const Value& version = (*document)["format_version"]; version.optional_number() > config_format_version) {
    const Value named = Record{{"format", "lodbench-config"}, {"format_version", version}};
    if (!Stored(named, path, problems).has_format("lodbench-config", config_format_version)) return std::nullopt;
  }
  Source source(path, problems);
  for (const std::string& override : overrides) apply_override(*document, override, source);
  return config_from(*document, source, vocabulary);
}

}  // namespace lodbench::runner
