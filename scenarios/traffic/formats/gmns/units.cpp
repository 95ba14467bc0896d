#include "scenarios/traffic/formats/gmns/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "core/support/portable_math.hpp"
#include "core/support/text/numbers.hpp"
#include "scenarios/traffic/formats/gmns/crs.hpp"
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
constexpr std::array speed_units{Unit{"km/h|kph|kmh|kmph|km/hr", 1 / 3.6}, Unit{"mph|mi/h|mi/hr", 0.44704},
                                 Unit{"m/s|mps", 1}, Unit{"knots|knot|kn|kt", 1.852 / 3.6}};

std::string stated(const std::optional<TableFile>& config, std::string_view column) {
  return config && config->rows() > 0 ? lower_case(config->text(0, column)) : "";
}

const Unit* find_unit(std::string_view name, std::span<const Unit> units) {
  const std::string lower = lower_case(name);
  for (const Unit& unit : units) {
    const Words names = split(unit.names, '|');
    if (std::ranges::find(names, lower) != names.end()) return &unit;
  }
  return nullptr;
}

/// The first unit is the default.
Unit read_unit(const std::optional<TableFile>& config, std::string_view column, std::span<const Unit> units) {
  const std::string name = stated(config, column);
  if (const Unit* unit = find_unit(name, units)) return *unit;
  Words known;
  for (const Unit& unit : units) known.push_back(unit.name());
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

bool are_degrees(CrsUnit crs, std::span<const LinkSpan> links, double unit_m, Words& notes) {
  const auto is_on_earth = [](Vec2 point) { return std::abs(point.x) <= 180 && std::abs(point.y) <= 90; };
  std::vector<double> spans;
  spans.reserve(links.size());
  for (const LinkSpan& link : links) spans.push_back(length(link.to - link.from));
  const bool can_be =
      std::ranges::all_of(links, [&](const LinkSpan& link) { return is_on_earth(link.from) && is_on_earth(link.to); });
  const bool are_said_so = crs == CrsUnit::degrees;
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

/// What config.csv gives, before it is checked against the links.
struct StatedUnits {
  Unit lengths = metres;
  bool lengths_are_stated = false;
  Unit coordinates = metres;
  enum class Source : std::uint8_t { nothing, short_length, crs, degrees } coordinates_from = Source::nothing;
};

/// The specification gives `short_length` for widths. It stands in for the coordinates' unit only where `crs` is
/// silent.
StatedUnits read_stated_units(const std::optional<TableFile>& config, CrsUnit crs) {
  StatedUnits units{.lengths = read_unit(config, "long_length", length_units),
                    .lengths_are_stated = !stated(config, "long_length").empty(),
                    .coordinates = read_unit(config, "short_length", length_units)};
  if (crs != CrsUnit::unknown && crs != CrsUnit::degrees) {
    units.coordinates = crs == CrsUnit::feet ? feet : metres;
    units.coordinates_from = StatedUnits::Source::crs;
  } else if (!stated(config, "short_length").empty()) {
    units.coordinates_from = StatedUnits::Source::short_length;
  }
  return units;
}

/// The typical link's stated length for each metre between its nodes. Nothing if no link has a length.
std::optional<double> length_per_metre(std::span<const LinkSpan> links, const GmnsUnits& units) {
  std::vector<double> ratios;
  for (const LinkSpan& link : links) {
    const double straight_m = length(units.place(link.to) - units.place(link.from));
    if (link.length && straight_m > 0) ratios.push_back(*link.length / straight_m);
  }
  return median(ratios);
}

/// For lengths that do not fit the coordinates: changes the unit of one of the two.
void reconcile_units(const StatedUnits& given, double per_metre, GmnsUnits& units, Words& notes) {
  using Source = StatedUnits::Source;
  const auto first_that = [](const auto& fits) {
    const auto found = std::ranges::find_if(length_units, fits, &Unit::in_si);
    return found == length_units.end() ? std::nullopt : std::optional(*found);
  };
  const std::optional<Unit> lengths = first_that([&](double unit_m) { return is_plausible(per_metre * unit_m); });
  const std::optional<Unit> coordinates = first_that([&](double unit_m) {
    return given.coordinates_from != Source::degrees &&
           is_plausible(per_metre * units.length_m * given.coordinates.in_si / unit_m);
  });
  // Where either would explain it, the one that the file is less sure of gives way. Maps are drawn in metres or feet,
  // so lengths that are stated in those outweigh the unit of widths.
  const bool trusts_lengths =
      given.lengths_are_stated &&
      (given.coordinates_from == Source::nothing ||
       (given.coordinates_from == Source::short_length && coordinates && coordinates->in_si <= 1));
  if (coordinates && (trusts_lengths || !lengths)) {
    notes.push_back(fmt::format("the lengths show that the coordinates are in {}, not {}; taking them so",
                                coordinates->name(), given.coordinates.name()));
    units.scale = {coordinates->in_si, coordinates->in_si};
  } else if (lengths) {
    notes.push_back(fmt::format("the coordinates show that the lengths are in {}, not {}{}; taking them so",
                                lengths->name(), given.lengths.name(),
                                given.lengths_are_stated ? " as config.csv says" : ""));
    units.length_m = lengths->in_si;
  } else {
    notes.push_back(
        fmt::format("the typical length is {} times the distance between its nodes, which no unit explains; taking the "
                    "lengths as {}",
                    rounded_text(per_metre * units.length_m, 3), given.lengths.name()));
    if (per_metre > 0) units.scale = (per_metre * units.length_m) * units.scale;
  }
}

/// The metres on the ground for each of Web Mercator's, at its coordinate `y`.
double mercator_scale(double y) {
  constexpr double equator_radius_m = 6'378'137;
  const double stretch = portable::exp(std::min(std::abs(y) / equator_radius_m, std::numbers::pi));
  return 2 / (stretch + 1 / stretch);
}

}  // namespace

std::optional<double> length_unit_called(std::string_view name) {
  const Unit* unit = find_unit(name, length_units);
  return unit != nullptr ? std::optional(unit->in_si) : std::nullopt;
}

std::optional<double> speed_unit_called(std::string_view name) {
  const Unit* unit = find_unit(name, speed_units);
  return unit != nullptr ? std::optional(unit->in_si) : std::nullopt;
}

GmnsUnits find_units(const std::optional<TableFile>& config, std::span<const LinkSpan> links, Words& notes) {
  if (config && !config->has("long_length") && !config->has("short_length") && !config->has("speed"))
    notes.emplace_back("config.csv has no column long_length, short_length or speed; taking metres and km/h");
  const CrsUnit crs = unit_of_crs(stated(config, "crs"));
  StatedUnits given = read_stated_units(config, crs);
  GmnsUnits units{.origin = links.empty() ? Vec2() : links[0].from,
                  .scale = {given.coordinates.in_si, given.coordinates.in_si},
                  .length_m = given.lengths.in_si,
                  .speed = read_unit(config, "speed", speed_units).in_si};
  if (are_degrees(crs, links, given.coordinates.in_si, notes)) {
    constexpr double radians = std::numbers::pi / 180;
    units.scale = (earth_radius_m * radians) * Vec2{portable::cos(units.origin.y * radians), 1};
    given.coordinates_from = StatedUnits::Source::degrees;
  } else if (crs == CrsUnit::mercator_metres) {
    units.scale = mercator_scale(units.origin.y) * units.scale;
  }

  if (const std::optional<double> per_metre = length_per_metre(links, units)) {
    if (!is_plausible(*per_metre * units.length_m)) reconcile_units(given, *per_metre, units, notes);
  } else if (given.coordinates_from == StatedUnits::Source::short_length && given.coordinates.in_si != 1) {
    notes.push_back(
        fmt::format("neither crs nor any length shows the unit of the coordinates; taking {}, as for widths",
                    given.coordinates.name()));
  }
  return units;
}

}  // namespace lodbench::traffic
