#include "runners/trials/observe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runners/trials/recording.hpp"
#include "runners/trials/timing_pass.hpp"

namespace lodbench::runner {
namespace {

/// A ratio can only be held against the baseline's if it is taken in the same way, and with enough pairs.
TimingSettings timing_at(const Config& config, const PlannedPoint& point, const Record& machine) {
  if (!point.accepted || !point.accepted->was_timed_on(machine) || config.timing.pairs == 0) return config.timing;
  return {std::max(config.timing.pairs, gated_pairs),
          config.timing.slice_s ? config.timing.slice_s : point.accepted->slice_s, config.timing.threads,
          config.timing.frames};
}

/// The point that the config names, and the first with a check that did not pass.
std::set<std::size_t> replayed_points(const Plan& plan, std::span<const ReplayFocus> focus) {
  if (!plan.config.replay.is_wanted) return {};
  std::set<std::size_t> points{plan.points.size() == 1 ? 0 : plan.config.replay.point.value_or(0)};
  const auto troubled = std::ranges::find_if(focus, [](const ReplayFocus& one) { return one.seed.has_value(); });
  if (troubled != focus.end()) points.insert(static_cast<std::size_t>(troubled - focus.begin()));
  return points;
}

}  // namespace

void observe(const PreparedPlan& prepared, std::span<const Samples> samples, const ObserveSettings& settings,
             const Resources& resources, TrialStore& store, Progress& progress) {
  const std::set<std::size_t> replayed = replayed_points(prepared.plan, settings.focus);
  const Plan& plan = prepared.plan;
  std::vector<std::size_t> due;
  std::size_t pairs = 0;
  for (std::size_t point = 0; point < samples.size(); ++point) {
    if (samples[point].trouble.any() || store.observation(point) != nullptr) continue;
    due.push_back(point);
    if (settings.timing) pairs += timing_at(plan.config, plan.points[point], settings.machine).all_pairs();
  }
  if (pairs > 0)
    progress.begin(fmt::format("{}: timing {}", plan.config.name, counted(pairs, "pair")), static_cast<double>(pairs));
  for (const std::size_t point : due) {
    const Sources& sources = prepared.sources[point];
    Observation observation;
    if (settings.timing) {
      observation = run_timing(sources, samples[point], timing_at(plan.config, plan.points[point], settings.machine),
                               resources.deadline, progress);
    }
    try {
      if (!observation.trouble.any() && settings.replay_bytes > 0 && replayed.contains(point))
        observation.recording = record_point(sources, samples[point], plan.config.replay,
                                             settings.focus.empty() ? ReplayFocus() : settings.focus[point],
                                             settings.replay_bytes / replayed.size(), resources);
    } catch (const std::exception& error) {
      observation.notes.push_back(std::string("the replay could not be recorded: ") + error.what());
    }
    store.add_observation(point, std::move(observation));
  }
  if (pairs > 0) progress.end();
}

}  // namespace lodbench::runner
