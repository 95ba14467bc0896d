#include "scenarios/traffic/formats/osm/speed_limits.hpp"

#include <array>

namespace lodbench::traffic {
namespace {

constexpr double kmh_in_a_mph = 1.609344;
constexpr double kmh_in_a_knot = 1.852;
constexpr double unlimited_kmh = 180;
constexpr double walking_kmh = 7;

struct LegalLimit {
  /// The kind of road, as in "AT:rural".
  std::string_view zone;
  /// Countries or regions, each between spaces. Empty for every one that no earlier entry names.
  std::string_view places;
  double kmh;
};

constexpr auto legal_limits = std::to_array<LegalLimit>({
    {"urban", " gb uk ", 30 * kmh_in_a_mph},
    {"urban", " by ru za ", 60},
    {"urban", " be-bru ", 30},
    {"urban", "", 50},
    {"rural", " gb uk ", 60 * kmh_in_a_mph},
    {"rural", " at de za ", 100},
    {"rural", " ch dk fi fr nl no ", 80},
    {"rural", " be-vlg se ", 70},
    {"rural", "", 90},
    {"trunk", " at ch nl ro ", 100},
    {"trunk", " pl ", 120},
    {"trunk", "", 110},
    {"motorway", " gb uk ", 70 * kmh_in_a_mph},
    {"motorway", " de ", unlimited_kmh},
    {"motorway", " by no ru se ", 110},
    {"motorway", " be ch es fi pt za ", 120},
    {"motorway", " pl ", 140},
    {"motorway", "", 130},
    {"living_street", " be by fr pl ru ua ", 20},
    {"living_street", "", walking_kmh},
    {"walk", "", walking_kmh},
    {"bicycle_road", "", 30},
    {"nsl_restricted", " gb-wls ", 20 * kmh_in_a_mph},
    {"nsl_restricted", "", 30 * kmh_in_a_mph},
    {"nsl_single", "", 60 * kmh_in_a_mph},
    {"nsl_dual", "", 70 * kmh_in_a_mph},
});

/// The size in km/h of the unit that `text` names, or else `otherwise`.
double speed_unit_kmh(std::string_view text, double otherwise) {
  if (text.find("mph") != std::string_view::npos) return kmh_in_a_mph;
  if (text.find("knot") != std::string_view::npos || text.ends_with("kn")) return kmh_in_a_knot;
  return text.find("km") != std::string_view::npos ? 1 : otherwise;
}

/// A number with or without a unit, or a name. Of a list such as "30;50", the first.
std::optional<double> limit_kmh(std::string_view text) {
  if (const std::optional<double> number = leading_number(trimmed(text)))
    return *number * speed_unit_kmh(lower_case(text), 1);
  return named_limit_kmh(text.substr(0, text.find(';')));
}

std::optional<double> fastest_lane_kmh(std::string_view lanes) {
  std::optional<double> fastest;
  for (const std::string& lane : items_of(lanes, '|')) fastest = std::max(fastest, limit_kmh(lane));
  return fastest;
}

}  // namespace

std::optional<double> named_limit_kmh(std::string_view text) {
  const std::string name = lower_case(trimmed(text));
  if (name == "none") return unlimited_kmh;
  if (name == "walk") return walking_kmh;

  // What remains is a country, perhaps with a region, and a zone: "de:zone:30", "be-vlg:rural".
  const std::size_t colon = name.find(':');
  if (colon == std::string::npos || std::min(name.find('-'), colon) != 2) return std::nullopt;
  const std::string country = name.substr(0, 2);
  std::string_view zone = std::string_view(name).substr(colon + 1);
  if (zone.starts_with("zone")) zone.remove_prefix(std::min(zone.find_first_not_of(":_ ", 4), zone.size()));
  if (const std::optional<double> number = leading_number(zone)) {
    const bool signs_in_miles = is_one_of(country, {"gb", "uk", "us", "im", "gg", "je"});
    return *number * speed_unit_kmh(zone, signs_in_miles ? kmh_in_a_mph : 1);
  }
  for (const LegalLimit& limit : legal_limits) {
    const auto names = [&limit](const std::string& place) {
      return limit.places.find(std::string(" ").append(place).append(" ")) != std::string_view::npos;
    };
    if (limit.zone == zone && (limit.places.empty() || names(country) || names(name.substr(0, colon))))
      return limit.kmh;
  }
  return std::nullopt;
}

std::optional<double> way_limit_kmh(const TagLookup& tag, Along along) {
  std::optional<double> found;
  const auto try_key = [&](std::string_view key, const auto& read) {
    if (!found) found = read(tag(key_along(key, along)));
    if (!found) found = read(tag(key));
  };
  for (const char* key : {"maxspeed:motorcar", "maxspeed:motor_vehicle", "maxspeed"}) try_key(key, limit_kmh);
  try_key("maxspeed:lanes", fastest_lane_kmh);
  try_key("zone:maxspeed", limit_kmh);
  // These may hold free text, such as the date of a survey, so only a name counts.
  for (const char* key : {"maxspeed:type", "source:maxspeed", "zone:traffic"}) {
    try_key(key, [](std::string_view text) { return text == "none" ? std::nullopt : named_limit_kmh(text); });
  }
  return found;
}

}  // namespace lodbench::traffic
