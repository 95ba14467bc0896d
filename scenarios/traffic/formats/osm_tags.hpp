// What OpenStreetMap's tags mean for a passenger car.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace lodbench::traffic {

/// The value of a tag; empty if the object lacks it.
using TagLookup = std::function<std::string_view(const char* key)>;

struct WayDirection {
  /// Zero against a one-way street.
  std::uint32_t lanes = 0;
  double speed_limit = 0;
};

struct CarWay {
  WayDirection forward;
  WayDirection backward;
  bool closed = false;
  /// No `maxspeed` could be read, so the limit is the usual one for the class of road.
  bool speed_assumed = false;
};

/// Nothing if the way is not a road for cars.
std::optional<CarWay> read_car_way(const TagLookup& tag);

/// The rule of a turn restriction that binds cars, such as "no_left_turn". Empty for any other relation.
std::string_view read_car_restriction(const TagLookup& tag);

}  // namespace lodbench::traffic
