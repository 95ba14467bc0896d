#include "runners/formats/samples/sample_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/support/text/file.hpp"
#include "runners/formats/samples/formats.hpp"

namespace lodbench::runner {
namespace {

SampleSet read_in_its_format(std::string_view text, const SampleInput& input) {
#define LODBENCH_LIST_SAMPLE_FORMAT(name) name##_format(),
  const std::array formats{LODBENCH_SAMPLE_FORMATS(LODBENCH_LIST_SAMPLE_FORMAT)};
#undef LODBENCH_LIST_SAMPLE_FORMAT
  const SampleContent content(text, input);
  const auto format =
      std::ranges::find_if(formats, [&content](const SampleFormat& entry) { return entry.recognises(content); });
  for (const Problem& fault : content.faults().listed()) input.problems.add(fault);
  return format != formats.end() && content.faults().empty() ? format->read(content, input) : SampleSet();
}

void check_seeds(const Group& group, const SampleInput& input) {
  std::vector<Seed> sorted = group.seeds;
  std::ranges::sort(sorted);
  if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
    input.complain(
        group.name,
        fmt::format("seed {} appears twice; reduce each run to one row, since rows of one run are not independent",
                    *twice));
  }
}

}  // namespace

bool SampleInput::ignores(std::string_view name) const {
  return std::ranges::any_of(ignored, [name](const std::string& other) {
    return other.size() == name.size() && lower_case(other) == lower_case(name);
  });
}

std::optional<SampleSet> read_samples(std::string_view text, const SampleInput& input) {
  const std::size_t earlier = input.problems.reports();
  if (trimmed(text).empty()) {
    input.complain("", "it is empty; give a table or JSON with a row for each run");
    return std::nullopt;
  }
  SampleSet set = read_in_its_format(text, input);
  set.file = input.file;
  std::erase_if(set.groups, [&input](const Group& group) { return !group.name.empty() && input.ignores(group.name); });
  for (const Group& group : set.groups) check_seeds(group, input);
  const auto has_samples = [](const Group& group) { return !group.columns.empty() && group.runs() > 0; };
  if (input.problems.reports() == earlier && std::ranges::none_of(set.groups, has_samples)) {
    input.complain("", "it holds no numbers to compare; give a column for each metric and a row for each run");
  }
  if (input.problems.reports() != earlier) return std::nullopt;
  return set;
}

std::optional<SampleSet> read_sample_file(const SampleInput& input) {
  const std::optional<std::string> text = read_text_file(input.file, input.problems);
  return text ? read_samples(*text, input) : std::nullopt;
}

}  // namespace lodbench::runner
