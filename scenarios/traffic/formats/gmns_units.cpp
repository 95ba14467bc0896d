#include "scenarios/traffic/formats/gmns_units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "core/support/portable_math.hpp"
#include "core/support/text/numbers.hpp"
#include "scenarios/traffic/network/road_map.hpp"

namespace lodbench::traffic {
namespace {

struct Unit {
  /// The first is for messages.
  std::string_view names;
  double in_si;

  [[nodiscard]] std::string name() const { return split(names, '|')[0]; }
};

constexpr Unit metres{"metres|m|meter|meters|metre", 1};
constexpr Unit feet{"feet|ft|foot|us survey foot", 0.3048};
constexpr std::array length_units{metres, feet, Unit{"kilometres|km|kilometer|kilometers|kilometre", 1000},
                                  Unit{"miles|mi|mile", 1609.344}};
constexpr std::array speed_units{Unit{"km/h|kph|kmh|kmph|km/hr", 1 / 3.6}, Unit{"mph|mi/h", 0.44704},
                                 Unit{"m/s|mps", 1}};

std::string stated(const std::optional<TableFile>& config, std::string_view column) {
  return config && config->rows() > 0 ? lower_case(config->text(0, column)) : "";
}

/// The first unit is the default.
Unit read_unit(const std::optional<TableFile>& config, std::string_view column, std::span<const Unit> units) {
  const std::string name = stated(config, column);
  Words known;
  for (const Unit& unit : units) {
    const Words names = split(unit.names, '|');
    if (std::ranges::find(names, name) != names.end()) return unit;
    known.push_back(names[0]);
  }
  if (!name.empty())
    config->complain(0, column, fmt::format("unknown unit \"{}\"; use {}", shortened(name, 60), joined(known, ", ")));
  return units[0];
}

std::optional<double> median(std::vector<double> values) {
  if (values.empty()) return {};
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

bool are_degrees(const std::optional<TableFile>& config, std::span<const LinkSpan> links, double unit_m, Words& notes) {
  const auto is_on_earth = [](Vec2 point) { return std::abs(point.x) <= 180 && std::abs(point.y) <= 90; };
  std::vector<double> spans;
  spans.reserve(links.size());
  for (const LinkSpan& link : links) spans.push_back(length(link.to - link.from));
  const bool can_be =
      std::ranges::all_of(links, [&](const LinkSpan& link) { return is_on_earth(link.from) && is_on_earth(link.to); });
  const std::string crs = stated(config, "crs");
  const bool are_said_so = crs.ends_with("4326") || crs.ends_with("4269") || crs.starts_with("wgs");
  // A typical link of a fifth of a metre or foot would be shorter than any car.
  const bool look_so = can_be && (are_said_so || (unit_m <= 1 && median(spans).value_or(1) < 0.2));
  if (are_said_so && !look_so)
    notes.push_back("config.csv says that the coordinates are degrees, but they cannot be; taking them as lengths");
  if (look_so && !are_said_so) notes.emplace_back("taking the coordinates as degrees of longitude and latitude");
  return look_so;
}

/// A road is no shorter than the straight line between its ends, and the typical one is not half as long again.
bool is_plausible(double detour) {
  return detour > 0.7 && detour < 1.5;
}

}  // namespace

GmnsUnits find_units(const std::optional<TableFile>& config, std::span<const LinkSpan> links, Words& notes) {
  if (config && !config->has("long_length") && !config->has("short_length") && !config->has("speed"))
    notes.emplace_back("config.csv has no column long_length, short_length or speed; taking metres and km/h");
  const Unit long_unit = read_unit(config, "long_length", length_units);
  const Unit short_unit = read_unit(config, "short_length", length_units);
  GmnsUnits units{.origin = links.empty() ? Vec2() : links[0].from,
                  .scale = {short_unit.in_si, short_unit.in_si},
                  .length_m = long_unit.in_si,
                  .speed = read_unit(config, "speed", speed_units).in_si};
  const bool in_degrees = are_degrees(config, links, short_unit.in_si, notes);
  if (in_degrees) {
    constexpr double radians = std::numbers::pi / 180;
    units.scale = (earth_radius_m * radians) * Vec2{portable::cos(units.origin.y * radians), 1};
  }

  std::vector<double> ratios;
  for (const LinkSpan& link : links) {
    const double straight_m = length(units.place(link.to) - units.place(link.from));
    if (link.length && straight_m > 0) ratios.push_back(*link.length / straight_m);
  }
  const std::optional<double> per_metre = median(ratios);
  if (!per_metre || is_plausible(*per_metre * units.length_m)) return units;

  const bool is_stated = !stated(config, "long_length").empty();
  // Where either would explain it, the lengths are corrected, unless only their unit was stated.
  const bool blames_lengths =
      (!is_stated || !stated(config, "short_length").empty()) &&
      std::ranges::any_of(length_units, [&](const Unit& other) { return is_plausible(*per_metre * other.in_si); });
  for (const Unit& other : length_units) {
    if (in_degrees || blames_lengths || !is_plausible(*per_metre * units.length_m * short_unit.in_si / other.in_si))
      continue;
    notes.push_back(fmt::format("the lengths show that the coordinates are in {}, not {}; taking them so", other.name(),
                                short_unit.name()));
    units.scale = {other.in_si, other.in_si};
    return units;
  }
  for (const Unit& other : length_units) {
    if (!is_plausible(*per_metre * other.in_si)) continue;
    notes.push_back(fmt::format("the coordinates show that the lengths are in {}, not {}{}; taking them so",
                                other.name(), long_unit.name(), is_stated ? " as config.csv says" : ""));
    units.length_m = other.in_si;
    return units;
  }
  notes.push_back(fmt::format(
      "the typical length is {} times the distance between its nodes, which no unit explains; taking the lengths as {}",
      rounded_text(*per_metre * units.length_m, 3), long_unit.name()));
  if (*per_metre > 0) units.scale = (*per_metre * units.length_m) * units.scale;
  return units;
}

}  // namespace lodbench::traffic
