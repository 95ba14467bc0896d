#include "runners/trials/recording.hpp"

#include <algorithm>
#include <cmath>

#include "runners/model/replay.hpp"
#include "runners/platform/parallel.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t most_variants = 8;
constexpr std::size_t variants_replayed = 3;
/// A frame holds every entity, so a larger world would take gigabytes to draw.
constexpr double largest_world_bytes = 64e6;
/// Between frames that are further apart, nobody could follow an entity.
constexpr double most_steps_a_frame = 100;
constexpr std::size_t most_figure_values = 480;

struct Take {
  std::vector<Figure> figures;
  Reel reel;
  Scenery scenery;
};

/// Each value stands for a stretch of time, and is its highest, so that no peak is lost.
std::vector<double> thinned(const std::vector<double>& values) {
  if (values.size() <= most_figure_values) return values;
  std::vector<double> peaks(most_figure_values, -HUGE_VAL);
  for (std::size_t i = 0; i < values.size(); ++i) {
    double& peak = peaks[i * peaks.size() / values.size()];
    peak = std::max(peak, values[i]);
  }
  return peaks;
}

Record figure_record(const std::string& variant, const Figure& figure, const Timeline& timeline) {
  const bool is_map = figure.kind == Figure::Kind::map;
  Record record{
      {"variant", variant}, {"kind", is_map ? "map" : "over_time"}, {"title", figure.title}, {"unit", figure.unit}};
  record.append("values", to_list(is_map ? figure.values : thinned(figure.values)));
  if (is_map) {
    record.append("segments", segments_to_list(figure.segments));
  } else {
    record.append("limits", to_list(thinned(figure.limits)));
    record.append("from_s", timeline.warmup_s);
    record.append("to_s", timeline.end_s());
  }
  return record;
}

Take film(const TrialSource& source, Seed seed, const std::vector<double>& frame_times, const Deadline& deadline) {
  Take take;
  const std::unique_ptr<Simulation> simulation = source.start(seed);
  simulation->keep_figures();
  const Timeline timeline = source.timeline();
  double now_s = 0;
  const auto advance_to = [&](double time_s) {
    do {
      deadline.check();
      now_s = std::min(time_s, now_s + timeline.end_s() / 64);
      if (!simulation->finished()) simulation->advance_to(now_s, one_by_one);
    } while (now_s < time_s);
  };
  for (const double time_s : frame_times) {
    if (time_s > timeline.end_s() || simulation->finished()) break;
    advance_to(time_s);
    take.reel.add(simulation->frame());
  }
  advance_to(timeline.end_s());
  take.figures = simulation->figures();
  take.scenery = simulation->scenery();
  return take;
}

std::vector<double> frame_times_of(const Timeline& timeline, const ReplaySettings& settings) {
  const double length_s = settings.duration_s.value_or(most_steps_a_frame * timeline.step_s * replay_frames);
  const double steps =
      std::max(1.0, std::round(std::min(length_s, timeline.duration_s) / timeline.step_s / replay_frames));
  std::vector<double> times(replay_frames + 1);
  for (std::size_t frame = 0; frame < times.size(); ++frame)
    times[frame] = timeline.warmup_s + static_cast<double>(frame) * steps * timeline.step_s;
  return times;
}

}  // namespace

Record record_point(const Sources& sources, const Samples& samples, const ReplaySettings& settings,
                    std::size_t most_bytes, const Resources& resources) {
  if (!sources[0]->simulates_time() || samples.seeds.empty()) return {};
  if (std::ranges::any_of(sources, [](const auto& source) { return source->memory_bytes() > largest_world_bytes; }))
    return {};

  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (settings.variants.empty() || std::ranges::count(settings.variants, samples.variants[i].name) > 0)
      chosen.push_back(i);
  }
  chosen.resize(std::min(chosen.size(), most_variants));
  const std::size_t replayed = settings.variants.empty() ? variants_replayed : most_variants;
  const std::vector<double> times = frame_times_of(sources[0]->timeline(), settings);
  std::vector<Take> takes(chosen.size());
  try {
    parallel_for_on(resources.threads, JobOrder::rising)(takes.size(), [&](std::size_t i) {
      takes[i] =
          film(*sources[chosen[i]], samples.seeds[0], i < replayed ? times : std::vector<double>(), resources.deadline);
    });
  } catch (const OutOfTime&) {
    return {};
  }

  List figures;
  std::vector<Reel> reels;
  for (std::size_t i = 0; i < takes.size(); ++i) {
    const std::string& name = samples.variants[chosen[i]].name;
    for (const Figure& figure : takes[i].figures) {
      if (figure.segments.size() <= most_segments)
        figures.emplace_back(figure_record(name, figure, sources[chosen[i]]->timeline()));
    }
    if (i < replayed) reels.emplace_back(std::move(takes[i].reel)).variant = name;
  }
  const Value replay = replay_record(reels, takes[0].scenery, times[0], times[1] - times[0], most_bytes);
  if (figures.empty() && replay.is_null()) return {};
  return {{"seed", samples.seeds[0]}, {"figures", std::move(figures)}, {"replay", replay}};
}

}  // namespace lodbench::runner
