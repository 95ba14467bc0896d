#include "core/src/stats/surrogate.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include "core/support/portable_math.hpp"

namespace lodbench::stats {
namespace {

/// The process has to be e to this power times as likely as noise alone. A few points can never show that, and a weak
/// guess from them is still better than none.
constexpr double least_log_odds = 1;
constexpr std::size_t fewest_points_to_doubt = 16;

double dot_product(const std::vector<double>& one, const std::vector<double>& other, std::size_t count) {
  return std::inner_product(one.begin(), one.begin() + static_cast<std::ptrdiff_t>(count), other.begin(), 0.0);
}

}  // namespace

std::optional<Surrogate> Surrogate::fit(const std::vector<Point>& points, Sample values,
                                        const std::vector<bool>& is_unordered) {
  assert(points.size() == values.size());
  if (values.size() < 3 || is_constant(values)) return std::nullopt;
  Surrogate tried;
  tried.points_ = points;
  tried.is_unordered_ = is_unordered;
  tried.mean_ = mean(values);
  tried.spread_ = standard_deviation(values);
  std::vector<double> standard(values.begin(), values.end());
  for (double& value : standard) value = (value - tried.mean_) / tried.spread_;
  std::optional<Surrogate> best;
  double best_score = -HUGE_VAL;
  const auto weigh = [&] {
    const double score = tried.train(standard);
    if (!(score > best_score)) return;
    best_score = score;
    best = tried;
  };
  const double usual = std::sqrt(static_cast<double>(is_unordered.size()));
  for (const double length : {0.12, 0.25}) {
    for (const double noise : {0.03, 0.15, 0.5}) {
      tried.lengths_.assign(is_unordered.size(), length * usual);
      tried.noise_ = noise;
      weigh();
    }
  }
  if (!best) return std::nullopt;
  // Most faults depend on few of the axes, so each in turn may count for less, or for more.
  for (std::size_t axis = 0; axis < is_unordered.size(); ++axis) {
    tried = *best;
    const double length = tried.lengths_[axis];
    for (const double factor : {6.0, 0.5}) {
      tried.lengths_[axis] = factor * length;
      weigh();
    }
  }
  const double of_noise_alone = -dot_product(standard, standard, standard.size()) / 2;
  return points.size() < fewest_points_to_doubt || best_score > of_noise_alone + least_log_odds ? best : std::nullopt;
}

double Surrogate::covariance(const Point& one, const Point& other) const {
  double squared_distance = 0;
  for (std::size_t axis = 0; axis < one.size(); ++axis) {
    const double apart = one[axis] == other[axis] ? 0 : 0.5;
    const double gap = (is_unordered_[axis] ? apart : one[axis] - other[axis]) / lengths_[axis];
    squared_distance += gap * gap;
  }
  // A rational quadratic kernel, which needs no exponential.
  const double nearness = 1 / (1 + squared_distance / 4);
  return 1.5 * (1 - noise_) * nearness * nearness;
}

void Surrogate::solve(std::vector<double>& column) const {
  for (std::size_t row = 0; row < column.size(); ++row)
    column[row] = (column[row] - dot_product(factor_[row], column, row)) / factor_[row][row];
}

double Surrogate::train(Sample values) {
  factor_.clear();
  double likelihood = 0;
  for (const Point& point : points_) {
    std::vector<double> row(factor_.size());
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = covariance(point, points_[i]);
    solve(row);
    row.push_back(std::sqrt(covariance(point, point) + noise_ - dot_product(row, row, row.size())));
    likelihood -= portable::log(row.back());
    factor_.push_back(std::move(row));
  }
  whitened_.assign(values.begin(), values.end());
  solve(whitened_);
  return likelihood - dot_product(whitened_, whitened_, whitened_.size()) / 2;
}

Surrogate::Guess Surrogate::at(const Point& point) const {
  std::vector<double> column(points_.size());
  for (std::size_t i = 0; i < column.size(); ++i) column[i] = covariance(point, points_[i]);
  solve(column);
  const double variance = covariance(point, point) - dot_product(column, column, column.size());
  return {mean_ + spread_ * dot_product(column, whitened_, column.size()),
          spread_ * std::sqrt(std::max(variance, 0.0))};
}

}  // namespace lodbench::stats
