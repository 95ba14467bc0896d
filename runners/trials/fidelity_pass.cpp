#include "runners/trials/fidelity_pass.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "runners/platform/parallel.hpp"
#include "runners/trials/cache.hpp"

namespace lodbench::runner {
namespace {

/// A program that hangs on every seed would otherwise cost its timeout for each.
constexpr std::size_t failed_launches_to_stop = 3;

/// One launch.
struct Job {
  std::size_t request;
  Slot slot;
  /// The place of its first seed in the request.
  std::size_t order;
  std::vector<Seed> seeds;
};

std::vector<Job> jobs_for(const PreparedPlan& prepared, std::span<const SeedRequest> requests,
                          const TrialStore& store) {
  std::vector<Job> jobs;
  for (std::size_t index = 0; index < requests.size(); ++index) {
    const auto& [point, seeds] = requests[index];
    for (std::size_t variant = 0; variant < prepared.sources[point].size(); ++variant) {
      const std::size_t batch = prepared.sources[point][variant]->seeds_per_launch();
      for (std::size_t i = 0, taken = 0; i < seeds.size(); ++i) {
        if (store.find({point, variant}, seeds[i]) != nullptr) continue;
        if (taken++ % batch == 0) jobs.push_back({index, {point, variant}, i, {}});
        jobs.back().seeds.push_back(seeds[i]);
      }
    }
  }
  // Going seed by seed mixes cheap and costly trials, which keeps the estimate of the time left true.
  std::ranges::stable_sort(jobs, {}, &Job::order);
  return jobs;
}

/// How many trials fit in memory together.
double trials_that_fit(const PreparedPlan& prepared, std::span<const SeedRequest> requests) {
  double largest_bytes = 1;
  for (const SeedRequest& request : requests) {
    for (const auto& source : prepared.sources[request.point])
      largest_bytes = std::max(largest_bytes, source->memory_bytes());
  }
  return std::max(1.0, std::floor(available_memory_bytes() / largest_bytes));
}

/// Turns exceptions into failed trials.
std::vector<Trial> run_or_fail(const TrialSource& source, std::span<const Seed> seeds, const TrialContext& context) {
  try {
    return source.run(seeds, context);
  } catch (const OutOfTime&) {
    throw;
  } catch (const std::bad_alloc&) {
    return {seeds.size(), Trial{.failure = "it ran out of memory; lower max_parallel, or the size of the world"}};
  } catch (const std::exception& error) {
    return {seeds.size(), Trial{.failure = error.what()}};
  }
}

/// The key of each source that a request uses, and whose trials may be reused.
using CacheKeys = std::map<Slot, std::string>;

/// Adds what the cache has of the requested trials to the store.
CacheKeys reuse_trials(TrialCache& cache, const PreparedPlan& prepared, std::span<const SeedRequest> requests,
                       TrialStore& store) {
  CacheKeys keys;
  for (const auto& [point, seeds] : requests) {
    for (std::size_t variant = 0; variant < prepared.sources[point].size(); ++variant) {
      const std::optional<std::string> key =
          cache.key_of(*prepared.sources[point][variant], !prepared.plan.config.only_times());
      if (!key) continue;
      keys[{point, variant}] = *key;
      for (const Seed seed : seeds) {
        if (store.find({point, variant}, seed) != nullptr) continue;
        if (std::optional<Trial> trial = cache.find(*key, seed))
          store.add({point, variant}, {&seed, 1}, {std::move(*trial)});
      }
    }
  }
  return keys;
}

void cache_trials(TrialCache& cache, const CacheKeys& keys, const Job& job, const TrialSource& source,
                  std::span<const Trial> trials, bool needs_metrics) {
  // If a file was edited meanwhile, nobody knows which content the trials saw.
  if (!keys.contains(job.slot) || cache.key_of(source, needs_metrics) != keys.at(job.slot)) return;
  for (std::size_t i = 0; i < trials.size(); ++i) cache.keep(keys.at(job.slot), job.seeds[i], trials[i]);
}

}  // namespace

void run_trials(const PreparedPlan& prepared, std::span<const SeedRequest> requests, const std::string& stage,
                const Resources& resources, TrialStore& store, Progress& progress) {
  const Config& config = prepared.plan.config;
  std::size_t wanted = 0;
  for (const SeedRequest& request : requests) wanted += config.variants.size() * request.seeds.size();
  if (wanted == 0) return;

  std::size_t at_once = config.max_parallel.value_or(resources.threads);
  const double fitting = trials_that_fit(prepared, requests);
  const bool is_short_of_memory = fitting < static_cast<double>(std::min(at_once, resources.threads));
  if (is_short_of_memory) at_once = static_cast<std::size_t>(fitting);
  progress.begin(fmt::format("{}: {}{}", stage, counted(wanted, "trial"),
                             is_short_of_memory ? fmt::format(", {} at a time to fit in memory", at_once) : ""),
                 static_cast<double>(wanted));
  for (const SeedRequest& request : requests) {
    for (std::size_t variant = 0; variant < config.variants.size(); ++variant)
      store.mark_counters({request.point, variant}, prepared.sources[request.point][variant]->counters());
  }
  const CacheKeys keys = resources.cache ? reuse_trials(*resources.cache, prepared, requests, store) : CacheKeys();
  const std::vector<Job> jobs = jobs_for(prepared, requests, store);
  for (const Job& job : jobs) wanted -= job.seeds.size();
  progress.advance(static_cast<double>(wanted));

  const ParallelFor in_turn = parallel_for_on(std::min(resources.threads, at_once), JobOrder::rising);
  const ParallelFor watchfully = [&](std::size_t count, const std::function<void(std::size_t)>& job) {
    in_turn(count, [&](std::size_t index) {
      resources.deadline.check();
      job(index);
    });
  };
  const ParallelFor within_trial = parallel_for_on(at_once == 1 || jobs.size() == 1 ? resources.threads : 1);
  const TrialContext context{within_trial, resources.deadline, !config.only_times(),
                             [&progress](double trials) { progress.advance(trials); }, resources.output_room.get()};
  std::vector<std::atomic<std::size_t>> failed_launches(requests.size());
  try {
    for (const SeedRequest& request : requests) {
      for (const auto& source : prepared.sources[request.point]) source->get_ready(watchfully);
    }
    watchfully(jobs.size(), [&](std::size_t index) {
      const Job& job = jobs[index];
      if (failed_launches[job.request] >= failed_launches_to_stop) return;
      const TrialSource& source = *prepared.sources[job.slot.point][job.slot.variant];
      std::vector<Trial> trials = run_or_fail(source, job.seeds, context);
      if (resources.cache) cache_trials(*resources.cache, keys, job, source, trials, context.needs_metrics);
      if (std::ranges::any_of(trials, [](const Trial& trial) { return trial.failure.has_value(); }))
        ++failed_launches[job.request];
      store.add(job.slot, job.seeds, std::move(trials));
    });
  } catch (const OutOfTime&) {
    store.mark_out_of_time();
  }
  progress.end();
}

}  // namespace lodbench::runner
