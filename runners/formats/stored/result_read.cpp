#include <algorithm>
#include <cmath>

#include "runners/formats/json/json.hpp"
#include "runners/formats/stored/result_json.hpp"

namespace lodbench::runner {
namespace {

template <typename Enum>
Enum enum_named(const Stored& name, Enum last, std::string (*name_of)(Enum)) {
  for (int number = 0; number <= static_cast<int>(last); ++number) {
    if (name.value() == Value(name_of(static_cast<Enum>(number)))) return static_cast<Enum>(number);
  }
  name.damaged("a known name");
  return last;
}

/// An end that is null is infinite.
std::optional<stats::Interval> interval_of(const Stored& pair) {
  const std::vector<double> ends = pair.numbers(2);
  if (ends.size() != 2) return std::nullopt;
  return stats::Interval{std::isnan(ends[0]) ? -HUGE_VAL : ends[0], std::isnan(ends[1]) ? HUGE_VAL : ends[1]};
}

VariantResult read_variant(const Stored& given, std::size_t seeds) {
  VariantResult variant{.name = given.required("name").text(),
                        .method = given["method"].text(),
                        .settings = given["settings"].record(),
                        .cpu_s = given["cpu_s"].numbers(),
                        .peak_bytes = given["peak_memory_bytes"].number().value_or(0)};
  const Words counters = given["counters"].texts();
  for (const auto& [name, values] : given.required("metrics").fields()) {
    variant.metrics.push_back({name, values.numbers(seeds), std::ranges::find(counters, name) != counters.end()});
    if (variant.metrics.back().values.size() != variant.metrics[0].values.size())
      given["metrics"].damaged("lists of one length");
  }
  if (!variant.cpu_s.empty()) variant.cost_units = given["cost_units"].numbers(variant.cpu_s.size());
  for (const Stored& timing : given["threads"].items()) {
    variant.thread_timings.push_back({timing.required("threads").count(1), timing["wall_s"].numbers()});
    if (variant.thread_timings.back().wall_s.empty()) timing.damaged("timings");
  }
  return variant;
}

Comparison read_comparison(const Stored& given) {
  const auto difference = [&given](const Stored& test) {
    const double degrees = test["df"].number().value_or(0);
    const double error = test["standard_error"].number().value_or(0);
    return stats::Difference{test["diff"].number().value_or(given["diff"].number().value_or(0)),
                             degrees > 0 && error > 0 ? error : 0, degrees};
  };
  return {.pairing = given["t_test"]["kind"].text() == "paired" ? stats::Pairing::paired : stats::Pairing::welch,
          .mean = given["mean"].number().value_or(0),
          .reference_mean = given["reference_mean"].number().value_or(0),
          .t_test = difference(given["t_test"]),
          .welch_test = difference(given["welch_test"]),
          .confidence = given["confidence"].number().value_or(0),
          .interval = interval_of(given["interval"]).value_or(stats::Interval()),
          .ratio_interval = interval_of(given["ratio_interval"])};
}

Gate read_gate(const Stored& given) {
  const std::optional<Gate> gate = gate_from_record(given.record());
  if (!gate) given["type"].damaged("a known name");
  if (const std::string key = misfit_gate_key(given.record()); !key.empty())
    given[key].damaged("another kind of value");
  return gate.value_or(Gate());
}

Check read_check(const Stored& given) {
  Check check{.gate = read_gate(given),
              .family = given["family"].exists() ? enum_named(given["family"], Family::baseline, family_name)
                                                 : Family::fidelity,
              .verdict = enum_named(given["verdict"], Verdict::error, verdict_name),
              .count = given["n"].count(),
              .accepted_ratio = given["accepted_ratio"].number(),
              .range = interval_of(given["range"]),
              .notes = given["notes"].texts(),
              .worst_seeds = given["worst_seeds"].seeds(),
              .repeat = given["repeat"].text(),
              .accept = given["accept"].text()};
  if (given["t_test"].exists()) check.comparison = read_comparison(given);
  if (given["pairs_faster"].exists()) {
    check.speed = {given["ratio"].number().value_or(HUGE_VAL), given["median_ratio"].number().value_or(HUGE_VAL),
                   given["pairs_faster"].count(), given["pairs_slower"].count()};
  }
  if (const std::optional<double> exponent = given["exponent"].number()) {
    check.exponent = {*exponent, interval_of(given["interval"]), given["confidence"].number().value_or(0),
                      given["last_slope"].number().value_or(0),
                      interval_of(given["sizes"]).value_or(stats::Interval())};
  }
  if (const std::optional<double> alpha = given["alpha_pass"].number()) {
    check.evidence = {given["p_pass"].number().value_or(NAN), given["p_fail"].number().value_or(NAN)};
    check.levels = {*alpha, given["alpha_fail"].number().value_or(0)};
  }
  for (const std::string& file : given["logs"].texts()) check.logs.push_back({.file = file});
  return check;
}

TrialFailure read_failure(const Stored& given) {
  return {given["variant"].text(),
          given["seed"].count(),
          given["message"].text(),
          {given["command"].text(), given["stderr"].text(), given["log"].text()}};
}

}  // namespace

Experiment read_experiment(const Stored& given) {
  Experiment experiment{.name = given.required("name").text(),
                        .point = given["point"].record(),
                        .config = given["config"].record(),
                        .world = given["world"].record(),
                        .facts = given["facts"].record(),
                        .notes = given["notes"].texts(),
                        .seeds = given.required("seeds").seeds(),
                        .slice_s = given["slice_s"].number(),
                        .cut_short = given["cut_short"].flag(),
                        .axes = given["axes"].texts(),
                        .units = given["units"].record(),
                        .headlines = given["headlines"].texts(),
                        .timed_on = given["timed_on"].record(),
                        .recording = given["recording"].record()};
  experiment.label = given["label"].exists() ? given["label"].text() : experiment.name;
  for (const Stored& item : given["variants"].items()) {
    VariantResult& variant = experiment.variants.emplace_back(read_variant(item, experiment.seeds.size()));
    variant.trial_s = given["trial_s"][variant.name].number().value_or(0);
    if (variant.cpu_s.size() != experiment.variants[0].cpu_s.size())
      given["variants"].damaged("as many timings for each");
  }
  if (experiment.variants.empty()) given["variants"].damaged("at least one");
  std::ranges::transform(given["checks"].items(), std::back_inserter(experiment.checks), read_check);
  std::ranges::transform(given["failures"].items(), std::back_inserter(experiment.failures), read_failure);
  return experiment;
}

std::optional<Result> result_from_json(const Value& document, const std::string& file, Problems& problems) {
  const Stored stored(document, file, problems);
  if (!stored.has_format(result_format, result_format_version)) return std::nullopt;
  Result result{
      .context = stored["context"].record(), .warnings = stored["warnings"].texts(), .tuning = stored["tune"].record()};
  std::ranges::transform(stored.required("experiments").items(), std::back_inserter(result.experiments),
                         read_experiment);
  if (!stored.is_sound()) return std::nullopt;
  return result;
}

std::optional<Result> read_result(const std::string& file, Problems& problems) {
  const std::optional<Value> document = read_json_file(file, problems);
  return document ? result_from_json(*document, file, problems) : std::nullopt;
}

}  // namespace lodbench::runner
