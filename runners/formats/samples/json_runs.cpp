// A JSON list of runs, an object with a list for each metric, or one run.
#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "runners/formats/samples/common/run_objects.hpp"
#include "runners/formats/samples/formats.hpp"

namespace lodbench::runner {
namespace {

/// A list of runs, a record of columns, or one run.
List runs_in(const Value& document) {
  if (document.is_list()) return document.list();
  const auto is_column = [](const Field& field) { return field.value.is_list(); };
  if (document.fields().empty() || !std::ranges::all_of(document.fields(), is_column)) return {document};
  List runs;
  for (const auto& [key, column] : document.fields()) {
    if (runs.size() < column.list().size()) runs.resize(column.list().size(), Record());
    for (std::size_t i = 0; i < column.list().size(); ++i) runs[i].record().append(key, column.list()[i]);
  }
  return runs;
}

SampleSet read_json_runs(const SampleContent& content, const SampleInput& input) {
  std::vector<RunObject> runs;
  std::size_t index = 0;
  for (Value& run : runs_in(content.document())) {
    const std::string place = fmt::format("run {}", ++index);
    if (run.is_record()) {
      runs.push_back({std::move(run.record()), place});
    } else {
      input.complain(place, R"(expected an object of numbers, such as {"seed": 1, "score": 2.5})");
    }
  }
  return samples_of_objects(runs, input);
}

}  // namespace

SampleFormat json_runs_format() {
  return {[](const SampleContent& content) { return content.syntax() == SampleContent::Syntax::json; }, read_json_runs};
}

}  // namespace lodbench::runner
