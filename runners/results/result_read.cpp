#include <algorithm>
#include <cmath>

#include "runners/json/json.hpp"
#include "runners/results/result_json.hpp"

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

double number_of(const Value& value, double fallback = 0) {
  return value.optional_number().value_or(fallback);
}

std::size_t count_of(const Value& value) {
  return number_of(value) > 0 ? static_cast<std::size_t>(std::min(value.number(), 1e15)) : 0;
}

Words texts_of(const Value& list) {
  Words texts(list.items().size());
  std::ranges::transform(list.items(), texts.begin(), [](const Value& item) { return item.text_or(""); });
  return texts;
}

std::optional<stats::Interval> interval_of(const Value& pair) {
  if (pair.items().size() != 2) return std::nullopt;
  return stats::Interval{number_of(pair.list()[0], -HUGE_VAL), number_of(pair.list()[1], HUGE_VAL)};
}

std::vector<double> optional_numbers(const Value& list, const std::string& place, Stored& stored,
                                     std::size_t count = 0) {
  return list.is_null() ? std::vector<double>() : stored.numbers(list, place, count);
}

VariantResult read_variant(const Value& given, const std::string& place, std::size_t seeds, Stored& stored) {
  VariantResult variant{.name = stored.text(given["name"], place + ".name"),
                        .method = given["method"].text_or(""),
                        .settings = given["settings"].fields(),
                        .cpu_s = optional_numbers(given["cpu_s"], place + ".cpu_s", stored),
                        .peak_bytes = number_of(given["peak_memory_bytes"])};
  for (const auto& [name, values] : stored.record(given["metrics"], place + ".metrics")) {
    const List& counters = given["counters"].items();
    variant.metrics.push_back({name, stored.numbers(values, field_place(place + ".metrics", name), seeds),
                               std::ranges::find(counters, Value(name)) != counters.end()});
    if (variant.metrics.back().values.size() != variant.metrics[0].values.size())
      stored.damaged(place + ".metrics", "lists of one length");
  }
  if (!variant.cpu_s.empty())
    variant.cost_units = optional_numbers(given["cost_units"], place + ".cost_units", stored, variant.cpu_s.size());
  for (const Value& timing : given["threads"].items()) {
    variant.thread_timings.push_back(
        {count_of(timing["threads"]), stored.numbers(timing["wall_s"], place + ".threads")});
    if (variant.thread_timings.back().wall_s.empty()) stored.damaged(place + ".threads", "timings");
  }
  return variant;
}

Comparison read_comparison(const Value& given) {
  const auto difference = [&given](const Value& test) {
    const bool varies = number_of(test["df"]) > 0 && number_of(test["standard_error"]) > 0;
    return stats::Difference{number_of(test["diff"], number_of(given["diff"])),
                             varies ? number_of(test["standard_error"]) : 0, number_of(test["df"])};
  };
  return {.pairing = given["t_test"]["kind"] == Value("paired") ? stats::Pairing::paired : stats::Pairing::welch,
          .mean = number_of(given["mean"]),
          .reference_mean = number_of(given["reference_mean"]),
          .t_test = difference(given["t_test"]),
          .welch_test = difference(given["welch_test"]),
          .confidence = number_of(given["confidence"]),
          .interval = interval_of(given["interval"]).value_or(stats::Interval()),
          .ratio_interval = interval_of(given["ratio_interval"])};
}

Check read_check(const Value& given, const std::string& place, Stored& stored) {
  const std::optional<Gate> gate = gate_from_record(given.fields());
  if (!gate) stored.damaged(place + ".type", "a known name");
  Check check{.gate = gate.value_or(Gate()),
              .family = given["family"].is_null()
                            ? Family::fidelity
                            : enum_named(given["family"], Family::baseline, family_name, place + ".family", stored),
              .verdict = enum_named(given["verdict"], Verdict::error, verdict_name, place + ".verdict", stored),
              .count = count_of(given["n"]),
              .accepted_ratio = given["accepted_ratio"].optional_number(),
              .range = interval_of(given["range"]),
              .notes = texts_of(given["notes"]),
              .repeat = given["repeat"].text_or(""),
              .accept = given["accept"].text_or("")};
  if (given["t_test"].is_record()) check.comparison = read_comparison(given);
  if (given["pairs_faster"].is_number()) {
    check.speed = {number_of(given["ratio"], HUGE_VAL), number_of(given["median_ratio"], HUGE_VAL),
                   count_of(given["pairs_faster"]), count_of(given["pairs_slower"])};
  }
  if (given["exponent"].is_number()) {
    check.exponent = {number_of(given["exponent"]), interval_of(given["interval"]), number_of(given["confidence"]),
                      number_of(given["last_slope"]), interval_of(given["sizes"]).value_or(stats::Interval())};
  }
  if (given["alpha_pass"].is_number()) {
    check.evidence = {number_of(given["p_pass"], NAN), number_of(given["p_fail"], NAN)};
    check.levels = {number_of(given["alpha_pass"]), number_of(given["alpha_fail"])};
  }
  if (!given["worst_seeds"].is_null()) check.worst_seeds = stored.seeds(given["worst_seeds"], place + ".worst_seeds");
  for (const std::string& file : texts_of(given["logs"])) check.logs.push_back({.file = file});
  return check;
}

TrialFailure read_failure(const Value& given) {
  return {given["variant"].text_or(""),
          count_of(given["seed"]),
          given["message"].text_or(""),
          {given["command"].text_or(""), given["stderr"].text_or(""), given["log"].text_or("")}};
}

}  // namespace

Experiment read_experiment(const Value& given, const std::string& place, Stored& stored) {
  Experiment experiment{.name = stored.text(given["name"], place + ".name"),
                        .point = given["point"].fields(),
                        .config = given["config"].fields(),
                        .world = given["world"].fields(),
                        .facts = given["facts"].fields(),
                        .notes = texts_of(given["notes"]),
                        .seeds = stored.seeds(given["seeds"], place + ".seeds"),
                        .slice_s = given["slice_s"].optional_number(),
                        .cut_short = given["cut_short"] == Value(true),
                        .axes = texts_of(given["axes"]),
                        .units = given["units"].fields(),
                        .headlines = texts_of(given["headlines"]),
                        .timed_on = given["timed_on"].fields(),
                        .recording = given["recording"].fields()};
  experiment.label = given["label"].text_or(experiment.name);
  for (const Value& item : stored.list(given["variants"], place + ".variants")) {
    VariantResult variant = read_variant(item, item_place(place + ".variants", experiment.variants.size()),
                                         experiment.seeds.size(), stored);
    variant.trial_s = number_of(given["trial_s"][variant.name]);
    experiment.variants.push_back(std::move(variant));
    if (experiment.variants.back().cpu_s.size() != experiment.variants[0].cpu_s.size())
      stored.damaged(place + ".variants", "as many timings for each");
  }
  if (experiment.variants.empty()) stored.damaged(place + ".variants", "at least one");
  for (const Value& item : given["checks"].items())
    experiment.checks.push_back(read_check(item, item_place(place + ".checks", experiment.checks.size()), stored));
  std::ranges::transform(given["failures"].items(), std::back_inserter(experiment.failures), read_failure);
  return experiment;
}

std::optional<Result> result_from_json(const Value& document, const std::string& file, Problems& problems) {
  Stored stored(file, problems);
  if (!stored.has_format(document, result_format, result_format_version)) return std::nullopt;
  Result result{.context = document["context"].fields(),
                .warnings = texts_of(document["warnings"]),
                .tuning = document["tune"].fields()};
  for (const Value& given : stored.list(document["experiments"], "experiments")) {
    result.experiments.push_back(read_experiment(given, item_place("experiments", result.experiments.size()), stored));
  }
  if (!stored.is_sound()) return std::nullopt;
  return result;
}

std::optional<Result> read_result(const std::string& file, Problems& problems) {
  const std::optional<Value> document = read_json_file(file, problems);
  return document ? result_from_json(*document, file, problems) : std::nullopt;
}

}  // namespace lodbench::runner
