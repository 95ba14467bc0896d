#include "runners/results/result_json.hpp"

#include <algorithm>

#include "runners/results/stored.hpp"

namespace lodbench::runner {
namespace {

template <typename Enum>
Enum enum_named(const Value& name, Enum last, std::string (*name_of)(Enum), const std::string& place, Stored& stored) {
  for (int number = 0; number <= static_cast<int>(last); ++number) {
    if (name == Value(name_of(static_cast<Enum>(number)))) return static_cast<Enum>(number);
  }
  stored.damaged(place, "a known name");
  return last;
}

VariantResult read_variant(const Value& given, const std::string& place, std::size_t seeds, Stored& stored) {
  VariantResult variant{.name = stored.text(given["name"], place + ".name"),
                        .method = given["method"].text_or(""),
                        .settings = given["settings"].fields()};
  for (const auto& [name, values] : stored.record(given["metrics"], place + ".metrics")) {
    const List& counters = given["counters"].items();
    variant.metrics.push_back({name, stored.numbers(values, field_place(place + ".metrics", name), seeds),
                               std::ranges::find(counters, Value(name)) != counters.end()});
    if (variant.metrics.back().values.size() != variant.metrics[0].values.size())
      stored.damaged(place + ".metrics", "lists of one length");
  }
  if (!given["cpu_s"].is_null()) variant.cpu_s = stored.numbers(given["cpu_s"], place + ".cpu_s");
  return variant;
}

Experiment read_experiment(const Value& given, const std::string& place, Stored& stored) {
  Experiment experiment{.name = stored.text(given["name"], place + ".name"),
                        .point = given["point"].fields(),
                        .config = given["config"].fields(),
                        .world = given["world"].fields(),
                        .facts = given["facts"].fields(),
                        .seeds = stored.seeds(given["seeds"], place + ".seeds"),
                        .slice_s = given["slice_s"].optional_number(),
                        .cut_short = given["cut_short"] == Value(true)};
  experiment.label = given["label"].text_or(experiment.name);
  for (const Value& item : stored.list(given["variants"], place + ".variants")) {
    VariantResult variant = read_variant(item, item_place(place + ".variants", experiment.variants.size()),
                                         experiment.seeds.size(), stored);
    variant.trial_s = given["trial_s"][variant.name].optional_number().value_or(0);
    experiment.variants.push_back(std::move(variant));
  }
  if (experiment.variants.empty()) stored.damaged(place + ".variants", "at least one");
  for (const Value& item : given["checks"].items()) {
    const std::string inner = item_place(place + ".checks", experiment.checks.size());
    const std::optional<Gate> gate = gate_from_record(item.fields());
    if (!gate) stored.damaged(inner + ".type", "a known name");
    experiment.checks.push_back(
        {.gate = gate.value_or(Gate()),
         .family = item["family"].is_null()
                       ? Family::fidelity
                       : enum_named(item["family"], Family::baseline, family_name, inner + ".family", stored),
         .verdict = enum_named(item["verdict"], Verdict::error, verdict_name, inner + ".verdict", stored)});
  }
  for (const Value& item : given["failures"].items())
    experiment.failures.push_back({.variant = item["variant"].text_or(""), .message = item["message"].text_or("")});
  return experiment;
}

}  // namespace

std::optional<Result> result_from_json(const Value& document, const std::string& file, Problems& problems) {
  Stored stored(file, problems);
  if (!stored.has_format(document, result_format, result_format_version)) return std::nullopt;
  Result result{.context = document["context"].fields()};
  for (const Value& given : stored.list(document["experiments"], "experiments")) {
    result.experiments.push_back(read_experiment(given, item_place("experiments", result.experiments.size()), stored));
  }
  if (!stored.is_sound()) return std::nullopt;
  return result;
}

}  // namespace lodbench::runner
