#include "core/src/stats/steps.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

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

}  // namespace lodbench::stats
