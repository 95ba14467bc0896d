#include "runners/trials/fidelity_pass.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include "core/support/text/numbers.hpp"
#include "runners/platform/parallel.hpp"

namespace lodbench::runner {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();
/// A program that hangs on every seed would otherwise cost its timeout for each.
constexpr std::size_t failed_launches_to_stop = 3;

/// What came of an assignment, by variant and seed. A trial that was not run is empty.
struct Harvest {
  std::vector<std::vector<std::optional<Trial>>> trials;
  std::atomic<std::size_t> failed_launches = 0;
  std::atomic<bool> ran_out_of_time = false;
};

struct Job {
  std::size_t assignment;
  std::size_t variant;
  std::size_t first_seed;
  std::size_t seeds;
};

std::vector<Job> jobs_for(std::span<const Assignment> assignments) {
  std::vector<Job> jobs;
  for (std::size_t index = 0; index < assignments.size(); ++index) {
    const std::size_t seeds = assignments[index].seeds.size();
    for (std::size_t variant = 0; variant < assignments[index].point->sources.size(); ++variant) {
      const std::size_t batch = assignments[index].point->sources[variant]->seeds_per_launch();
      for (std::size_t first = 0; first < seeds; first += batch)
        jobs.push_back({index, variant, first, std::min(batch, seeds - first)});
    }
  }
  // Going seed by seed mixes cheap and costly trials, which keeps the estimate of the time left true.
  std::ranges::stable_sort(jobs, {}, &Job::first_seed);
  return jobs;
}

void get_ready(std::span<const Assignment> assignments, const Resources& resources) {
  const ParallelFor watchfully = [&resources](std::size_t count, const std::function<void(std::size_t)>& job) {
    parallel_for_on(std::min(resources.threads, resources.most_trials), JobOrder::rising)(count,
                                                                                          [&](std::size_t index) {
                                                                                            resources.deadline.check();
                                                                                            job(index);
                                                                                          });
  };
  try {
    for (const Assignment& assignment : assignments) {
      for (const auto& source : assignment.point->sources) source->get_ready(watchfully);
    }
  } catch (const OutOfTime&) {
    // No job will start either.
    return;
  }
}

void run_job(const Job& job, const Assignment& assignment, const TrialContext& context, Harvest& harvest) {
  if (harvest.failed_launches >= failed_launches_to_stop) return;
  std::vector<Trial> trials;
  try {
    context.deadline.check();
    trials = run_or_fail(*assignment.point->sources[job.variant],
                         std::span(assignment.seeds).subspan(job.first_seed, job.seeds), context);
  } catch (const OutOfTime&) {
    harvest.ran_out_of_time = true;
  }
  if (std::ranges::any_of(trials, [](const Trial& trial) { return trial.failure.has_value(); }))
    ++harvest.failed_launches;
  std::ranges::move(trials, harvest.trials[job.variant].begin() + static_cast<std::ptrdiff_t>(job.first_seed));
}

/// Gives the variant a series for each metric that any of its trials reported, or that is `needed`.
void add_series(Experiment& experiment, std::size_t index, const TrialSource& source, const Harvest& harvest,
                const Words& needed) {
  VariantResult& variant = experiment.variants[index];
  const auto add = [&](const std::string& name) {
    variant.metrics.push_back({name, std::vector<double>(experiment.seeds.size(), missing), source.is_counter(name)});
    if (experiment.seeds.empty()) return;
    experiment.failures.push_back(
        {variant.name, experiment.seeds[0], fmt::format("{} is missing, but later seeds report it", name), {}});
  };
  for (const std::optional<Trial>& trial : harvest.trials[index]) {
    if (!trial) continue;
    for (const Field& metric : trial->metrics) {
      if (find_named(variant.metrics, metric.key) == nullptr) add(metric.key);
    }
  }
  for (const std::string& metric : needed) {
    if (experiment.series(variant.name, metric) == nullptr) add(metric);
  }
}

/// A gate on every metric needs whatever the other variant has.
Words needed_metrics(const Experiment& experiment, const std::string& variant, std::span<const Gate> gates) {
  Words needed;
  for (const Gate& gate : gates) {
    if (gate.metric.empty() || (gate.variant != variant && gate.against != variant)) continue;
    if (gate.metric != every_metric) {
      needed.push_back(gate.metric);
      continue;
    }
    for (const Series& series :
         find_named(experiment.variants, gate.variant == variant ? gate.against : gate.variant)->metrics) {
      if (!series.is_counter) needed.push_back(series.name);
    }
  }
  return needed;
}

std::string bad_value_text(const std::string& metric, const Record& reported) {
  if (const Value* value = reported.find(metric))
    return fmt::format("{} is {}", metric, std::isnan(value->number()) ? "NaN" : exact_text(value->number()));
  Words names;
  for (const Field& field : reported) names.push_back(field.key);
  return fmt::format("it did not report {}; {}", metric, suggestion(metric, names));
}

void file_trial(Experiment& experiment, VariantResult& variant, const std::optional<Trial>& trial) {
  std::optional<std::string> failure = trial ? trial->failure : std::nullopt;
  for (Series& series : variant.metrics) {
    const double value = trial ? trial->metrics[series.name].optional_number().value_or(missing) : missing;
    series.values.push_back(value);
    if (trial && !failure && !std::isfinite(value)) failure = bad_value_text(series.name, trial->metrics);
  }
  if (!trial) return;
  const Seed seed = experiment.seeds.back();
  variant.trial_s += (trial->elapsed_s - variant.trial_s) / static_cast<double>(experiment.seeds.size());
  if (!trial->origin.log.empty()) variant.logs[seed] = trial->origin.log;
  if (failure && !failure->empty()) experiment.failures.push_back({variant.name, seed, *failure, trial->origin});
}

void file_harvest(const Assignment& assignment, const Harvest& harvest, std::span<const Gate> gates) {
  Experiment& experiment = *assignment.experiment;
  experiment.cut_short = experiment.cut_short || harvest.ran_out_of_time;
  const auto& sources = assignment.point->sources;
  for (std::size_t i = 0; i < sources.size(); ++i) add_series(experiment, i, *sources[i], harvest, {});
  for (std::size_t i = 0; i < sources.size(); ++i) {
    add_series(experiment, i, *sources[i], harvest, needed_metrics(experiment, experiment.variants[i].name, gates));
  }
  for (std::size_t i = 0; i < assignment.seeds.size(); ++i) {
    const bool all_ran = std::ranges::all_of(harvest.trials, [i](const auto& trials) { return trials[i].has_value(); });
    const bool any_failed =
        std::ranges::any_of(harvest.trials, [i](const auto& trials) { return trials[i] && trials[i]->failure; });
    if (!all_ran && !any_failed) continue;
    experiment.seeds.push_back(assignment.seeds[i]);
    for (std::size_t variant = 0; variant < harvest.trials.size(); ++variant)
      file_trial(experiment, experiment.variants[variant], harvest.trials[variant][i]);
  }
}

}  // namespace

void run_seeds(std::span<const Assignment> assignments, std::span<const Gate> gates, const Resources& resources,
               Progress& progress) {
  std::vector<Harvest> harvests(assignments.size());
  for (std::size_t i = 0; i < assignments.size(); ++i) {
    harvests[i].trials.assign(assignments[i].point->sources.size(),
                              std::vector<std::optional<Trial>>(assignments[i].seeds.size()));
  }
  get_ready(assignments, resources);
  const std::vector<Job> jobs = jobs_for(assignments);
  const ParallelFor within_trial =
      parallel_for_on(resources.most_trials == 1 || jobs.size() == 1 ? resources.threads : 1);
  const bool only_times = !gates.empty() && std::ranges::all_of(gates, &Gate::is_timed);
  const TrialContext context{within_trial, resources.deadline, !only_times,
                             [&progress](double trials) { progress.advance(trials); }};

  parallel_for_on(std::min(resources.threads, resources.most_trials), JobOrder::rising)(
      jobs.size(), [&](std::size_t index) {
        run_job(jobs[index], assignments[jobs[index].assignment], context, harvests[jobs[index].assignment]);
      });
  for (std::size_t i = 0; i < assignments.size(); ++i) file_harvest(assignments[i], harvests[i], gates);
}

}  // namespace lodbench::runner
