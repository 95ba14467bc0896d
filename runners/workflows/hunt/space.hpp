// The worlds that a hunt may try, as the places of a box with an axis for each range.
#pragma once

#include <limits>

#include "runners/model/config.hpp"

namespace lodbench::runner {

/// A coordinate from 0 to 1 for each axis. NaN stands for the config's own value, which may lie outside of the range.
using Place = std::vector<double>;

class HuntSpace {
 public:
  /// A sweep adds a last axis, whose choices are its points, and whose own value is the first.
  explicit HuntSpace(const Config& config);

  [[nodiscard]] const std::vector<HuntRange>& axes() const { return axes_; }
  [[nodiscard]] Place own_place() const { return Place(axes_.size(), std::numeric_limits<double>::quiet_NaN()); }
  /// Where the config's own value lies, or the end that is nearest to it. NaN if it is no number or choice of the axis.
  [[nodiscard]] double own_coordinate(std::size_t axis) const;
  [[nodiscard]] const Value& own_value(std::size_t axis) const { return own_values_[axis]; }

  /// Numbers are rounded to about a thousandth of their range, so that people can read them.
  [[nodiscard]] Value value_at(std::size_t axis, double coordinate) const;
  /// The one place that stands for all those with the same values.
  [[nodiscard]] Place settled(Place place) const;
  /// Parameter paths with their values, as a point of a sweep has them.
  [[nodiscard]] Record world_at(const Place& place) const;
  /// How many different worlds there are, if all axes have choices or whole numbers. Otherwise infinity.
  [[nodiscard]] double size() const;

 private:
  [[nodiscard]] double coordinate_of(std::size_t axis, const Value& value) const;

  std::vector<HuntRange> axes_;
  List own_values_;
  /// Where there is no axis for the sweep, its only point.
  Record fixed_;
  bool has_sweep_;
};

}  // namespace lodbench::runner
