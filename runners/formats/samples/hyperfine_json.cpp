// hyperfine's JSON. Release 1 has a list for each thing that it measures, and release 2 an object for each run.
#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "runners/formats/json/json.hpp"
#include "runners/formats/samples/common/benchmark_names.hpp"
#include "runners/formats/samples/common/run_gatherer.hpp"
#include "runners/formats/samples/formats.hpp"

namespace lodbench::runner {
namespace {

/// Times are in seconds, and the peak of memory is in bytes.
struct CommandRuns {
  List times;
  List memory;
  List exit_codes;
};

bool is_hyperfine_json(const SampleContent& content) {
  const List& results = content.document()["results"].items();
  return !results.empty() && results[0]["command"].is_text();
}

NamedResult hyperfine_name(const Value& result) {
  NamedResult named{.name = result["name"].text_or(result["command"].text_or(""))};
  for (const auto& [key, value] : result["parameters"].fields())
    named.parameters[key] = to_word(value.is_record() ? value["value"] : value);
  return named;
}

CommandRuns runs_of_command(const Value& result) {
  CommandRuns runs{result["times"].items(), result["memory_usage_byte"].items(), result["exit_codes"].items()};
  for (const Value& run : result["measurements"].items()) {
    runs.times.push_back(run["time_wall_clock"]["value"]);
    if (const Value& memory = run["memory_peak_resident"]["value"]; memory.is_number()) runs.memory.push_back(memory);
    if (const Value* code = run.fields().find("exit_code")) runs.exit_codes.push_back(*code);
  }
  return runs;
}

void check_command(const CommandRuns& runs, const std::string& place, const SampleInput& input) {
  const List& codes = runs.exit_codes;
  if (const auto bad = std::ranges::find_if(codes, [](const Value& code) { return code != Value(0); });
      bad != codes.end()) {
    input.complain(
        place, fmt::format(
                   "run {} ended with {}, so its time means nothing; repair the command, or leave it out with --ignore",
                   bad - codes.begin() + 1, bad->is_null() ? "a signal" : "exit code " + to_json_line(*bad)));
  }
  if (runs.times.empty()) input.complain(place, "it has no times; export it again with hyperfine --export-json");
}

Group group_of_command(const std::string& name, const CommandRuns& runs, const std::string& place,
                       const SampleInput& input, Words& notes) {
  // A program's metrics must not depend on which release of hyperfine it calls.
  const bool has_memory = runs.memory.size() == runs.times.size() && !input.is_from_child;
  if (!has_memory && !runs.memory.empty()) notes.emplace_back("memory is not given for every run, and was not read");
  RunGatherer gatherer(name, input);
  for (std::size_t i = 0; i < runs.times.size(); ++i) {
    Record run{{"wall_time_s", runs.times[i]}};
    if (has_memory) run.append("memory_usage_byte", runs.memory[i]);
    gatherer.add(run, place);
  }
  Group group = std::move(gatherer).finish(notes);
  for (Column& column : group.columns) {
    column.sense = Sense::time;
    column.is_optional = column.name == "memory_usage_byte";
  }
  return group;
}

SampleSet read_hyperfine_json(const SampleContent& content, const SampleInput& input) {
  const List& results = content.document()["results"].list();
  std::vector<NamedResult> named;
  for (const Value& result : results) named.push_back(hyperfine_name(result));
  const Words names = distinct_names(named);

  SampleSet set;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (input.ignores(named[i].name) || input.ignores(names[i])) continue;
    const std::string place = fmt::format("{} ({})", item_place("results", i), names[i]);
    const CommandRuns runs = runs_of_command(results[i]);
    check_command(runs, place, input);
    set.groups.push_back(group_of_command(names[i], runs, place, input, set.notes));
  }
  return set;
}

}  // namespace

SampleFormat hyperfine_json_format() {
  return {is_hyperfine_json, read_hyperfine_json};
}

}  // namespace lodbench::runner
