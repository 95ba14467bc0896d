#include "runners/execute/timing_pass.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/support/random.hpp"

namespace lodbench::runner {
namespace {

/// Below this, a timing mostly measures caches that the other variant has emptied.
constexpr double least_cpu_s = 2e-3;
/// Above this, the machine has time to change between the halves of a pair.
constexpr double most_cpu_s = 0.25;

std::size_t slices_per_trial(const PlannedPoint& point, const Experiment& experiment, const TimingSettings& settings) {
  const Timeline timeline = point.sources[0]->timeline();
  const double measured_share = timeline.duration_s / timeline.end_s();
  const auto [cheapest, dearest] = std::ranges::minmax_element(experiment.variants, {}, &VariantResult::trial_s);
  double slices = measured_share * std::max(cheapest->trial_s / least_cpu_s, dearest->trial_s / most_cpu_s);
  slices = settings.slice_s ? timeline.duration_s / *settings.slice_s
                            : std::min(slices, static_cast<double>(settings.pairs));
  for (const auto& source : point.sources) {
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

/// Returns false if the experiment could not be timed to the end, having recorded why.
bool take_pairs(const PlannedPoint& point, Experiment& experiment, std::size_t pairs, std::size_t slices,
                const Deadline& deadline, Progress& progress) {
  std::vector<std::unique_ptr<TimedTrial>> trials(point.sources.size());
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    const Seed seed = experiment.seeds[pair / slices % experiment.seeds.size()];
    const double share = static_cast<double>(pair % slices + 1) / static_cast<double>(slices);
    for (const std::size_t index : order_of(trials.size(), pair, experiment.seeds[0])) {
      VariantResult& variant = experiment.variants[index];
      try {
        deadline.check();
        if (pair % slices == 0) {
          trials[index].reset();
          trials[index] = point.sources[index]->start_timed(seed, deadline);
        }
        const Timeline timeline = point.sources[index]->timeline();
        variant.cpu_s.push_back(trials[index]->time_until(timeline.warmup_s + share * timeline.duration_s));
      } catch (const OutOfTime&) {
        experiment.cut_short = true;
      } catch (const TrialError& error) {
        experiment.failures.push_back(
            {variant.name, seed, "while being timed, " + error.trial->failure.value_or(""), error.trial->origin});
      } catch (const std::exception& error) {
        experiment.failures.push_back({variant.name, seed, std::string("while being timed, ") + error.what(), {}});
      }
      if (variant.cpu_s.size() <= pair) return false;
    }
    progress.advance(1);
  }
  return true;
}

}  // namespace

void run_timing(const PlannedPoint& point, Experiment& experiment, const TimingSettings& settings,
                const Deadline& deadline, Progress& progress) {
  if (settings.pairs == 0) return;
  const std::size_t slices = slices_per_trial(point, experiment, settings);
  if (!take_pairs(point, experiment, settings.pairs, slices, deadline, progress)) {
    for (VariantResult& variant : experiment.variants) variant.cpu_s.clear();
  } else if (point.sources[0]->simulates_time()) {
    experiment.slice_s = point.sources[0]->timeline().duration_s / static_cast<double>(slices);
  }
}

}  // namespace lodbench::runner
