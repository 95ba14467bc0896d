// What the tags of an OpenStreetMap way mean for a passenger car.
#pragma once

#include <cstdint>

#include "scenarios/traffic/formats/osm/tags.hpp"
#include "scenarios/traffic/network/road_map.hpp"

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
  Rank rank = Rank::street;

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

/// A sign or a signal on a node.
struct NodeControl {
  Control control = Control::none;
  /// The direction of the traffic that it faces, if it says.
  std::optional<Along> faces{};
};

NodeControl read_node_control(const TagLookup& tag);

/// By the value of the tag highway. Nothing if that is no class of road for cars.
std::optional<Rank> rank_of_highway(std::string_view highway);

/// Nothing if the way is not in a class of road for cars.
std::optional<CarWay> read_car_way(const TagLookup& tag);

}  // namespace lodbench::traffic
