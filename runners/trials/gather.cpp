#include "runners/trials/gather.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/support/text/numbers.hpp"

namespace lodbench::runner {
namespace {

constexpr double missing_value = std::numeric_limits<double>::quiet_NaN();
/// A note with a figure in it can differ from run to run.
constexpr std::size_t most_notes = 8;

/// A pattern needs whatever it matches of the other variant.
Words needed_metrics(const Samples& samples, const std::string& variant, std::span<const Gate> gates) {
  Words needed;
  for (const Gate& gate : gates) {
    if (gate.metric.empty() || (gate.variant != variant && gate.against != variant)) continue;
    if (!is_metric_pattern(gate.metric)) {
      needed.push_back(gate.metric);
      continue;
    }
    const VariantSamples* other = find_named(samples.variants, gate.variant == variant ? gate.against : gate.variant);
    if (other == nullptr) continue;
    for (const Series& series : other->metrics) {
      if (pattern_matches(gate.metric, series.name, series.is_counter)) needed.push_back(series.name);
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

class Gatherer {
 public:
  Gatherer(Samples samples, const SeedRequest& request, const TrialStore& store)
      : samples_(std::move(samples)), request_(request), store_(store) {}

  Samples gather(std::span<const Gate> gates) && {
    for (std::size_t variant = 0; variant < samples_.variants.size(); ++variant) add_reported_series(variant);
    for (std::size_t variant = 0; variant < samples_.variants.size(); ++variant) {
      for (const std::string& metric : needed_metrics(samples_, samples_.variants[variant].name, gates)) {
        if (samples_.variants[variant].metrics.find(metric) == nullptr) add_series(variant, metric);
      }
    }
    for (const Seed seed : request_.seeds) add_seed(seed);
    if (first_missing_ && store_.is_out_of_time()) {
      samples_.trouble.cut_short = true;
    } else if (first_missing_ && samples_.trouble.failures.empty()) {
      samples_.trouble.failures.push_back(*first_missing_);
    }
    return std::move(samples_);
  }

 private:
  [[nodiscard]] const Trial* trial(std::size_t variant, Seed seed) const {
    return store_.find({request_.point, variant}, seed);
  }

  void add_series(std::size_t index, const std::string& name) {
    VariantSamples& variant = samples_.variants[index];
    variant.metrics.add(
        {name, std::vector(samples_.seeds.size(), missing_value), store_.is_counter({request_.point, index}, name)});
    if (samples_.seeds.empty()) return;
    samples_.trouble.failures.push_back(
        {variant.name, samples_.seeds[0], fmt::format("{} is missing, but later seeds report it", name), {}});
  }

  /// The series of a trial's metric at this place, or null. Trials mostly report in one order, which saves a search.
  static const Series* series_of(const Metrics& metrics, const Field& metric, std::size_t place) {
    return place < metrics.size() && metrics[place].name == metric.key ? &metrics[place]
                                                                       : metrics.find_exactly(metric.key);
  }

  void add_reported_series(std::size_t variant) {
    for (const Seed seed : request_.seeds) {
      const Trial* found = trial(variant, seed);
      if (found == nullptr) continue;
      std::size_t place = 0;
      for (const Field& metric : found->metrics) {
        if (series_of(samples_.variants[variant].metrics, metric, place++) == nullptr) add_series(variant, metric.key);
      }
    }
  }

  void add_seed(Seed seed) {
    std::vector<const Trial*> trials;
    for (const VariantSamples& variant : samples_.variants) {
      if (trials.emplace_back(trial(trials.size(), seed)) == nullptr && !first_missing_)
        first_missing_ = {variant.name, seed, "its shard did not run it, having stopped after other trials failed", {}};
    }
    const bool any_failed =
        std::ranges::any_of(trials, [](const Trial* one) { return one != nullptr && one->failure; });
    if (std::ranges::count(trials, nullptr) > 0 && !any_failed) return;
    samples_.seeds.push_back(seed);
    for (std::size_t variant = 0; variant < trials.size(); ++variant) file(variant, trials[variant]);
  }

  void file(std::size_t variant_index, const Trial* found) {
    VariantSamples& variant = samples_.variants[variant_index];
    keep_records_of(found != nullptr ? *found : no_trial_, variant_index, samples_);
    Metrics& metrics = variant.metrics;
    for (std::size_t i = 0; i < metrics.size(); ++i) metrics.values_at(i).push_back(missing_value);
    if (found == nullptr) return;
    std::size_t place = 0;
    for (const Field& metric : found->metrics) {
      const auto index = static_cast<std::size_t>(series_of(metrics, metric, place++) - metrics.begin());
      metrics.values_at(index).back() = metric.value.number();
    }
    std::optional<std::string> failure = found->failure;
    for (const Series& series : metrics) {
      if (!failure && !std::isfinite(series.values.back())) failure = bad_value_text(series.name, found->metrics);
    }
    const Seed seed = samples_.seeds.back();
    variant.trial_s += (found->elapsed_s - variant.trial_s) / static_cast<double>(samples_.seeds.size());
    if (!found->origin.log.empty()) variant.logs[seed] = found->origin.log;
    if (found->state_hash) variant.state_hashes[seed] = *found->state_hash;
    if (failure && !failure->empty())
      samples_.trouble.failures.push_back({variant.name, seed, *failure, found->origin});
  }

  Samples samples_;
  const SeedRequest& request_;
  const TrialStore& store_;
  const Trial no_trial_;
  std::optional<TrialFailure> first_missing_;
};

}  // namespace

void keep_records_of(const Trial& trial, std::size_t variant, Samples& samples) {
  samples.variants[variant].extracts.push_back(trial.extracts);
  for (const auto& [column, cells] : trial.missing_cells) samples.variants[variant].missing_cells[column] += cells;
  for (const std::string& note : trial.notes) {
    if (samples.notes.size() < most_notes && std::ranges::count(samples.notes, note) == 0)
      samples.notes.push_back(note);
  }
}

Samples with_seeds(Samples samples, const SeedRequest& request, const TrialStore& store, std::span<const Gate> gates) {
  return Gatherer(std::move(samples), request, store).gather(gates);
}

std::vector<Samples> samples_of(const Plan& plan, std::span<const SeedRequest> requests, const TrialStore& store) {
  std::vector<Samples> samples;
  samples.reserve(requests.size());
  for (const SeedRequest& request : requests)
    samples.push_back(with_seeds(no_samples(plan.points[request.point].setup), request, store, plan.config.gates));
  return samples;
}

}  // namespace lodbench::runner
