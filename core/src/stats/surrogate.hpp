// Guesses a function over a box from a few noisy values of it: a Gaussian process (Rasmussen and
// Williams, "Gaussian processes for machine learning", 2006). It gives the same bits on every machine.
#pragma once

#include <optional>
#include <vector>

#include "core/src/stats/describe.hpp"

namespace lodbench::stats {

class Surrogate {
 public:
  /// Each coordinate lies from 0 to 1.
  using Point = std::vector<double>;

  struct Guess {
    double value = 0;
    double standard_error = 0;
  };

  /// Tries a few length scales and levels of noise, and keeps the likeliest. Nothing if there are many values, and
  /// noise alone explains them about as well. Along an axis that `is_unordered`, coordinates are only equal or not. It
  /// takes time in the cube of the number of points, so give it a hundred at most.
  static std::optional<Surrogate> fit(const std::vector<Point>& points, Sample values,
                                      const std::vector<bool>& is_unordered);

  [[nodiscard]] Guess at(const Point& point) const;

 private:
  Surrogate() = default;
  /// Returns the log of the likelihood of these values, which have a mean of 0 and a variance of 1.
  double train(Sample values);
  [[nodiscard]] double covariance(const Point& one, const Point& other) const;
  /// Solves L x = `column` in place, for as many rows as it has.
  void solve(std::vector<double>& column) const;

  std::vector<Point> points_;
  std::vector<bool> is_unordered_;
  /// For each axis, about how far along it the function stays alike.
  std::vector<double> lengths_;
  double noise_ = 0;
  double mean_ = 0;
  double spread_ = 1;
  /// The rows of L, the Cholesky factor of the points' covariance, and the values after solving by it.
  std::vector<std::vector<double>> factor_;
  std::vector<double> whitened_;
};

}  // namespace lodbench::stats
