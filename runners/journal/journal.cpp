#include "runners/journal/journal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runners/json/json.hpp"
#include "runners/json/lines.hpp"
#include "runners/results/result_json.hpp"
#include "runners/results/stored.hpp"

namespace lodbench::runner {
namespace {

Record trial_record(SourceKey key, Seed seed, const Trial& trial) {
  Record record{{"trial", to_list(key)},
                {"seed", seeds_to_list({seed})},
                {"elapsed_s", trial.elapsed_s},
                {"metrics", trial.metrics}};
  if (!trial.failure) return record;
  record.append("failure", trial.failure);
  record.append("command", trial.origin.command);
  record.append("stderr", trial.origin.stderr_end);
  return record;
}

template <std::size_t Size>
std::array<std::size_t, Size> key_of(const Value& given, const std::string& place, Stored& stored) {
  std::vector<Seed> numbers = stored.seeds(given, place);
  if (numbers.size() != Size) stored.damaged(place, fmt::format("{} numbers", Size));
  numbers.resize(Size);
  std::array<std::size_t, Size> key{};
  std::ranges::copy(numbers, key.begin());
  return key;
}

void read_trial(const Value& line, const std::string& place, Stored& stored, JournalContents& contents) {
  const SourceKey key = key_of<3>(line["trial"], place, stored);
  Trial trial{.elapsed_s = line["elapsed_s"].optional_number().value_or(0),
              .origin = {line["command"].text_or(""), line["stderr"].text_or(""), ""}};
  for (const auto& [name, value] : stored.record(line["metrics"], place))
    trial.metrics.append(name, value.optional_number().value_or(NAN));
  if (line["failure"].is_text()) trial.failure = line["failure"].text();
  for (const Value& name : line["counters"].items()) contents.counters[key].insert(name.text_or(""));
  contents.trials[key][key_of<1>(line["seed"], place, stored)[0]] = std::move(trial);
}

bool has_failed(const Trial& trial) {
  return trial.failure ||
         std::ranges::any_of(trial.metrics, [](const Field& metric) { return !std::isfinite(metric.value.number()); });
}

}  // namespace

std::optional<JournalContents> parse_journal(std::string_view text, const std::string& file, Problems& problems) {
  Stored stored(file, problems);
  JournalContents contents{.file = file};
  each_json_line(text, [&](const JsonLine& given) {
    const std::string place = fmt::format("line {}", given.number);
    Problems syntax;
    const Value line = parse_json(given.text, file, syntax).value_or(Value());
    if (!given.has_end && line["finished"].is_null()) return false;
    if (contents.header.empty() || !line["format"].is_null()) {
      if (!stored.has_format(line, journal_format, journal_format_version)) return false;
      if (machine_of(line["context"].fields()) != machine_of(contents.header["context"].fields()))
        contents.observed.clear();
      contents.header = line.record();
    } else if (line["trial"].is_list()) {
      read_trial(line, place, stored, contents);
    } else if (line["observed"].is_list()) {
      contents.observed[key_of<2>(line["observed"], place, stored)] =
          read_experiment(line["experiment"], place, stored);
    } else if (line["finished"].is_null()) {
      stored.damaged(place, "a trial");
    }
    contents.is_finished = line["finished"] == Value(true);
    return stored.is_sound();
  });
  return stored.is_sound() ? std::optional(std::move(contents)) : std::nullopt;
}

Journal::Journal(const std::filesystem::path& path) : name_(path.string()) {
  try {
    file_.emplace(path, AppendFile::Wait::no);
  } catch (const std::runtime_error& error) {
    throw JournalError(fmt::format("{}: cannot be opened ({})", name_, error.what()));
  }
}

std::string Journal::text() const {
  return read_file(name_, largest_journal_bytes);
}

void Journal::append(const std::string& lines) {
  try {
    if (file_) file_->append(lines);
  } catch (const std::runtime_error& error) {
    throw JournalError(fmt::format("{}: could not be written ({}); make room, and add --resume to run only the rest",
                                   name_, error.what()));
  }
}

void Journal::start(const Record& header, bool resumes) {
  if (file_) file_->keep_only(resumes ? text().rfind('\n') + 1 : 0);
  append(to_json_line(header) + '\n');
}

void Journal::finish() {
  append("{\"finished\": true}\n");
  if (file_) file_->sync();
}

void Journal::add_trials(SourceKey key, const TrialSource& source, std::span<const Seed> seeds,
                         std::span<const Trial> trials) {
  const std::lock_guard lock(mutex_);
  std::string lines;
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    Record record = trial_record(key, seeds[i], trials[i]);
    List counters;
    for (const Field& metric : trials[i].metrics) {
      if (metrics_seen_[key].insert(metric.key).second && source.is_counter(metric.key))
        counters.emplace_back(metric.key);
    }
    if (!counters.empty()) record.append("counters", std::move(counters));
    lines += to_json_line(std::move(record)) + '\n';
  }
  append(lines);
}

void Journal::attach(Plan& plan, std::size_t place, JournalContents& earlier, RunSettings& settings) {
  for (std::size_t index = 0; index < plan.points.size(); ++index) {
    PlannedPoint& point = plan.points[index];
    for (std::size_t variant = 0; variant < point.sources.size(); ++variant) {
      const SourceKey key{place, index, variant};
      Memory memory{std::move(earlier.trials[key]), [this, key, source = point.sources[variant]](
                                                        std::span<const Seed> seeds, std::span<const Trial> trials) {
                      add_trials(key, *source, seeds, trials);
                    }};
      std::erase_if(memory.known, [](const auto& entry) { return has_failed(entry.second); });
      point.sources[variant] = remembering(point.sources[variant], std::move(memory));
    }
    const auto observed = earlier.observed.find({place, index});
    if (observed != earlier.observed.end() && observed->second.failures.empty() &&
        observed->second.variants.size() == point.sources.size())
      point.observed = std::move(observed->second);
  }
  settings.on_observed = [this, place](std::size_t index, const Experiment& experiment) {
    Experiment observed{.name = experiment.name,
                        .notes = experiment.notes,
                        .slice_s = experiment.slice_s,
                        .failures = experiment.failures,
                        .recording = experiment.recording};
    for (const VariantResult& variant : experiment.variants) {
      observed.variants.push_back({.name = variant.name,
                                   .cpu_s = variant.cpu_s,
                                   .cost_units = variant.cost_units,
                                   .peak_bytes = variant.peak_bytes,
                                   .thread_timings = variant.thread_timings});
    }
    append(to_json_line(Record{{"observed", List{place, index}}, {"experiment", experiment_record(observed)}}) + '\n');
  };
}

}  // namespace lodbench::runner
