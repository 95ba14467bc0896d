#include "core/src/stats/steps.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>
#include <optional>

#include "core/src/stats/distributions.hpp"
#include "core/support/random.hpp"

namespace lodbench::stats {
namespace {

constexpr std::uint32_t shuffles = 9999;
constexpr double level = 0.005;
/// Smaller steps are often just neighbouring nights that are alike.
constexpr double least_change = 0.05;

/// Equal values share their ranks, and the mean rank is 0.
std::vector<double> centred_ranks(Sample values) {
  std::vector<double> ranks(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (const double other : values)
      ranks[i] += 0.5 * (static_cast<int>(values[i] > other) - static_cast<int>(values[i] < other));
  }
  return ranks;
}

struct Split {
  double score = 0;
  std::size_t index = 0;
};

Split best_split(Sample ranks) {
  Split best;
  double sum = 0;
  for (std::size_t count = 1; count + least_step_side <= ranks.size(); ++count) {
    sum += ranks[count - 1];
    const double score = sum * sum / static_cast<double>(count * (ranks.size() - count));
    if (count >= least_step_side && score > best.score) best = {score, count};
  }
  return best;
}

/// Nothing once it is plain that it is above the level.
std::optional<double> permutation_p(std::vector<double> ranks, double score) {
  double as_extreme = 1;
  for (std::uint32_t shuffle = 0; shuffle < shuffles; ++shuffle) {
    for (auto place = static_cast<std::uint32_t>(ranks.size()); place > 1; --place)
      std::swap(ranks[place - 1],
                ranks[pick_below(static_cast<std::uint32_t>(random_bits(1, shuffle, place, 0)), place)]);
    as_extreme += best_split(ranks).score >= score ? 1 : 0;
    if (as_extreme / (shuffles + 1) > level) return std::nullopt;
  }
  return as_extreme / (shuffles + 1);
}

void add_steps(Sample values, std::size_t offset, std::vector<Step>& steps) {
  const std::vector<double> ranks = centred_ranks(values);
  const Split split = best_split(ranks);
  if (split.index == 0) return;
  const double before = quantile(values.first(split.index), 0.5);
  const double after = quantile(values.subspan(split.index), 0.5);
  if (before == after || std::abs(after - before) < least_change * std::abs(before)) return;
  const std::optional<double> p_value = permutation_p(ranks, split.score);
  if (!p_value) return;
  add_steps(values.first(split.index), offset, steps);
  steps.push_back({offset + split.index, before, after, *p_value});
  add_steps(values.subspan(split.index), offset + split.index, steps);
}

/// By then the test by ranks is sure to see it.
constexpr std::size_t most_recent_nights = 9;
/// A series is tested every night and on several lengths. The second night gets most of the chance of a false alarm.
constexpr double second_night_level = 0.002;
constexpr double other_nights_level = 0.0001;

/// How far one night strays from the level of those around it.
struct NightlyScatter {
  double mean = 0;
  double count = 0;
  double variance = 0;
  double degrees_of_freedom = 0;
  /// The correlation of one night with the next.
  double carry = 0;
  /// The seeds of each night account for it.
  bool is_explained = false;
};

double mean_square(Sample values) {
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / static_cast<double>(values.size());
}

NightlyScatter scatter_of(Sample values, Sample standard_errors) {
  const double median = quantile(values, 0.5);
  std::vector<double> gaps;
  for (const double value : values) gaps.push_back(std::abs(value - median));
  // A spike is left out: it lies more than four standard deviations off, as the median gap estimates them.
  const double furthest = std::max(6 * quantile(gaps, 0.5), 2 * least_change * std::abs(median));
  std::vector<double> usual;
  std::ranges::copy_if(values, std::back_inserter(usual),
                       [&](double value) { return std::abs(value - median) <= furthest; });
  const auto count = static_cast<double>(usual.size());
  NightlyScatter scatter{mean(usual), count, variance(usual), count - 1};
  const double within = mean_square(standard_errors);
  scatter.is_explained = scatter.variance <= 2 * within;
  if (scatter.is_explained) {
    // The seeds of all those nights tell their noise far better than the few means do.
    scatter.variance = std::max(scatter.variance, within);
    scatter.degrees_of_freedom += 30;
  } else if (usual.size() > 4 * least_step_side) {
    const Sample all = usual;
    const double carry = covariance(all.first(all.size() - 1), all.subspan(1)) / scatter.variance;
    scatter.carry = carry > 1.5 / std::sqrt(count) ? std::min(carry, 0.9) : 0;
  }
  return scatter;
}

/// The variance of the mean of so many nights, as a share of that of one.
double share_of_variance(double nights, double carry) {
  return std::min(1.0, (1 + 2 * carry * (nights - 1) / nights / (nights > 2 ? 1 - carry : 1)) / nights);
}

/// Whether the values from `index` on all stand at one new level, and how far from the old one in standard errors.
std::optional<std::pair<double, Step>> recent_step_at(Sample values, const NightlyNoise& noise, std::size_t index) {
  const Sample recent = values.subspan(index);
  const NightlyScatter before = scatter_of(values.first(index), noise.standard_errors.first(index));
  if (recent.size() == 1 && !(noise.is_repeatable && before.is_explained)) return std::nullopt;
  const double change = mean(recent) - before.mean;
  if (change == 0 || std::abs(change) < least_change * std::abs(before.mean)) return std::nullopt;
  // A night with fewer seeds, or with one wild one, is less sure than those before it.
  const double variance = std::max(before.variance, mean_square(noise.standard_errors.subspan(index)));
  const auto is_astray = [&](double value) {
    const double gap = std::abs(value - mean(recent));
    return gap > std::abs(change) / 2 || gap > std::max(3 * std::sqrt(variance), std::abs(change) / 5);
  };
  if (std::ranges::any_of(recent, is_astray)) return std::nullopt;
  const double error = std::sqrt(variance * share_of_variance(static_cast<double>(recent.size()), before.carry) +
                                 before.variance * share_of_variance(before.count, before.carry));
  const double t = error > 0 ? std::abs(change) / error : HUGE_VAL;
  const double p_value = 2 * t_upper_tail(t, before.degrees_of_freedom);
  if (!(p_value <= (recent.size() == 2 ? second_night_level : other_nights_level))) return std::nullopt;
  return std::pair(t, Step{index, quantile(values.first(index), 0.5), quantile(recent, 0.5), p_value});
}

/// The clearest, among the values from `start` on.
std::optional<Step> recent_step(Sample values, const NightlyNoise& noise, std::size_t start) {
  const Sample since = values.subspan(start);
  const NightlyNoise own{noise.standard_errors.subspan(start), noise.is_repeatable};
  std::optional<std::pair<double, Step>> best;
  for (std::size_t nights = 1; nights <= most_recent_nights && nights + least_before_recent_step <= since.size();
       ++nights) {
    const auto found = recent_step_at(since, own, since.size() - nights);
    if (found && (!best || found->first >= best->first)) best = found;
  }
  if (!best) return std::nullopt;
  best->second.index += start;
  return best->second;
}

}  // namespace

std::vector<Step> find_steps(Sample values) {
  const std::size_t start = values.size() - std::min(values.size(), step_window);
  std::vector<Step> steps;
  add_steps(values.subspan(start), start, steps);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const std::size_t from = i == 0 ? start : steps[i - 1].index;
    const std::size_t to = i + 1 == steps.size() ? values.size() : steps[i + 1].index;
    steps[i].before = quantile(values.subspan(from, steps[i].index - from), 0.5);
    steps[i].after = quantile(values.subspan(steps[i].index, to - steps[i].index), 0.5);
  }
  return steps;
}

std::vector<Step> find_steps(Sample values, const NightlyNoise& noise) {
  assert(values.size() == noise.standard_errors.size());
  std::vector<Step> steps = find_steps(values);
  // The test by ranks needs five nights, and so places a younger step too early. It is then taken back.
  for (std::size_t kept = steps.size();; --kept) {
    const std::size_t start = kept > 0 ? steps[kept - 1].index : values.size() - std::min(values.size(), step_window);
    const std::optional<Step> recent = recent_step(values, noise, start);
    if (recent) {
      steps.resize(kept);
      if (kept > 0) steps.back().after = recent->before;
      steps.push_back(*recent);
    }
    if (recent || kept == 0 || start + most_recent_nights < values.size()) return steps;
  }
}

}  // namespace lodbench::stats
