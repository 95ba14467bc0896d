#include "runners/formats/stored/journal_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runners/formats/json/json.hpp"
#include "runners/formats/json/lines.hpp"
#include "runners/formats/stored/result_json.hpp"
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

List table_to_list(const RecordTable& table) {
  List columns;
  for (const RecordColumn& column : table.columns)
    columns.emplace_back(
        Record{{"name", column.name}, {"values", to_list(column.values)}, {"labels", to_list(column.labels)}});
  return columns;
}

RecordTable read_extract(const Stored& given) {
  RecordTable table;
  for (const Stored& item : given.items()) {
    RecordColumn column{item["name"].text(), item.required("values").numbers(), item["labels"].texts()};
    const auto is_no_label = [&column](double value) {
      return value < 0 || value >= static_cast<double>(column.labels.size()) || std::isinf(value);
    };
    if ((column.is_text() && std::ranges::any_of(column.values, is_no_label)) ||
        (!table.columns.empty() && column.values.size() != table.rows()))
      item.damaged("a column of a table");
    table.columns.push_back(std::move(column));
  }
  return table;
}

void read_trial(const Stored& line, JournalContents& contents) {
  const JournalKey key = key_of<3>(line["trial"]);
  Trial trial{.elapsed_s = line["elapsed_s"].number().value_or(0),
              .origin = {line["command"].text(), line["stderr"].text(), ""}};
  const Stored metrics = line.required("metrics");
  for (const auto& [name, value] : metrics.record()) {
    if (!value.is_number() && !value.is_null()) metrics[name].damaged("a number");
    trial.metrics.append(name, value.optional_number().value_or(NAN));
  }
  for (const auto& [name, table] : line["extracts"].fields())
    trial.extracts[name] = std::make_shared<const RecordTable>(read_extract(table));
  for (const auto& [column, cells] : line["missing_cells"].fields()) trial.missing_cells[column] = cells.count();
  trial.notes = line["notes"].texts();
  if (line["state_hash"].exists()) trial.state_hash = key_of<1>(line["state_hash"])[0];
  if (line["failure"].exists()) trial.failure = line["failure"].text();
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
      read_trial(line, contents);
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
  Record record{{"trial", to_list(key)},
                {"seed", seeds_to_list({seed})},
                {"elapsed_s", trial.elapsed_s},
                {"metrics", trial.metrics}};
  if (trial.state_hash) record.append("state_hash", seeds_to_list({*trial.state_hash}));
  Record extracts;
  for (const auto& [name, table] : trial.extracts) extracts.append(name, table_to_list(*table));
  if (!extracts.empty()) record.append("extracts", std::move(extracts));
  Record missing_cells;
  for (const auto& [column, cells] : trial.missing_cells) missing_cells.append(column, cells);
  if (!missing_cells.empty()) record.append("missing_cells", std::move(missing_cells));
  if (!trial.notes.empty()) record.append("notes", to_list(trial.notes));
  if (trial.failure) {
    record.append("failure", trial.failure);
    record.append("command", trial.origin.command);
    record.append("stderr", trial.origin.stderr_end);
  }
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
