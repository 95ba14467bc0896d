// The units of a GMNS network. Published ones often state them wrongly, so they are checked against each other.
#pragma once

#include <span>

#include "core/support/vec2.hpp"
#include "scenarios/common/table_file.hpp"

namespace lodbench::traffic {

struct LinkSpan {
  Vec2 from;
  Vec2 to;
  /// In the network's unit of length.
  std::optional<double> length;
};

struct GmnsUnits {
  /// Metres east and north for a unit of x and of y, from the origin.
  Vec2 origin;
  Vec2 scale{1, 1};
  double length_m = 1;
  /// In m/s.
  double speed = 1 / 3.6;

  [[nodiscard]] Vec2 place(Vec2 point) const {
    return {(point.x - origin.x) * scale.x, (point.y - origin.y) * scale.y};
  }
};

/// The size of a unit such as "ft" in metres, and of one such as "mph" in m/s. Nothing if it is not known.
std::optional<double> length_unit_called(std::string_view name);
std::optional<double> speed_unit_called(std::string_view name);

/// `config` is config.csv. What is assumed or corrected goes into `notes`.
GmnsUnits find_units(const std::optional<TableFile>& config, std::span<const LinkSpan> links, Words& notes);

}  // namespace lodbench::traffic
