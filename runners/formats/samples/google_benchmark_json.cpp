// Google Benchmark's JSON. Times become seconds.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/support/text/quantity.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/formats/samples/common/run_gatherer.hpp"
#include "runners/formats/samples/formats.hpp"

namespace lodbench::runner {
namespace {

/// The fields of a row that describe the run. All other numbers are counters.
constexpr std::array<std::string_view, 17> bookkeeping{"name",
                                                       "family_index",
                                                       "per_family_instance_index",
                                                       "run_name",
                                                       "run_type",
                                                       "repetitions",
                                                       "repetition_index",
                                                       "threads",
                                                       "iterations",
                                                       "real_time",
                                                       "cpu_time",
                                                       "time_unit",
                                                       "label",
                                                       "error_occurred",
                                                       "error_message",
                                                       "skipped",
                                                       "skip_message"};

std::optional<Record> run_of(const Value& row, const std::string& place, const SampleInput& input) {
  if (row["error_occurred"] == Value(true) || row["skipped"] == Value(true)) {
    input.complain(place, fmt::format("this benchmark {} ({}); repair it, or leave it out with --ignore",
                                      row["skipped"] == Value(true) ? "was skipped" : "failed",
                                      row["error_message"].text_or(row["skip_message"].text_or("no message"))));
    return std::nullopt;
  }
  const Quantity unit = in_base_unit({1, row["time_unit"].text_or("")});
  if (unit.unit != "s" || !row["cpu_time"].is_number() || !row["real_time"].is_number()) {
    input.complain(place, fmt::format("expected cpu_time, real_time and a time_unit of ns, us, ms or s; the unit is {}",
                                      to_json_line(row["time_unit"])));
    return std::nullopt;
  }
  Record run{{"cpu_time_s", row["cpu_time"].number() * unit.value},
             {"wall_time_s", row["real_time"].number() * unit.value}};
  for (const auto& [key, value] : row.record()) {
    // A counter called "seed" is a counter like any other here.
    if (std::ranges::find(bookkeeping, key) == bookkeeping.end())
      run.append(lower_case(key) == "seed" ? "counter_seed" : key, value);
  }
  return run;
}

Sense sense_of(const std::string& name) {
  if (name == "cpu_time_s") return Sense::time;
  if (name == "wall_time_s") return Sense::shown_only;
  return name.ends_with("_per_second") ? Sense::rate : Sense::plain;
}

SampleSet read_google_benchmark(const SampleContent& content, const SampleInput& input) {
  const Value& document = content.document();
  SampleSet set;
  for (const char* key : {"host_name", "num_cpus", "caches"}) set.machine.append(key, document["context"][key]);

  Words names;
  std::map<std::string, RunGatherer> gatherers;
  std::set<std::string> only_summed_up;
  std::size_t index = 0;
  for (const Value& row : document["benchmarks"].list()) {
    const std::string name = row["run_name"].text_or(row["name"].text_or(""));
    const std::string place = fmt::format("{} ({})", item_place("benchmarks", index++), name);
    if (input.ignores(name)) continue;
    if (row["run_type"].text_or("iteration") != "iteration") {
      // The rows of a fitted complexity have no time, and belong to no one benchmark.
      if (row["cpu_time"].is_number() && !gatherers.contains(name)) only_summed_up.insert(name);
      continue;
    }
    const auto [entry, is_new] = gatherers.try_emplace(name, name, input);
    if (is_new) names.push_back(name);
    only_summed_up.erase(name);
    if (const std::optional<Record> run = run_of(row, place, input)) entry->second.add(*run, place);
  }
  for (const std::string& name : only_summed_up) {
    input.complain(name,
                   "there are only aggregates, and no samples; run it without --benchmark_report_aggregates_only");
  }
  for (const std::string& name : names) {
    Group& group = set.groups.emplace_back(std::move(gatherers.at(name)).finish(set.notes));
    for (Column& column : group.columns) column.sense = sense_of(column.name);
  }
  return set;
}

}  // namespace

SampleFormat google_benchmark_json_format() {
  return {[](const SampleContent& content) { return content.document()["benchmarks"].is_list(); },
          read_google_benchmark};
}

}  // namespace lodbench::runner
