#include "runners/trials/timing_pass.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/support/random.hpp"
#include "runners/platform/parallel.hpp"

namespace lodbench::runner {
namespace {

/// Below this, a timing mostly measures caches that the other variant has emptied.
constexpr double least_cpu_s = 2e-3;
/// Above this, the machine has time to change between the halves of a pair.
constexpr double most_cpu_s = 0.25;
/// In a slice whose 99th percentile frame is taken, unless the whole run has fewer.
constexpr double fewest_frames = 300;

std::size_t slices_per_trial(const Sources& sources, const Samples& samples, const TimingSettings& settings) {
  const Timeline timeline = sources[0]->timeline();
  const double measured_share = timeline.duration_s / timeline.end_s();
  const auto [cheapest, dearest] = std::ranges::minmax_element(samples.variants, {}, &VariantSamples::trial_s);
  double slices = measured_share * std::max(cheapest->trial_s / least_cpu_s, dearest->trial_s / most_cpu_s);
  slices = settings.slice_s ? timeline.duration_s / *settings.slice_s
                            : std::min(slices, static_cast<double>(settings.pairs));
  for (const auto& source : sources) {
    const Timeline own = source->timeline();
    slices = std::min(slices, own.shortest_slice_s > 0 ? own.duration_s / own.shortest_slice_s : 1);
  }
  const auto whole = static_cast<std::size_t>(std::clamp(std::floor(slices + 1e-9), 1.0, 1e9));
  if (settings.slice_s) return whole;
  // Spread the pairs evenly over the trials that they need, so that the last trial is timed to its end too.
  const std::size_t trials = (settings.pairs + whole - 1) / whole;
  return std::min(whole, (settings.pairs + trials - 1) / trials);
}

/// A random order for even pairs and its reverse for odd ones: ABBA or BAAB, for two variants.
std::vector<std::size_t> order_of(std::size_t variants, std::size_t pair, Seed seed) {
  std::vector<std::size_t> order(variants);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t variant) {
    return random_bits(seed, static_cast<std::uint32_t>(variant), ~0U, pair / 2);
  });
  if (pair % 2 == 1) std::ranges::reverse(order);
  return order;
}

/// A variant, on so many threads. With 0 it runs on one, for the timings that gates judge.
struct Entrant {
  std::size_t variant = 0;
  std::size_t threads = 0;
  bool times_frames = false;
  std::vector<Timed> timings;
};

/// A timed run leaves out its metrics, so only its state shows that it simulated what was measured.
void check_same_state(TimedTrial& trial, const VariantSamples& measured, Seed seed) {
  const auto expected = measured.state_hashes.find(seed);
  if (expected == measured.state_hashes.end() || trial.final_state_hash() == expected->second) return;
  throw std::runtime_error(
      "it ended in another state than when it was measured, so its time is not that of the same simulation; its "
      "state_hash must not depend on skip_metrics, on the threads, or on how time is cut into calls of advance_to");
}

/// Stops at the first trouble.
Trouble take_pairs(const Sources& sources, const Samples& samples, std::span<Entrant> entrants, std::size_t pairs,
                   std::size_t slices, const Deadline& deadline, Progress& progress) {
  std::vector<std::unique_ptr<TimedTrial>> trials(entrants.size());
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    const Seed seed = samples.seeds[pair / slices % samples.seeds.size()];
    const double share = static_cast<double>(pair % slices + 1) / static_cast<double>(slices);
    for (const std::size_t index : order_of(trials.size(), pair, samples.seeds[0])) {
      Entrant& entrant = entrants[index];
      const VariantSamples& variant = samples.variants[entrant.variant];
      const TrialSource& source = *sources[entrant.variant];
      try {
        deadline.check();
        if (pair % slices == 0) {
          trials[index].reset();
          trials[index] = source.start_timed(seed, deadline, std::max<std::size_t>(entrant.threads, 1));
        }
        const Timeline timeline = source.timeline();
        const double until_s = timeline.warmup_s + share * timeline.duration_s;
        entrant.timings.push_back(entrant.times_frames ? trials[index]->time_frames_until(until_s)
                                                       : trials[index]->time_until(until_s));
        // If the pairs do not reach the end of even one trial, that one is run on to it.
        if (pair % slices + 1 == slices || (pair + 1 == pairs && pairs < slices))
          check_same_state(*trials[index], variant, seed);
      } catch (const OutOfTime&) {
        return {.cut_short = true};
      } catch (const TrialError& error) {
        return {{{variant.name, seed, "while being timed, " + error.trial->failure.value_or(""), error.trial->origin}}};
      } catch (const std::exception& error) {
        return {{{variant.name, seed, std::string("while being timed, ") + error.what(), {}}}};
      }
    }
    progress.advance(1);
  }
  return {};
}

void keep_timings(const Entrant& entrant, VariantTimings& variant) {
  if (entrant.times_frames) {
    std::ranges::transform(entrant.timings, std::back_inserter(variant.frame_p99_cpu_s), &Timed::frame_p99_cpu_s);
    std::ranges::transform(entrant.timings, std::back_inserter(variant.frame_p99_wall_s), &Timed::frame_p99_wall_s);
    return;
  }
  std::vector<double> wall_s;
  for (const Timed& timed : entrant.timings) {
    if (timed.wall_s) wall_s.push_back(*timed.wall_s);
  }
  if (entrant.threads > 0) return variant.thread_timings.push_back({entrant.threads, std::move(wall_s)});
  variant.wall_s = std::move(wall_s);
  std::ranges::transform(entrant.timings, std::back_inserter(variant.cpu_s), &Timed::cpu_s);
  variant.peak_bytes = std::max(0.0, std::ranges::max(entrant.timings, {}, &Timed::bytes).bytes);
  if (std::ranges::max(entrant.timings, {}, &Timed::declared_cost).declared_cost > 0)
    std::ranges::transform(entrant.timings, std::back_inserter(variant.cost_units), &Timed::declared_cost);
}

}  // namespace

Observation run_timing(const Sources& sources, const Samples& samples, const TimingSettings& settings,
                       const Deadline& deadline, Progress& progress) {
  Observation observation;
  for (const VariantSamples& variant : samples.variants) observation.variants.push_back({.name = variant.name});
  if (settings.pairs == 0) return observation;
  double bytes = 0;
  for (const auto& source : sources)
    bytes += source->memory_bytes() * static_cast<double>(std::max<std::size_t>(settings.threads.size(), 1));
  if (bytes > 64e6 && bytes > available_memory_bytes()) {
    observation.trouble.failures.push_back(
        {samples.variants[0].name,
         samples.seeds[0],
         fmt::format("to be timed in turn, the variants need about {:.1f} GB together; use fewer, or --no-timing",
                     bytes / 1e9),
         {}});
    return observation;
  }
  const std::size_t slices = slices_per_trial(sources, samples, settings);
  const Timeline timeline = sources[0]->timeline();
  const auto take_round = [&](const std::vector<std::size_t>& counts, bool times_frames, std::size_t own_slices) {
    std::vector<Entrant> entrants;
    for (std::size_t variant = 0; variant < sources.size(); ++variant) {
      for (const std::size_t threads : counts) entrants.push_back({variant, threads, times_frames, {}});
    }
    if (entrants.empty() || observation.trouble.any()) return;
    observation.trouble = take_pairs(sources, samples, entrants, settings.pairs, own_slices, deadline, progress);
    if (observation.trouble.any()) return;
    for (const Entrant& entrant : entrants) keep_timings(entrant, observation.variants[entrant.variant]);
  };
  take_round({0}, false, slices);
  if (sources[0]->simulates_time() && !observation.trouble.any()) {
    observation.slice_s = timeline.duration_s / static_cast<double>(slices);
    observation.whole_runs = timeline.shortest_slice_s == 0;
  }
  const auto longest_slices = static_cast<std::size_t>(timeline.duration_s / timeline.step_s / fewest_frames);
  if (settings.frames) take_round({0}, true, std::clamp<std::size_t>(longest_slices, 1, slices));
  // Threads that have just worked spin for a while, so they come last.
  take_round(settings.threads, false, slices);
  if (!settings.threads.empty() && std::ranges::max(settings.threads) > available_threads())
    observation.notes.push_back(fmt::format("only {} could run at once here", counted(available_threads(), "thread")));
  return observation;
}

}  // namespace lodbench::runner
