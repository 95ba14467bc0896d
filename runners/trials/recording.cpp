#include "runners/trials/recording.hpp"

#include <algorithm>
#include <cmath>

#include "runners/model/records/context_rows.hpp"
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
    if (!figure.key_column.empty()) record.append("keys", Record{{figure.key_column, to_list(figure.keys)}});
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

std::vector<double> frame_times_of(const Timeline& timeline, const ReplaySettings& settings,
                                   std::optional<double> focus_s) {
  const double length_s = settings.duration_s.value_or(most_steps_a_frame * timeline.step_s * replay_frames);
  const double steps =
      std::max(1.0, std::round(std::min(length_s, timeline.duration_s) / timeline.step_s / replay_frames));
  // It shows a little of the time before the focus, as far as it stays within the measured time.
  const double all_steps = steps * replay_frames;
  const double wanted = std::floor((focus_s.value_or(0) - timeline.warmup_s) / timeline.step_s - all_steps / 4);
  const double skipped = std::max(0.0, std::min(wanted, std::floor(timeline.duration_s / timeline.step_s) - all_steps));
  std::vector<double> times(replay_frames + 1);
  for (std::size_t frame = 0; frame < times.size(); ++frame)
    times[frame] = timeline.warmup_s + (skipped + static_cast<double>(frame) * steps) * timeline.step_s;
  return times;
}

/// Their places among the samples' variants, with those of the focus first.
std::vector<std::size_t> variants_to_record(const Samples& samples, const ReplaySettings& settings,
                                            const ReplayFocus& focus) {
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < samples.variants.size(); ++i) {
    if (settings.variants.empty() || std::ranges::count(settings.variants, samples.variants[i].name) > 0)
      chosen.push_back(i);
  }
  std::ranges::stable_partition(
      chosen, [&](std::size_t i) { return std::ranges::count(focus.variants, samples.variants[i].name) > 0; });
  chosen.resize(std::min(chosen.size(), most_variants));
  return chosen;
}

}  // namespace

ReplayFocus focus_on(std::span<const Check> checks) {
  const auto worst = std::ranges::max_element(
      checks, {}, [](const Check& check) { return check.worst_seeds.empty() ? Verdict::none : check.verdict; });
  if (worst == checks.end() || worst->worst_seeds.empty() || worst->verdict <= Verdict::pass) return {};
  ReplayFocus focus{worst->worst_seeds[0], {worst->gate.against, worst->gate.variant}};
  for (const RowFinding& finding : worst->explanation.value_or(std::vector<RowFinding>())) {
    for (const RowCondition& condition : finding.where) {
      if (focus.from_s || condition.column != clock_columns[0]) continue;
      focus.from_s = condition.values.empty() ? condition.min : condition.values[0].optional_number();
    }
  }
  return focus;
}

Record record_point(const Sources& sources, const Samples& samples, const ReplaySettings& settings,
                    const ReplayFocus& focus, std::size_t most_bytes, const Resources& resources) {
  if (!sources[0]->simulates_time() || samples.seeds.empty()) return {};
  if (std::ranges::any_of(sources, [](const auto& source) { return source->memory_bytes() > largest_world_bytes; }))
    return {};

  const std::vector<std::size_t> chosen = variants_to_record(samples, settings, focus);
  const Seed seed = focus.seed.value_or(samples.seeds[0]);
  const std::size_t replayed = settings.variants.empty() ? variants_replayed : most_variants;
  const std::vector<double> times = frame_times_of(sources[0]->timeline(), settings, focus.from_s);
  std::vector<Take> takes(chosen.size());
  try {
    parallel_for_on(resources.threads, JobOrder::rising)(takes.size(), [&](std::size_t i) {
      takes[i] = film(*sources[chosen[i]], seed, i < replayed ? times : std::vector<double>(), resources.deadline);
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
  Value replay = replay_record(reels, takes[0].scenery, times[0], times[1] - times[0], most_bytes);
  if (replay.is_record() && focus.seed) {
    const std::optional<std::size_t> frame = reels.size() > 1 ? parting_frame(reels[0], reels[1]) : std::nullopt;
    replay.record().append("parts_s", !focus.from_s && frame ? times[*frame] : focus.from_s);
  }
  if (figures.empty() && replay.is_null()) return {};
  return {{"seed", seed}, {"is_worst", focus.seed.has_value()}, {"figures", std::move(figures)}, {"replay", replay}};
}

}  // namespace lodbench::runner
