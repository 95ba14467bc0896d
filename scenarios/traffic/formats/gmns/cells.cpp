#include "scenarios/traffic/formats/gmns/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/numbers.hpp"
#include "scenarios/traffic/formats/gmns/units.hpp"
#include "scenarios/traffic/formats/osm/speed_limits.hpp"

namespace lodbench::traffic {
namespace {

/// The points of a well-known text such as "LINESTRING (0 0, 5 1)". None if it is something else.
std::vector<Vec2> points_in(const std::string& text) {
  const std::size_t open = text.find('(');
  if (open == std::string::npos || !text.ends_with(')') || lower_case(text).find("linestring") > open) return {};
  // The parts of a MULTILINESTRING are joined.
  std::string list = text.substr(open);
  std::erase_if(list, [](char letter) { return letter == '(' || letter == ')'; });
  std::vector<Vec2> points;
  for (const std::string& point : split(list, ',')) {
    Words axes = split(point, ' ');
    std::erase(axes, "");
    axes.resize(2);
    const std::optional<double> x = parse_number(axes[0]);
    const std::optional<double> y = parse_number(axes[1]);
    if (!x || !y || !(std::abs(*x) + std::abs(*y) <= 2 * largest_gmns_coordinate)) return {};
    points.push_back({*x, *y});
  }
  return points;
}

/// A comma parts values only inside brackets, as elsewhere it may be a decimal mark.
Words values_in_cell(const std::string& cell) {
  const bool is_bracketed = cell.find_first_of("[({") == 0;
  return items_in_cell(cell, is_bracketed ? ",;|" : ";|");
}

void complain_of_cell(const TableFile& table, std::size_t row, std::string_view column, std::string_view expected) {
  table.complain(row, column,
                 fmt::format("found \"{}\"; expected {}", shortened(table.text(row, column), 60), expected));
}

/// In m/s, and 0 if the value says that the speed is not known. Nothing if it is no speed.
std::optional<double> speed_of_value(const TableFile& table, const std::string& value, double plain_unit) {
  if (const std::optional<double> kmh = named_limit_kmh(value)) return *kmh / 3.6;
  if (is_one_of(lower_case(value), {"signals", "variable"})) return 0;
  const std::optional<Quantity> found = table.quantity(value);
  if (!found || !(found->value >= 0 && found->value <= 1e4)) return std::nullopt;
  const std::optional<double> unit = found->unit.empty() ? plain_unit : speed_unit_called(found->unit);
  return unit ? std::optional(found->value * *unit) : std::nullopt;
}

}  // namespace

Words items_in_cell(std::string_view cell, std::string_view separators) {
  constexpr std::string_view wrapping = "[](){}'\" \t";
  Words items;
  for (std::size_t start = 0; start < cell.size();) {
    const std::size_t end = std::min(cell.find_first_of(separators, start), cell.size());
    std::string_view item = cell.substr(start, end - start);
    item.remove_prefix(std::min(item.find_first_not_of(wrapping), item.size()));
    item = item.substr(0, item.find_last_not_of(wrapping) + 1);
    if (!item.empty() && lower_case(item) != "nan") items.emplace_back(item);
    start = end + 1;
  }
  return items;
}

bool lists_several(const TableFile& table, std::size_t row, std::string_view column) {
  return values_in_cell(table.text(row, column)).size() > 1;
}

std::optional<double> lanes_in_cell(const TableFile& table, std::size_t row) {
  std::optional<double> fewest;
  for (const std::string& value : values_in_cell(table.text(row, "lanes"))) {
    const std::optional<Quantity> found = table.quantity(value);
    if (!found || !found->unit.empty() || !(found->value >= 0 && found->value <= 100)) {
      complain_of_cell(table, row, "lanes", "a number from 0 to 100, or a list of them");
      return std::nullopt;
    }
    fewest = std::min(fewest.value_or(found->value), found->value);
  }
  return fewest;
}

std::optional<double> speed_in_cell(const TableFile& table, std::size_t row, double plain_unit) {
  std::optional<double> lowest;
  for (const std::string& value : values_in_cell(table.text(row, "free_speed"))) {
    const std::optional<double> speed = speed_of_value(table, value, plain_unit);
    if (!speed) {
      complain_of_cell(table, row, "free_speed",
                       "a number from 0 to 10000, perhaps with km/h, mph, m/s or knots, or a list of them");
      return std::nullopt;
    }
    if (*speed > 0) lowest = std::min(lowest.value_or(*speed), *speed);
  }
  return lowest;
}

std::optional<StatedLength> length_in_cell(const TableFile& table, std::size_t row) {
  const std::string cell = table.text(row, "length");
  if (cell.empty()) return std::nullopt;
  const std::optional<Quantity> found = table.quantity(cell);
  const std::optional<double> unit = found && !found->unit.empty() ? length_unit_called(found->unit) : 1.0;
  if (!found || !unit || !(found->value >= 0 && found->value <= largest_gmns_coordinate)) {
    complain_of_cell(table, row, "length", "a number from 0 to 1000000000, perhaps with m, km, ft or mi");
    return std::nullopt;
  }
  if (found->value == 0) return std::nullopt;
  return StatedLength{found->value * *unit, !found->unit.empty()};
}

std::vector<Vec2> geometry_in_cell(const TableFile& table, std::size_t row) {
  const std::string text = table.text(row, "geometry");
  std::vector<Vec2> points = points_in(text);
  if (points.empty() && !text.empty() && !lower_case(text).ends_with("linestring empty"))
    complain_of_cell(table, row, "geometry", "LINESTRING (x y, x y, ...), or nothing");
  return points;
}

}  // namespace lodbench::traffic
