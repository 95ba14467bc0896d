#include "runners/formats/samples/sample_set.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runners/formats/json/json.hpp"
#include "runners/formats/samples/readers.hpp"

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

SampleSet from_document(const Value& document, const SampleInput& input) {
  if (document["format"].text_or("").starts_with("lodbench-")) return read_result_samples(document, input);
  if (document["benchmarks"].is_list()) return read_google_benchmark(document, input);
  if (!document["results"].items().empty() && document["results"].list()[0]["command"].is_text())
    return read_hyperfine(document, input);

  SampleSet set;
  RunGatherer gatherer("", input);
  std::size_t index = 0;
  for (const Value& run : runs_in(document)) {
    const std::string place = fmt::format("run {}", ++index);
    if (run.is_record()) {
      gatherer.add(run.record(), place);
    } else {
      input.complain(place, R"(expected an object of numbers, such as {"seed": 1, "score": 2.5})");
    }
  }
  set.groups.push_back(std::move(gatherer).finish(set.notes));
  return set;
}

SampleSet from_json_lines(std::string_view text, const SampleInput& input) {
  SampleSet set;
  RunGatherer gatherer("", input);
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trimmed(text.substr(0, text.find(line_end)));
    text.remove_prefix(std::min(text.find(line_end), text.size() - 1) + 1);
    if (line.empty() || line.starts_with("//")) continue;
    const std::string place = fmt::format("line {}", number);
    Problems found;
    const std::optional<Value> run = parse_json(line, "", found);
    if (!found.empty()) {
      input.complain(place, found.listed()[0].message);
    } else if (!run->is_record()) {
      input.complain(place, "expected an object of numbers, as on the other lines");
    } else {
      gatherer.add(run->record(), place);
    }
  }
  set.groups.push_back(std::move(gatherer).finish(set.notes));
  return set;
}

SampleSet from_any(std::string_view text, const SampleInput& input) {
  std::string_view content = trimmed(text);
  while (content.starts_with("//")) content = trimmed(content.substr(std::min(content.find('\n'), content.size())));
  const bool is_list = content.starts_with('[') && content.ends_with(']');
  if (!content.starts_with('{') && !content.starts_with("/*") && !is_list) return read_csv_samples(text, input);

  const std::size_t line_end = content.find_first_of("\r\n");
  Problems ignored;
  if (line_end != std::string_view::npos && parse_json(content.substr(0, line_end), "", ignored))
    return from_json_lines(text, input);
  const std::optional<Value> document = parse_json(text, input.file, input.problems);
  return document ? from_document(*document, input) : SampleSet();
}

}  // namespace

bool SampleInput::ignores(std::string_view name) const {
  return std::ranges::any_of(ignored,
                             [name](const std::string& other) { return lower_case(other) == lower_case(name); });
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

std::optional<SampleSet> read_samples(std::string_view text, const SampleInput& input) {
  const std::size_t earlier = input.problems.reports();
  if (trimmed(text).empty()) {
    input.complain("", "it is empty; give a table or JSON with a row for each run");
    return std::nullopt;
  }
  SampleSet set = from_any(text, input);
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
