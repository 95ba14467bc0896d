#include "runners/workflows/hunt/space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/portable_math.hpp"
#include "core/support/text/numbers.hpp"
#include "runners/config/hunt_ranges.hpp"
#include "runners/model/baseline.hpp"

namespace lodbench::runner {
namespace {

/// Each whole number gets an equal stretch of its axis, the two ends too.
double top_of(const HuntRange& range) {
  return range.is_whole ? range.high + 1 : range.high;
}

}  // namespace

HuntSpace::HuntSpace(const Config& config)
    : axes_(config.hunt_ranges), fixed_(config.points[0]), has_sweep_(config.points.size() > 1) {
  for (const HuntRange& range : axes_) own_values_.push_back(own_value_at(config, range.path));
  if (!has_sweep_) return;
  axes_.push_back({.path = "sweep", .choices = to_list(config.points)});
  own_values_.emplace_back(config.points[0]);
}

double HuntSpace::coordinate_of(std::size_t axis, const Value& value) const {
  const HuntRange& range = axes_[axis];
  if (!range.choices.empty()) {
    const auto choice = std::ranges::find(range.choices, value);
    if (choice == range.choices.end()) return NAN;
    return (static_cast<double>(choice - range.choices.begin()) + 0.5) / static_cast<double>(range.choices.size());
  }
  if (!value.is_number()) return NAN;
  const double number = std::clamp(value.number(), range.low, range.high) + (range.is_whole ? 0.5 : 0);
  if (range.is_logarithmic) return portable::log(number / range.low) / portable::log(top_of(range) / range.low);
  return (number - range.low) / (top_of(range) - range.low);
}

double HuntSpace::own_coordinate(std::size_t axis) const {
  return coordinate_of(axis, own_values_[axis]);
}

Value HuntSpace::value_at(std::size_t axis, double coordinate) const {
  const HuntRange& range = axes_[axis];
  if (std::isnan(coordinate)) return own_values_[axis];
  if (const std::size_t count = range.choices.size(); count > 0)
    return range.choices[std::min(static_cast<std::size_t>(coordinate * static_cast<double>(count)), count - 1)];
  if (coordinate <= 0 || coordinate >= 1) return coordinate <= 0 ? range.low : range.high;
  const double exact = range.is_logarithmic
                           ? range.low * portable::exp(coordinate * portable::log(top_of(range) / range.low))
                           : range.low + coordinate * (top_of(range) - range.low);
  if (range.is_whole) return std::clamp(std::floor(exact), range.low, range.high);
  // The power of ten of a number, which the logarithms of two machines could round differently.
  const auto power_of = [](double number) {
    return static_cast<int>(parse_number(split(fmt::format("{:e}", number), 'e')[1]).value_or(0));
  };
  const int digits = range.is_logarithmic ? 3 : 4 + power_of(exact) - power_of(3 * (range.high - range.low));
  return std::clamp(digits > 0 ? round_to_digits(exact, digits) : 0.0, range.low, range.high);
}

Place HuntSpace::settled(Place place) const {
  for (std::size_t axis = 0; axis < place.size(); ++axis)
    place[axis] = coordinate_of(axis, value_at(axis, std::clamp(place[axis], 0.0, 1.0)));
  return place;
}

Record HuntSpace::world_at(const Place& place) const {
  Record world = has_sweep_ ? value_at(axes_.size() - 1, place.back()).record() : fixed_;
  for (std::size_t axis = 0; axis < axes_.size() - (has_sweep_ ? 1 : 0); ++axis) {
    if (!std::isnan(place[axis])) world.set(axes_[axis].path, value_at(axis, place[axis]));
  }
  return world;
}

double HuntSpace::size() const {
  double worlds = 1;
  for (const HuntRange& range : axes_) {
    const double numbers = range.is_whole ? range.high - range.low + 1 : HUGE_VAL;
    worlds *= range.choices.empty() ? numbers : static_cast<double>(range.choices.size());
  }
  return worlds;
}

}  // namespace lodbench::runner
