// Speed limits for cars, as OpenStreetMap writes them. All results are in km/h.
#pragma once

#include "scenarios/traffic/formats/osm/tags.hpp"

namespace lodbench::traffic {

/// Reads a limit that is given by name, such as "walk", "FR:urban" or "GB:zone20". Nothing for any other text.
std::optional<double> named_limit_kmh(std::string_view text);

/// The limit that a way's tags give for one direction: its own, or else its fastest lane's, or else its zone's.
std::optional<double> way_limit_kmh(const TagLookup& tag, Along along);

}  // namespace lodbench::traffic
