#include "runners/formats/samples/common/google_benchmark.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <utility>

#include "core/support/text/quantity.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/formats/samples/common/run_gatherer.hpp"

namespace lodbench::runner {
namespace {

/// The fields of a row that describe the run. All other numbers are counters.
constexpr std::array<std::string_view, 17> benchmark_bookkeeping{"name",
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

std::optional<Record> run_of_benchmark(const Record& row, const std::string& place, const SampleInput& input) {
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
  for (const auto& [key, value] : row) {
    // A counter called "seed" is a counter like any other here.
    if (std::ranges::find(benchmark_bookkeeping, key) == benchmark_bookkeeping.end())
      run.append(lower_case(key) == "seed" ? "counter_seed" : key, value);
  }
  return run;
}

/// UseRealTime and UseManualTime add a part to the name, after its arguments and among the other options.
bool chose_the_wall_clock(const std::string& name) {
  Words parts = split(name, '/');
  const auto is_option = [](const std::string& part) {
    constexpr std::array<std::string_view, 6> options{"process_time", "threads",  "repeats",
                                                      "iterations",   "min_time", "min_warmup_time"};
    return std::ranges::find(options, part.substr(0, part.find(':'))) != options.end();
  };
  while (parts.size() > 1 && is_option(parts.back())) parts.pop_back();
  return parts.size() > 1 && (parts.back() == "real_time" || parts.back() == "manual_time");
}

Sense sense_in_benchmark(const std::string& metric, bool has_wall_clock) {
  if (metric == "cpu_time_s") return has_wall_clock ? Sense::shown_only : Sense::time;
  if (metric == "wall_time_s") return has_wall_clock ? Sense::time : Sense::shown_only;
  return metric.ends_with("_per_second") ? Sense::rate : Sense::plain;
}

/// The benchmarks that were registered under one name.
struct Namesakes {
  std::string name;
  /// By family, its repetitions. There are none if only aggregates were saved.
  std::map<double, std::vector<const RunObject*>> families;
  /// For files that do not number their families: there, a repetition after aggregates starts the next one.
  double current_family = 0;
  bool is_summed_up = false;

  void add(const RunObject& row) {
    const bool is_aggregate = row.fields["run_type"].text_or("iteration") != "iteration";
    if (is_summed_up && !is_aggregate) ++current_family;
    is_summed_up = is_aggregate;
    const double given = row.fields["family_index"].optional_number().value_or(-1);
    std::vector<const RunObject*>& repetitions = families[given >= 0 ? given : current_family];
    if (!is_aggregate) repetitions.push_back(&row);
  }
};

std::vector<Namesakes> benchmarks_by_name(const std::vector<RunObject>& rows) {
  std::vector<Namesakes> benchmarks;
  std::map<std::string, std::size_t> index_of;
  for (const RunObject& row : rows) {
    // The rows of a fitted complexity have no time, and belong to no one benchmark.
    if (row.fields["run_type"].text_or("iteration") != "iteration" && !row.fields["cpu_time"].is_number()) continue;
    const std::string name = row.fields["run_name"].text_or(row.fields["name"].text_or(""));
    const auto [entry, is_new] = index_of.try_emplace(name, benchmarks.size());
    if (is_new) benchmarks.push_back({.name = name});
    benchmarks[entry->second].add(row);
  }
  return benchmarks;
}

Group group_of_benchmark(const std::string& name, const std::vector<const RunObject*>& repetitions,
                         const SampleInput& input, Words& notes) {
  if (repetitions.empty())
    input.complain(name,
                   "there are only aggregates, and no samples; run it without --benchmark_report_aggregates_only");
  RunGatherer gatherer(name, input);
  for (const RunObject* row : repetitions) {
    const std::string place = fmt::format("{} ({})", row->place, name);
    if (const std::optional<Record> run = run_of_benchmark(row->fields, place, input)) gatherer.add(*run, place);
  }
  return std::move(gatherer).finish(notes);
}

}  // namespace

SampleSet samples_of_google_benchmark(const std::vector<RunObject>& rows, const SampleInput& input) {
  SampleSet set;
  for (const Namesakes& namesakes : benchmarks_by_name(rows)) {
    if (input.ignores(namesakes.name)) continue;
    if (namesakes.families.size() > 1) {
      set.notes.push_back(
          fmt::format(R"({0} benchmarks are called "{1}", and are matched in their order; the second is "{1} #2")",
                      namesakes.families.size(), namesakes.name));
    }
    const bool has_wall_clock = chose_the_wall_clock(namesakes.name);
    std::size_t number = 0;
    for (const auto& [family, repetitions] : namesakes.families) {
      const std::string name = ++number == 1 ? namesakes.name : fmt::format("{} #{}", namesakes.name, number);
      if (input.ignores(name)) continue;
      for (Column& column : set.groups.emplace_back(group_of_benchmark(name, repetitions, input, set.notes)).columns)
        column.sense = sense_in_benchmark(column.name, has_wall_clock);
    }
  }
  return set;
}

}  // namespace lodbench::runner
