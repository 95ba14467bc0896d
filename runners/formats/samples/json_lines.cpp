// JSON Lines: an object on a line for each run.
#include <fmt/format.h>

#include <optional>
#include <utility>
#include <vector>

#include "runners/formats/json/json.hpp"
#include "runners/formats/json/lines.hpp"
#include "runners/formats/samples/common/run_objects.hpp"
#include "runners/formats/samples/formats.hpp"

namespace lodbench::runner {
namespace {

SampleSet read_json_lines(const SampleContent& content, const SampleInput& input) {
  std::vector<RunObject> runs;
  each_json_line(content.text(), [&](const JsonLine& line) {
    const std::string place = fmt::format("line {}", line.number);
    Problems found;
    std::optional<Value> run = parse_json(line.text, "", found);
    if (!found.empty()) {
      input.complain(place, found.listed()[0].message);
    } else if (!run->is_record()) {
      input.complain(place, "expected an object of numbers, as on the other lines");
    } else {
      runs.push_back({std::move(run->record()), place});
    }
    return true;
  });
  return samples_of_objects(runs, input);
}

}  // namespace

SampleFormat json_lines_format() {
  return {[](const SampleContent& content) { return content.syntax() == SampleContent::Syntax::json_lines; },
          read_json_lines};
}

}  // namespace lodbench::runner
