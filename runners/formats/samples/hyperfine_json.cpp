// hyperfine's JSON.
#include <fmt/format.h>

#include <algorithm>

#include "runners/formats/json/json.hpp"
#include "runners/formats/samples/common/run_gatherer.hpp"
#include "runners/formats/samples/formats.hpp"

namespace lodbench::runner {
namespace {

bool is_hyperfine_json(const SampleContent& content) {
  const List& results = content.document()["results"].items();
  return !results.empty() && results[0]["command"].is_text();
}

SampleSet read_hyperfine(const SampleContent& content, const SampleInput& input) {
  const Value& document = content.document();
  SampleSet set;
  std::size_t index = 0;
  for (const Value& result : document["results"].list()) {
    const std::string command = result["command"].text_or("");
    const std::string place = fmt::format("{} ({})", item_place("results", index++), command);
    if (input.ignores(command)) continue;
    const List& codes = result["exit_codes"].items();
    if (const auto bad = std::ranges::find_if(codes, [](const Value& code) { return code != Value(0); });
        bad != codes.end()) {
      input.complain(
          place,
          fmt::format(
              "run {} ended with {}, so its time means nothing; repair the command, or leave it out with --ignore",
              bad - codes.begin() + 1, bad->is_null() ? "a signal" : "exit code " + to_json_line(*bad)));
    }
    if (result["times"].items().empty())
      input.complain(place, "it has no times; export it again with hyperfine --export-json");
    RunGatherer gatherer(command, input);
    for (const Value& time : result["times"].items()) gatherer.add({{"wall_time_s", time}}, place);
    for (Column& column : set.groups.emplace_back(std::move(gatherer).finish(set.notes)).columns)
      column.sense = Sense::time;
  }
  return set;
}

}  // namespace

SampleFormat hyperfine_json_format() {
  return {is_hyperfine_json, read_hyperfine};
}

}  // namespace lodbench::runner
