// What the tags of an OpenStreetMap way mean for a passenger car.
#pragma once

#include <cstdint>

#include "scenarios/traffic/formats/osm/tags.hpp"

namespace lodbench::traffic {

struct WayDirection {
  /// Zero against a one-way street.
  std::uint32_t lanes = 0;
  /// In m/s.
  double speed_limit = 0;
};

struct CarWay {
  /// At least one has lanes, even if the way is closed.
  WayDirection forward;
  WayDirection backward;
  /// Mapped as a road, but not open to the public's cars.
  bool closed = false;

  // The rest is for the notes.
  /// Closed because its direction changes with the time of day.
  bool reversible = false;
  /// No limit could be read, so it has the usual one for its class of road.
  bool speed_assumed = false;
  bool has_reserved_lanes = false;
  bool has_unknown_access = false;
  /// Its access, direction, lanes or limit differ at some times, which is not modelled.
  bool has_conditions = false;
};

/// Nothing if the way is not in a class of road for cars.
std::optional<CarWay> read_car_way(const TagLookup& tag);

}  // namespace lodbench::traffic
