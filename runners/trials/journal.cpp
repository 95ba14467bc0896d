#include "runners/trials/journal.hpp"

#include <fmt/format.h>

#include <utility>

#include "runners/formats/json/json.hpp"

namespace lodbench::runner {

void take_trials(JournalContents& journal, std::size_t place, const Plan& plan, TrialStore& store) {
  for (std::size_t point = 0; point < plan.points.size(); ++point) {
    const std::size_t variants = plan.points[point].setup.variants.size();
    for (std::size_t variant = 0; variant < variants; ++variant) {
      store.mark_counters({point, variant}, journal.counters[{place, point, variant}]);
      for (auto& [seed, trial] : std::exchange(journal.trials[{place, point, variant}], {}))
        store.add({point, variant}, {&seed, 1}, {std::move(trial)});
    }
    auto observed = journal.observed.extract({place, point});
    if (observed && observed.mapped().variants.size() == variants)
      store.add_observation(point, std::move(observed.mapped()));
  }
}

JournalContents without_failures(JournalContents journal) {
  const auto has_failed = [](const std::pair<const Seed, Trial>& entry) { return !entry.second.is_sound(); };
  for (auto& [key, by_seed] : journal.trials) std::erase_if(by_seed, has_failed);
  std::erase_if(journal.observed, [](const auto& entry) { return entry.second.trouble.any(); });
  return journal;
}

Journal::Journal(const std::filesystem::path& path) try : name_(path.string()), file_(path, AppendFile::Wait::no) {
} catch (const std::runtime_error& error) {
  throw std::runtime_error(fmt::format("{}: cannot be opened ({})", path.string(), error.what()));
}

std::string Journal::text() const {
  return read_file(name_, largest_journal_bytes);
}

void Journal::append(std::string_view lines) {
  try {
    file_.append(lines);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format(
        "{}: could not be written ({}); make room, and add --resume to run only the rest", name_, error.what()));
  }
}

void Journal::start(const Record& header, const JournalContents& earlier) {
  file_.keep_only(earlier.whole_bytes);
  append(to_json_line(header) + '\n');
}

void Journal::follow(TrialStore& store, std::size_t place, const Plan& plan) {
  const auto on_trials = [this, place, &store](Slot slot, std::span<const Seed> seeds, std::span<const Trial> trials) {
    const JournalKey key{place, slot.point, slot.variant};
    const std::scoped_lock lock(mutex_);
    std::set<std::string>& seen = metrics_seen_[key];
    std::string lines;
    for (std::size_t i = 0; i < seeds.size(); ++i) {
      Words counters;
      for (const Field& metric : trials[i].metrics) {
        if (seen.insert(metric.key).second && store.is_counter(slot, metric.key)) counters.push_back(metric.key);
      }
      lines += trial_line(key, seeds[i], trials[i], counters);
    }
    append(lines);
  };
  const auto on_observation = [this, place, &plan](std::size_t point, const Observation& observation) {
    if (!observation.trouble.cut_short) append(observation_line(place, point, plan.points[point].setup, observation));
  };
  store.listen({on_trials, on_observation});
}

void Journal::finish() {
  append(finished_line);
  file_.sync();
}

}  // namespace lodbench::runner
