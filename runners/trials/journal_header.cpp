#include "runners/trials/journal_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/hash.hpp"
#include "runners/config/conform.hpp"
#include "runners/config/declarations.hpp"
#include "runners/config/read_gates.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/formats/stored/baseline_json.hpp"
#include "runners/formats/stored/result_json.hpp"
#include "runners/formats/stored/stored.hpp"

namespace lodbench::runner {
namespace {

List gates_to_list(std::span<const Gate> gates) {
  List list(gates.size());
  std::ranges::transform(gates, list.begin(), gate_to_record);
  return list;
}

/// They meet the rules of a config's gates, so that none is weaker than it reads.
std::vector<Gate> gates_from(const Stored& list, const std::string& place, const Words& variants, GateKinds kinds,
                             const Source& source) {
  return read_gates(conform(gates_declaration(kinds, {}), list.value(), place, source).items(), place, variants, kinds,
                    source);
}

Record plan_record(const PreparedPlan& prepared) {
  const Plan& plan = prepared.plan;
  const Config& config = plan.config;
  List points;
  for (const PlannedPoint& point : plan.points) {
    points.emplace_back(Record{{"index", point.index},
                               {"start", experiment_record({point.setup, no_samples(point.setup)})},
                               {"accepted", point.accepted ? Value(baseline_to_record({*point.accepted})) : Value()},
                               {"world_changes", to_list(point.world_changes)}});
  }
  const Record rules{{"seed", config.seed},
                     {"first", config.replicates.first},
                     {"max", config.replicates.max},
                     {"gates", gates_to_list(config.gates)},
                     {"baseline_gates", config.baseline_gates ? Value(gates_to_list(*config.baseline_gates)) : Value()},
                     {"false_pass", config.error_rates.false_pass},
                     {"false_fail", config.error_rates.false_fail},
                     {"timing", config.document["timing"]},
                     {"metrics", config.document["metrics"]},
                     {"points", config.points.size()}};
  return {{"name", config.name},
          {"file", config.source.file()},
          {"baseline_file", config.baseline_file},
          {"rules", rules},
          {"points", std::move(points)}};
}

/// What must be the same, under names that make sense in a message.
Record identity_of(const Record& header) {
  Words names;
  Record configs;
  for (const Value& plan : header["plans"].items()) {
    names.push_back(plan["name"].text_or(""));
    Record config = plan["rules"].fields();
    for (const Value& point : plan["points"].items()) {
      Record own{{"params", point["start"]["world"]}};
      for (const Value& variant : point["start"]["variants"].items())
        own.append("variant " + variant["name"].text_or(""), variant["settings"]);
      if (!point["accepted"].is_null())
        own.append("baseline", fmt::format("{:016x}", Hash().add_bytes(to_json_line(point["accepted"])).value()));
      config.append("point " + to_json_line(point["index"]), std::move(own));
    }
    configs.append(names.back(), std::move(config));
  }
  Record identity{{"version", header["context"]["version"]},          {"revision", header["context"]["revision"]},
                  {"the number of shards", header["shard"]["count"]}, {"the list of configs", joined(names, ", ")},
                  {"--no-timing", header["options"]["no_timing"]},    {"--seeds", header["options"]["seeds"]}};
  for (const auto& [name, config] : configs) identity.append(name + ":", config);
  return identity;
}

double error_rate(const Stored& given) {
  const double rate = given.number().value_or(0);
  if (rate < 1e-12 || rate > 0.25) given.damaged("an error rate");
  return rate;
}

/// Returns the names of their variants.
Words read_points(const Stored& list, const std::string& file, Plan& plan) {
  Words variants;
  for (const Stored& point : list.items()) {
    PlannedPoint& planned = plan.points.emplace_back(
        PlannedPoint{.index = point.required("index").count(0, static_cast<double>(plan.config.points.size() - 1))});
    const Experiment start = read_experiment(point["start"], {});
    planned.setup = start.setup;
    if (variants.empty()) variants = names_of(start.setup.variants);
    const bool is_blank = start.samples.seeds.empty() && point["start"]["checks"].items().empty() &&
                          std::ranges::all_of(start.samples.variants, [&start](const VariantSamples& one) {
                            return one.metrics.empty() && start.observation.of(one.name).cpu_s.empty();
                          });
    if (!is_blank || names_of(start.setup.variants) != variants)
      point["start"].damaged("the same variants, before any trial");
    if (!point["accepted"].exists()) continue;
    const Baseline accepted =
        baseline_from_json(point["accepted"].value(), file, plan.config.source.problems()).value_or(Baseline());
    if (accepted.size() != 1) point["accepted"].damaged("one experiment");
    planned.world_changes = point["world_changes"].texts();
    if (!accepted.empty()) planned.accepted = accepted[0];
  }
  if (plan.points.empty()) list.damaged("at least one");
  return variants;
}

}  // namespace

Record journal_header(std::span<const PreparedPlan> plans, const Record& context, const std::optional<Shard>& shard,
                      const Record& options) {
  List records(plans.size());
  std::ranges::transform(plans, records.begin(), plan_record);
  return {{"format", journal_format},
          {"format_version", journal_format_version},
          {"shard", shard ? Value(Record{{"index", shard->index}, {"count", shard->count}}) : Value()},
          {"context", context},
          {"options", options},
          {"plans", std::move(records)}};
}

Words header_differences(const Record& before, const Record& now) {
  // Through text, both have lost whatever JSON cannot hold.
  const auto as_stored = [](const Record& header) {
    Problems ignored;
    return parse_json(to_json_line(identity_of(header)), "", ignored).value_or(Value());
  };
  Words found = differences(as_stored(before).fields(), as_stored(now).fields());
  for (std::string& line : found) {
    if (const std::size_t at = line.find(":."); at != std::string::npos) line[at + 1] = ' ';
  }
  found.resize(std::min<std::size_t>(found.size(), 3));
  return found;
}

std::vector<Plan> plans_of(const JournalContents& journal, GateKinds kinds, Problems& problems) {
  const Value header = journal.header;
  std::vector<Plan> plans;
  for (const Stored& given : Stored(header, journal.file, problems).required("plans").items()) {
    const Stored rules = given.required("rules");
    Plan& plan = plans.emplace_back(
        Plan{.config = {.source = Source(given["file"].text(), problems), .name = given["name"].text()}});
    Config& config = plan.config;
    config.seed = rules.required("seed").count();
    config.replicates.first = rules.required("first").count(1, most_replicates);
    config.replicates.max = rules.required("max").count(static_cast<double>(config.replicates.first), most_replicates);
    config.error_rates = {error_rate(rules["false_pass"]), error_rate(rules["false_fail"])};
    config.points.resize(rules.required("points").count(1, most_points));
    if (given["baseline_file"].exists()) config.baseline_file = given["baseline_file"].text();

    Words variants = read_points(given["points"], journal.file, plan);
    config.variants.resize(variants.size());
    const Source source(journal.file, problems);
    config.gates = gates_from(rules["gates"], "gates", variants, kinds, source);
    variants.emplace(variants.begin(), baseline_name);
    if (rules["baseline_gates"].exists())
      config.baseline_gates = gates_from(rules["baseline_gates"], "baseline_gates", variants, kinds, source);
  }
  return plans;
}

}  // namespace lodbench::runner
