#include "runners/formats/stored/journal_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runners/formats/json/json.hpp"
#include "runners/formats/json/lines.hpp"
#include "runners/formats/stored/result_json.hpp"
#include "runners/formats/stored/trial_json.hpp"
#include "runners/model/baseline.hpp"

namespace lodbench::runner {
namespace {

template <std::size_t Size>
std::array<std::size_t, Size> key_of(const Stored& given) {
  std::vector<Seed> numbers = given.seeds();
  if (numbers.size() != Size) given.damaged(counted(Size, "number"));
  numbers.resize(Size);
  std::array<std::size_t, Size> key{};
  std::ranges::copy(numbers, key.begin());
  return key;
}

void add_trial(const Stored& line, JournalContents& contents) {
  const JournalKey key = key_of<3>(line["trial"]);
  Trial trial = read_trial(line);
  for (const std::string& name : line["counters"].texts()) contents.counters[key].push_back(name);
  contents.trials[key][key_of<1>(line["seed"])[0]] = std::move(trial);
}

/// It is stored as an experiment without samples.
Observation read_observation(const Stored& given) {
  Experiment experiment = read_experiment(given, {});
  experiment.observation.notes = std::move(experiment.setup.notes);
  experiment.observation.trouble = std::move(experiment.samples.trouble);
  return std::move(experiment.observation);
}

}  // namespace

std::optional<JournalContents> parse_journal(std::string_view text, const std::string& file, Problems& problems) {
  const std::size_t earlier = problems.reports();
  JournalContents contents{.file = file};
  each_json_line(text, [&](const JsonLine& given) {
    Problems syntax;
    const Value parsed = parse_json(given.text, file, syntax).value_or(Value());
    if (!given.has_end && parsed["finished"].is_null()) return false;
    const Stored line(parsed, file, problems, fmt::format("line {}", given.number));
    if (contents.header.empty() || !parsed["format"].is_null()) {
      if (!line.has_format(journal_format, journal_format_version)) return false;
      if (machine_of(line["context"].record()) != machine_of(contents.header["context"].fields()))
        contents.observed.clear();
      contents.header = line.record();
    } else if (line["trial"].exists()) {
      add_trial(line, contents);
    } else if (line["observed"].exists()) {
      contents.observed[key_of<2>(line["observed"])] = read_observation(line["experiment"]);
    } else if (!line["finished"].exists()) {
      line.damaged("a trial");
    }
    contents.is_finished = line["finished"].flag();
    return line.is_sound();
  });
  contents.whole_bytes = text.rfind('\n') + 1;
  return problems.reports() == earlier ? std::optional(std::move(contents)) : std::nullopt;
}

std::string trial_line(JournalKey key, Seed seed, const Trial& trial, const Words& counters) {
  Record record = with_trial({{"trial", to_list(key)}, {"seed", seeds_to_list({seed})}}, trial);
  if (!counters.empty()) record.append("counters", to_list(counters));
  return to_json_line(std::move(record)) + '\n';
}

std::string observation_line(std::size_t plan, std::size_t point, const Setup& setup, const Observation& observation) {
  Setup names{.name = setup.name, .notes = setup.notes};
  for (const VariantSetup& variant : setup.variants) names.variants.push_back({.name = variant.name});
  const Experiment experiment{names, no_samples(names), observation};
  return to_json_line(Record{{"observed", List{plan, point}}, {"experiment", experiment_record(experiment)}}) + '\n';
}

}  // namespace lodbench::runner
