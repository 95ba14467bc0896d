#include "runners/trials/journal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runners/formats/json/json.hpp"
#include "runners/formats/json/lines.hpp"
#include "runners/formats/stored/result_json.hpp"
#include "runners/formats/stored/stored.hpp"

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
std::array<std::size_t, Size> key_of(const Stored& given) {
  std::vector<Seed> numbers = given.seeds();
  if (numbers.size() != Size) given.damaged(counted(Size, "number"));
  numbers.resize(Size);
  std::array<std::size_t, Size> key{};
  std::ranges::copy(numbers, key.begin());
  return key;
}

void read_trial(const Stored& line, JournalContents& contents) {
  const SourceKey key = key_of<3>(line["trial"]);
  Trial trial{.elapsed_s = line["elapsed_s"].number().value_or(0),
              .origin = {line["command"].text(), line["stderr"].text(), ""}};
  const Stored metrics = line.required("metrics");
  for (const auto& [name, value] : metrics.record()) {
    if (!value.is_number() && !value.is_null()) metrics[name].damaged("a number");
    trial.metrics.append(name, value.optional_number().value_or(NAN));
  }
  if (line["failure"].exists()) trial.failure = line["failure"].text();
  for (const std::string& name : line["counters"].texts()) contents.counters[key].insert(name);
  contents.trials[key][key_of<1>(line["seed"])[0]] = std::move(trial);
}

bool has_failed(const Trial& trial) {
  return trial.failure ||
         std::ranges::any_of(trial.metrics, [](const Field& metric) { return !std::isfinite(metric.value.number()); });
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
      contents.observed[key_of<2>(line["observed"])] = read_experiment(line["experiment"]);
    } else if (!line["finished"].exists()) {
      line.damaged("a trial");
    }
    contents.is_finished = line["finished"].flag();
    return line.is_sound();
  });
  contents.whole_bytes = text.rfind('\n') + 1;
  return problems.reports() == earlier ? std::optional(std::move(contents)) : std::nullopt;
}

Journal::Journal(const std::filesystem::path& path) try : name_(path.string()), file_(path, AppendFile::Wait::no) {
} catch (const std::runtime_error& error) {
  throw JournalError(fmt::format("{}: cannot be opened ({})", path.string(), error.what()));
}

std::string Journal::text() const {
  return read_file(name_, largest_journal_bytes);
}

void Journal::append(const std::string& lines) {
  try {
    file_.append(lines);
  } catch (const std::runtime_error& error) {
    throw JournalError(fmt::format("{}: could not be written ({}); make room, and add --resume to run only the rest",
                                   name_, error.what()));
  }
}

void Journal::start(const Record& header, const JournalContents& earlier) {
  file_.keep_only(earlier.whole_bytes);
  append(to_json_line(header) + '\n');
}

void Journal::finish() {
  append("{\"finished\": true}\n");
  file_.sync();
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
