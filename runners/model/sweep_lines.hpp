// The points of a sweep, as lines along one of its parameters.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lodbench/value.hpp"

namespace lodbench::runner {

struct SweepLine {
  /// The other parameters' values on this line. Those that only move with the one swept are not among them.
  Record held;
  /// Indices of points, by rising value.
  std::vector<std::size_t> points;
  std::vector<double> values;

  /// An exponent needs four sizes or more, above 0, that span a factor of eight.
  [[nodiscard]] bool can_be_fitted() const {
    return values.size() >= 4 && values.front() > 0 && values.back() >= 8 * values.front();
  }
};

/// None, unless every point has a number for `over`.
std::vector<SweepLine> lines_over(std::span<const Record> points, const std::string& over);

/// Such as "cars=400 density=0.16".
std::string point_text(const Record& point);

}  // namespace lodbench::runner
