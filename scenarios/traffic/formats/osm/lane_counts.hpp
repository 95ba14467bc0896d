// How many of an OpenStreetMap way's lanes are for cars. The tag `lanes` counts both directions, and bus lanes too.
#pragma once

#include <cstdint>

#include "scenarios/traffic/formats/osm/access.hpp"

namespace lodbench::traffic {

struct CarLanes {
  /// Zero in a direction that `access` rules out, or in which every lane is reserved for others.
  std::uint32_t forward = 0;
  std::uint32_t backward = 0;
  /// Some of the way's lanes are for buses, taxis or car pools, and are not in those counts.
  bool some_reserved = false;
};

CarLanes read_car_lanes(const TagLookup& tag, const WayAccess& access);

}  // namespace lodbench::traffic
