#include "core/src/stats/surrogate.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include "core/support/portable_math.hpp"

namespace lodbench::stats {
namespace {

/// The process has to be e to this power times as likely as noise alone.
constexpr double least_log_odds = 1;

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
  double best_likelihood = least_log_odds - dot_product(standard, standard, standard.size()) / 2;
  for (const double length : {0.15, 0.4}) {
    for (const double noise : {0.05, 0.5}) {
      tried.length_ = length * std::sqrt(static_cast<double>(is_unordered.size()));
      tried.noise_ = noise;
      const double likelihood = tried.train(standard);
      if (!(likelihood > best_likelihood)) continue;
      best_likelihood = likelihood;
      best = tried;
    }
  }
  return best;
}

double Surrogate::covariance(const Point& one, const Point& other) const {
  double squared_distance = 0;
  double trend = 0;
  for (std::size_t axis = 0; axis < one.size(); ++axis) {
    if (is_unordered_[axis]) {
      squared_distance += one[axis] == other[axis] ? 0 : 0.25;
      trend += one[axis] == other[axis] ? 0.1 : 0;
    } else {
      squared_distance += (one[axis] - other[axis]) * (one[axis] - other[axis]);
      trend += (one[axis] - 0.5) * (other[axis] - 0.5);
    }
  }
  // A rational quadratic kernel, which needs no exponential.
  const double nearness = 1 / (1 + squared_distance / (4 * length_ * length_));
  return (1 - noise_) * (nearness * nearness + 6 * trend / static_cast<double>(one.size()));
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
