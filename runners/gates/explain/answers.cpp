#include "runners/gates/explain/answers.hpp"

#include <algorithm>
#include <cmath>

#include "core/src/stats/distributions.hpp"
#include "core/src/stats/t_test.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t fewest_confirming_runs = 3;

bool is_among(Runs runs, std::size_t run) {
  return runs == Runs::all || (run % 2 == 0) == (runs == Runs::searched);
}

/// The weight of the rows, and that of their values.
using SumsBySideAndRun = std::array<std::vector<std::array<double, 2>>, 2>;

SumsBySideAndRun sums_of(const PooledRows& rows, const Question& question, const RowSet& among) {
  SumsBySideAndRun sums;
  for (std::size_t side = 0; side < 2; ++side) sums[side].resize(rows.runs[side]);
  for (const std::uint32_t row : among) {
    if (std::isnan(question.values[row])) continue;
    const PooledRows::Origin& origin = rows.origins[row];
    const double weight = question.kind == Question::Kind::total ? origin.weight : origin.share;
    sums[origin.side][origin.run][0] += weight;
    sums[origin.side][origin.run][1] += weight * question.values[row];
  }
  return sums;
}

}  // namespace

RowSet rows_in(Runs runs, const PooledRows& rows, const RowSet& among) {
  RowSet kept = among;
  std::erase_if(kept, [&](std::uint32_t row) { return !is_among(runs, rows.origins[row].run); });
  return kept;
}

Answer::Answer(const PooledRows& rows, const Question& question, const RowSet& among, Runs runs)
    : is_paired(rows.is_paired || !rows.has_reference()) {
  const SumsBySideAndRun sums = sums_of(rows, question, among);
  for (std::size_t side = 0; side < (rows.has_reference() ? 2U : 1U); ++side) {
    std::vector<double> weights;
    for (std::size_t run = 0; run < sums[side].size(); ++run) {
      if (!is_among(runs, run)) continue;
      weights.push_back(sums[side][run][0]);
      by_run[side].push_back(sums[side][run][1]);
    }
    const double usual_weight = weights.empty() ? 0 : stats::mean(weights);
    size += rows.has_reference() ? usual_weight / 2 : usual_weight;
    of_side[side] = weights.empty() ? NAN : stats::mean(by_run[side]) / (question.adds_up() ? 1 : usual_weight);
    // A ratio of sums, made linear, so that a run without such rows still counts.
    for (std::size_t run = 0; run < weights.size() && !question.adds_up(); ++run)
      by_run[side][run] = of_side[side] + (by_run[side][run] - of_side[side] * weights[run]) / usual_weight;
  }
  if (rows.has_reference()) return;
  of_side[1] = question.level;
  by_run[1].assign(by_run[0].size(), question.level);
}

double Answer::p_value(double direction) const {
  if (std::min(by_run[0].size(), by_run[1].size()) < fewest_confirming_runs || !std::isfinite(difference())) return 1;
  const stats::Difference test =
      stats::t_test(by_run[0], by_run[1], is_paired ? stats::Pairing::paired : stats::Pairing::welch);
  // Sides that are alike can still differ in how their sums were rounded.
  if (!(direction * test.estimate > 1e-9 * (std::abs(of_side[0]) + std::abs(of_side[1])))) return 1;
  if (!test.varies()) return 0;
  return std::isfinite(test.t()) && test.degrees_of_freedom > 0
             ? stats::t_upper_tail(direction * test.t(), test.degrees_of_freedom)
             : 1;
}

double p_value_of_contrast(const Question& question, Answer inside, const Answer& outside, double direction) {
  if (outside.size == 0 || !std::isfinite(outside.difference())) return 1;
  const double scale = question.adds_up() ? inside.size / outside.size : 1;
  for (std::size_t side = 0; side < 2; ++side) {
    for (std::size_t run = 0; run < inside.by_run[side].size(); ++run)
      inside.by_run[side][run] -= scale * outside.by_run[side][run];
  }
  return inside.p_value(direction);
}

}  // namespace lodbench::runner
