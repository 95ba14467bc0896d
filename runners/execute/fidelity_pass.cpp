#include "runners/execute/fidelity_pass.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "runners/execute/parallel.hpp"
#include "runners/text/numbers.hpp"

namespace lodbench::runner {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

struct Job {
  Running* running;
  std::size_t variant;
  Seed seed;
  Trial trial;
};

Trial run_guarded(const TrialSource& source, Seed seed, const TrialContext& context) {
  try {
    return source.run(seed, context);
  } catch (const std::bad_alloc&) {
    return {.failure = TrialFailure{.message = "it ran out of memory; lower max_parallel, or the size of the world"}};
  } catch (const std::exception& error) {
    return {.failure = TrialFailure{.message = error.what()}};
  }
}

/// Appends the trial's value to each series of its variant, which already holds one for each earlier seed.
void file_trial(Job& job, std::size_t earlier_seeds) {
  Experiment& experiment = *job.running->experiment;
  VariantResult& variant = experiment.variants[job.variant];
  for (const Field& metric : job.trial.metrics) {
    if (find_named(variant.metrics, metric.key) != nullptr) continue;
    variant.metrics.push_back({.name = metric.key,
                               .values = std::vector<double>(earlier_seeds, missing),
                               .is_counter = job.running->point->sources[job.variant]->is_counter(metric.key)});
  }
  for (Series& series : variant.metrics) {
    const double value = job.trial.metrics[series.name].optional_number().value_or(missing);
    series.values.push_back(value);
    if (std::isfinite(value) || job.trial.failure) continue;
    job.trial.failure = {
        .message = fmt::format("{} is {}", series.name, std::isnan(value) ? "missing or NaN" : exact_text(value))};
  }
  if (job.trial.failure) {
    TrialFailure& failure = experiment.failures.emplace_back(std::move(*job.trial.failure));
    failure.variant = variant.name;
    failure.seed = job.seed;
  }
}

}  // namespace

void run_seeds(std::span<Running* const> running, std::span<const Seed> seeds, const Threads& threads,
               Progress& progress) {
  // Going seed by seed mixes cheap and costly trials, which keeps the estimate of the time left true.
  std::vector<Job> jobs;
  for (const Seed seed : seeds) {
    for (Running* point : running) {
      for (std::size_t variant = 0; variant < point->point->sources.size(); ++variant)
        jobs.push_back({point, variant, seed, {}});
    }
  }

  const bool one_at_a_time = threads.most_trials == 1 || jobs.size() == 1;
  const ParallelFor within_trial = parallel_for_on(one_at_a_time ? threads.count : 1);
  const TrialContext context{within_trial, [&progress](double share) { progress.advance(share); }};
  parallel_for_on(std::min(threads.count, threads.most_trials))(jobs.size(), [&](std::size_t index) {
    Job& job = jobs[index];
    job.trial = run_guarded(*job.running->point->sources[job.variant], job.seed, context);
  });

  for (Running* point : running) point->trial_cpu_s.assign(point->point->sources.size(), 0);
  for (Job& job : jobs) {
    std::vector<Seed>& filed = job.running->experiment->seeds;
    if (job.variant == 0) filed.push_back(job.seed);
    job.running->trial_cpu_s[job.variant] += job.trial.cpu_s / static_cast<double>(seeds.size());
    file_trial(job, filed.size() - 1);
  }
}

}  // namespace lodbench::runner
