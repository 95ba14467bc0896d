#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace lodbench {

/// Values with how often each occurred. Without any, every figure is 0.
class Distribution {
 public:
  void add(double value, double count = 1) {
    if (count == 0) return;
    values_.emplace_back(value, count);
    total_ += count;
  }

  [[nodiscard]] double count() const { return total_; }

  [[nodiscard]] double mean() const {
    double sum = 0;
    for (const auto& [value, count] : values_) sum += value * count;
    return total_ > 0 ? sum / total_ : 0;
  }

  [[nodiscard]] double standard_deviation() const {
    const double centre = mean();
    double sum = 0;
    for (const auto& [value, count] : values_) sum += (value - centre) * (value - centre) * count;
    return total_ > 0 ? std::sqrt(sum / total_) : 0;
  }

  [[nodiscard]] double coefficient_of_variation() const { return mean() > 0 ? standard_deviation() / mean() : 0; }

  /// The smallest value that `share` of all are no higher than.
  double percentile(double share) {
    if (!std::ranges::is_sorted(values_)) std::ranges::sort(values_);
    double below = 0;
    for (const auto& [value, count] : values_) {
      below += count;
      if (below >= share * total_) return value;
    }
    return 0;
  }

 private:
  std::vector<std::pair<double, double>> values_;
  double total_ = 0;
};

}  // namespace lodbench
