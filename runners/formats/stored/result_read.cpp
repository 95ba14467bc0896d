#include <algorithm>
#include <cmath>
#include <set>

#include "runners/formats/json/json.hpp"
#include "runners/formats/stored/result_json.hpp"
#include "runners/model/gate_kind.hpp"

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

Metrics read_metrics(const Stored& variant, std::size_t seeds) {
  const Words listed = variant["counters"].texts();
  const std::set<std::string> counters(listed.begin(), listed.end());
  Metrics metrics;
  for (const auto& [name, values] : variant.required("metrics").fields()) {
    metrics.add({name, values.numbers(seeds), counters.contains(name)});
    if (metrics[metrics.size() - 1].values.size() != metrics[0].values.size())
      variant["metrics"].damaged("lists of one length");
  }
  return metrics;
}

VariantTimings read_timings(const Stored& given) {
  VariantTimings variant{.name = given["name"].text(),
                         .cpu_s = given["cpu_s"].numbers(),
                         .peak_bytes = given["peak_memory_bytes"].number().value_or(0)};
  if (!variant.cpu_s.empty()) {
    variant.wall_s = given["wall_s"].numbers(variant.cpu_s.size());
    variant.frame_p99_cpu_s = given["frame_p99_cpu_s"].numbers(variant.cpu_s.size());
    variant.frame_p99_wall_s = given["frame_p99_wall_s"].numbers(variant.cpu_s.size());
    variant.cost_units = given["cost_units"].numbers(variant.cpu_s.size());
  }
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

Gate read_gate(const Stored& given, GateKinds kinds) {
  const Gate gate = gate_from_record(given.record(), kinds).value_or(Gate{.kind = kinds[0]});
  if (given["type"].value() != Value(gate.kind->name)) given["type"].damaged("a known name");
  const auto expect = [&given](const std::string& key, bool is_number) {
    if (given[key].exists() && !(is_number ? given[key].value().is_number() : given[key].value().is_text()))
      given[key].damaged("another kind of value");
  };
  for (const char* key : {"metric", "variant", "against"}) expect(key, false);
  for (const Parameter& key : gate.kind->keys) {
    if (key.kind != Parameter::Kind::list && key.kind != Parameter::Kind::one_of)
      expect(key.name, key.kind == Parameter::Kind::number);
  }
  return gate;
}

Groups read_groups(const Stored& given) {
  Groups groups{given["column"].text(), given["count"].count(), given["needed"].count(), given["passed"].count(),
                given["failed"].count()};
  for (const Stored& group : given["ranked"].items()) {
    groups.ranked.push_back({group["name"].text(), enum_named(group["verdict"], Verdict::error, verdict_name),
                             group["mean"].number().value_or(NAN), group["reference_mean"].number().value_or(NAN),
                             group["margin_share"].number().value_or(NAN)});
  }
  return groups;
}

std::vector<RowFinding> read_explanation(const Stored& given) {
  std::vector<RowFinding> findings;
  for (const Stored& item : given.items()) {
    RowFinding& finding = findings.emplace_back(RowFinding{.text = item["text"].text()});
    for (const Stored& condition : item["where"].items()) {
      finding.where.push_back({condition["column"].text(), condition["values"].value().items(),
                               condition["min"].number().value_or(0), condition["max"].number().value_or(0)});
    }
  }
  return findings;
}

Check read_check(const Stored& given, GateKinds kinds) {
  Check check{.gate = read_gate(given, kinds),
              .family = given["family"].exists() ? enum_named(given["family"], Family::baseline, family_name)
                                                 : Family::fidelity,
              .verdict = enum_named(given["verdict"], Verdict::error, verdict_name),
              .count = given["n"].count(),
              .accepted_ratio = given["accepted_ratio"].number(),
              .range = interval_of(given["range"]),
              .is_contradicted = given["contradicted"].flag(),
              .is_across_worlds = given["changed_world"].flag(),
              .notes = given["notes"].texts(),
              .difference_map = given["difference_map"].record(),
              .worst_seeds = given["worst_seeds"].seeds(),
              .repeat = given["repeat"].text(),
              .accept = given["accept"].text(),
              .revisions = {given["revisions"]["accepted"].text(), given["revisions"]["tested"].text()},
              .outputs = given["outputs"].texts()};
  if (given["explanation"].exists()) check.explanation = read_explanation(given["explanation"]);
  if (const std::string name = given["score"].text(); !name.empty())
    check.score = {name, given[name].number().value_or(NAN), interval_of(given["interval"]).value_or(stats::Interval()),
                   given["confidence"].number().value_or(0)};
  if (given["groups"].exists()) check.groups = read_groups(given["groups"]);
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
          {given["command"].text(), given["stderr"].text(), given["log"].text()},
          given["outputs"].text()};
}

}  // namespace

Experiment read_experiment(const Stored& given, GateKinds kinds) {
  Experiment experiment{
      .setup = {.name = given.required("name").text(),
                .label = given[given["label"].exists() ? "label" : "name"].text(),
                .point = given["point"].record(),
                .config = given["config"].record(),
                .world = given["world"].record(),
                .facts = given["facts"].record(),
                .notes = given["notes"].texts(),
                .axes = given["axes"].texts(),
                .units = given["units"].record(),
                .headlines = given["headlines"].texts(),
                .finished_shares = given["finished_shares"].record()},
      .samples = {.seeds = given.required("seeds").seeds(), .trouble = {.cut_short = given["cut_short"].flag()}},
      .observation = {.slice_s = given["slice_s"].number(),
                      .whole_runs = given["whole_runs"].flag(),
                      .timed_on = given["timed_on"].record(),
                      .recording = given["recording"].record()}};
  experiment.pictures = given["pictures"].value().items();
  Samples& samples = experiment.samples;
  std::vector<VariantTimings>& timings = experiment.observation.variants;
  for (const Stored& item : given["variants"].items()) {
    const std::string name = item.required("name").text();
    experiment.setup.variants.push_back({name, item["method"].text(), item["settings"].record()});
    samples.variants.push_back(
        {name, read_metrics(item, samples.seeds.size()), given["trial_s"][name].number().value_or(0)});
    timings.push_back(read_timings(item));
    if (timings.back().cpu_s.size() != timings[0].cpu_s.size()) given["variants"].damaged("as many timings for each");
  }
  if (timings.empty()) given["variants"].damaged("at least one");
  for (const Stored& check : given["checks"].items()) {
    if (!kinds.empty()) experiment.checks.push_back(read_check(check, kinds));
  }
  for (const Stored& failure : given["failures"].items()) samples.trouble.failures.push_back(read_failure(failure));
  return experiment;
}

std::optional<Result> result_from_json(const Value& document, const std::string& file, GateKinds kinds,
                                       Problems& problems) {
  const Stored stored(document, file, problems);
  if (!stored.has_format(result_format, result_format_version)) return std::nullopt;
  Result result{.context = stored["context"].record(),
                .warnings = stored["warnings"].texts(),
                .tuning = stored["tune"].record(),
                .hunt = stored["hunt"].record()};
  for (const Stored& experiment : stored.required("experiments").items())
    result.experiments.push_back(read_experiment(experiment, kinds));
  if (!stored.is_sound()) return std::nullopt;
  return result;
}

std::optional<Result> read_result(const std::string& file, GateKinds kinds, Problems& problems) {
  const std::optional<Value> document = read_json_file(file, problems);
  return document ? result_from_json(*document, file, kinds, problems) : std::nullopt;
}

}  // namespace lodbench::runner
