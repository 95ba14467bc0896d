#include "runners/journal/header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/hash.hpp"
#include "runners/config/declarations.hpp"
#include "runners/json/json.hpp"
#include "runners/results/result_json.hpp"
#include "runners/results/stored.hpp"

namespace lodbench::runner {
namespace {

List gates_to_list(std::span<const Gate> gates) {
  List list(gates.size());
  std::ranges::transform(gates, list.begin(), gate_to_record);
  return list;
}

std::vector<Gate> gates_from(const Value& list, Stored& stored) {
  std::vector<Gate> gates;
  for (const Value& given : stored.list(list, "gates")) {
    const std::optional<Gate> gate = gate_from_record(given.fields());
    if (!gate) stored.damaged("gates", "a known type");
    gates.push_back(gate.value_or(Gate()));
  }
  return gates;
}

Record plan_record(const Plan& plan) {
  const Config& config = plan.config;
  List points;
  for (const PlannedPoint& point : plan.points) {
    points.emplace_back(Record{{"index", point.index},
                               {"start", experiment_record(start_experiment(config, point))},
                               {"accepted", point.accepted ? Value(baseline_to_record({*point.accepted})) : Value()}});
  }
  const Record rules{{"seed", config.seed},
                     {"first", config.replicates.first},
                     {"max", config.replicates.max},
                     {"gates", gates_to_list(config.gates)},
                     {"baseline_gates", config.baseline_gates ? Value(gates_to_list(*config.baseline_gates)) : Value()},
                     {"false_pass", config.error_rates.false_pass},
                     {"false_fail", config.error_rates.false_fail},
                     {"timing", config.document["timing"]},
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

std::size_t count_of(const Value& given, double least, double most, const char* place, Stored& stored) {
  const double count = given.optional_number().value_or(-1);
  if (count >= least && count <= most) return static_cast<std::size_t>(count);
  stored.damaged(place, "a number in its range");
  return static_cast<std::size_t>(least);
}

}  // namespace

Record journal_header(const std::vector<Plan>& plans, const Record& context, const std::optional<Shard>& shard,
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

std::vector<Plan> plans_of(const JournalContents& journal, Problems& problems) {
  Stored stored(journal.file, problems);
  std::vector<Plan> plans;
  for (const Value& given : stored.list(journal.header["plans"], "plans")) {
    const Value& rules = given["rules"];
    Plan& plan = plans.emplace_back(
        Plan{.config = {.source = Source(given["file"].text_or(""), problems), .name = given["name"].text_or("")}});
    Config& config = plan.config;
    config.seed = count_of(rules["seed"], 0, 0x1p53, "seed", stored);
    config.replicates.first = count_of(rules["first"], 1, most_replicates, "first", stored);
    config.replicates.max =
        count_of(rules["max"], static_cast<double>(config.replicates.first), most_replicates, "max", stored);
    config.gates = gates_from(rules["gates"], stored);
    if (!rules["baseline_gates"].is_null()) config.baseline_gates = gates_from(rules["baseline_gates"], stored);
    if (given["baseline_file"].is_text()) config.baseline_file = given["baseline_file"].text();
    config.error_rates = {rules["false_pass"].optional_number().value_or(0),
                          rules["false_fail"].optional_number().value_or(0)};
    if (std::min(config.error_rates.false_pass, config.error_rates.false_fail) <= 0 ||
        config.error_rates.false_pass > 0.25)
      stored.damaged("false_pass", "error rates");
    config.points.resize(count_of(rules["points"], 1, 1e6, "points", stored));
    for (const Value& point : stored.list(given["points"], "points")) {
      PlannedPoint& planned =
          plan.points.emplace_back(PlannedPoint{.index = count_of(point["index"], 0, 1e6, "index", stored)});
      const Experiment& start = planned.start.emplace(read_experiment(point["start"], "start", stored));
      config.variants.resize(start.variants.size());
      if (point["accepted"].is_null()) continue;
      const Baseline accepted = baseline_from_json(point["accepted"], journal.file, problems).value_or(Baseline());
      if (!accepted.empty()) planned.accepted = accepted[0];
    }
  }
  return plans;
}

}  // namespace lodbench::runner
