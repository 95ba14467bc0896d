#include "runners/gates/measuring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/src/stats/fieller.hpp"
#include "core/support/text/numbers.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t worst_runs_kept = 3;

stats::Sample values_of(const Samples& samples, const std::string& variant, const std::string& metric) {
  const Series* series = samples.series(variant, metric);
  return series != nullptr ? stats::Sample(series->values) : stats::Sample();
}

std::optional<std::string> flaw_in(const Samples& samples, const std::string& variant, const Gate& gate) {
  if (gate.metric == every_metric)
    return fmt::format("{} has only work counters, which \"*\" leaves out; gate one by name", variant);
  if (samples.series(variant, gate.metric) == nullptr)
    return fmt::format("{} has no metric {}{}", variant, is_metric_pattern(gate.metric) ? "that matches " : "",
                       gate.metric);
  const stats::Sample values = values_of(samples, variant, gate.metric);
  // Beyond this, squares overflow.
  const auto bad = std::ranges::find_if(values, [](double value) { return !(std::abs(value) < 1e150); });
  if (bad != values.end()) {
    const auto index = static_cast<std::size_t>(bad - values.begin());
    return fmt::format(
        "{} of {} is {} {}", gate.metric, variant, std::isnan(*bad) ? "missing or NaN" : exact_text(*bad),
        samples.seeds.empty() ? fmt::format("in run {}", index + 1) : fmt::format("on seed {}", samples.seeds[index]));
  }
  const auto is_tiny = [](double value) { return std::abs(value) < 1e-140; };
  if (gate.compares_samples() && !stats::is_constant(values) && std::ranges::all_of(values, is_tiny))
    return fmt::format("{} of {} is too small for its spread to be computed; scale it up", gate.metric, variant);
  const std::size_t fewest = gate.compares_samples() ? 2 : 1;
  if (values.size() >= fewest) return std::nullopt;
  return fmt::format("{} of {} has {}, and needs at least {}", gate.metric, variant, counted(values.size(), "run"),
                     fewest);
}

}  // namespace

GatedValues::GatedValues(const Gate& gate, const Samples& samples)
    : flaw(flaw_in(samples, gate.variant, gate)),
      candidate(values_of(samples, gate.variant, gate.metric)),
      seeds(samples.seeds) {
  if (flaw || !gate.compares_samples()) return;
  flaw = flaw_in(samples, gate.against, gate);
  reference = values_of(samples, gate.against, gate.metric);
}

Comparison GatedValues::compare(double confidence) const {
  const stats::Difference t_test = stats::t_test(candidate, reference, pairing());
  return {.pairing = pairing(),
          .mean = stats::mean(candidate),
          .reference_mean = stats::mean(reference),
          .t_test = t_test,
          .welch_test = stats::t_test(candidate, reference, stats::Pairing::welch),
          .confidence = confidence,
          .interval = t_test.interval(confidence),
          .ratio_interval = stats::ratio_interval(candidate, reference, pairing(), confidence)};
}

std::vector<std::size_t> GatedValues::worst_runs(const std::function<double(std::size_t)>& badness) const {
  std::vector<std::pair<double, std::size_t>> ranked;
  for (std::size_t run = 0; run < candidate.size(); ++run) {
    if (badness(run) > 0) ranked.emplace_back(-badness(run), run);
  }
  std::vector<std::size_t> worst(std::min(worst_runs_kept, ranked.size()));
  std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(worst.size()));
  for (std::size_t i = 0; i < worst.size(); ++i) worst[i] = ranked[i].second;
  return worst;
}

std::vector<Seed> GatedValues::worst_seeds(const std::function<double(std::size_t)>& badness) const {
  std::vector<Seed> worst;
  if (seeds.empty()) return worst;
  for (const std::size_t run : worst_runs(badness)) worst.push_back(seeds[run]);
  return worst;
}

std::vector<Seed> GatedValues::most_different_seeds(stats::Sides sides) const {
  const bool higher_is_worse = sides == stats::Sides::not_higher ||
                               (sides == stats::Sides::both && stats::mean(candidate) >= stats::mean(reference));
  return worst_seeds([&](std::size_t run) {
    return higher_is_worse ? candidate[run] - reference[run] : reference[run] - candidate[run];
  });
}

Check in_error(Check check, std::string cause) {
  check.verdict = Verdict::error;
  check.notes = {std::move(cause)};
  return check;
}

}  // namespace lodbench::runner
