// The cells of a GMNS link. Converters from OpenStreetMap leave units in them, as in "25 mph", and write a list such as
// "['2', '3']" for a link that they joined from several ways.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/support/vec2.hpp"
#include "scenarios/common/table_file.hpp"

namespace lodbench::traffic {

inline constexpr double largest_gmns_coordinate = 1e9;

/// The items between `separators`, without the brackets and quotes of a list. Empty items and NaN are left out.
Words items_in_cell(std::string_view cell, std::string_view separators);

/// Whether the cell lists more than one value.
bool lists_several(const TableFile& table, std::size_t row, std::string_view column);

// Each of these gives nothing for a blank cell, and complains of one that it cannot read.

/// The fewest lanes that the cell `lanes` lists.
std::optional<double> lanes_in_cell(const TableFile& table, std::size_t row);

/// The lowest speed that `free_speed` lists, in m/s. A number without a unit is multiplied by `plain_unit`. Files give
/// 0 for a speed that they do not know.
std::optional<double> speed_in_cell(const TableFile& table, std::size_t row, double plain_unit);

struct StatedLength {
  double value = 0;
  /// The cell named a unit, and `value` is converted to metres. Otherwise it is in the network's unit.
  bool is_in_metres = false;
};

/// The cell `length`, in which 0 is unknown too.
std::optional<StatedLength> length_in_cell(const TableFile& table, std::size_t row);

/// The points of `geometry`, a well-known text such as "LINESTRING (0 0, 5 1)".
std::vector<Vec2> geometry_in_cell(const TableFile& table, std::size_t row);

}  // namespace lodbench::traffic
