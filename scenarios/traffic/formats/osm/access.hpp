// Where OpenStreetMap's tags let a member of the public drive a passenger car.
#pragma once

#include <array>
#include <cstdint>

#include "scenarios/traffic/formats/osm/tags.hpp"

namespace lodbench::traffic {

/// The access keys that cover cars. The first one that gives an answer overrides those after it.
inline constexpr std::array<std::string_view, 4> car_access_keys{"motorcar", "motor_vehicle", "vehicle", "access"};

enum class Access : std::uint8_t { unstated, open, barred };

/// Reads a value such as "private" or "delivery;destination". A list is open if any of its items is. A value that
/// is empty or not known is unstated.
Access read_access(std::string_view value);

struct WayAccess {
  /// The directions that the one-way rules leave to cars. At least one is true.
  bool forward = true;
  bool backward = true;
  /// Cars may not use the way at all.
  bool closed = false;
  /// Its direction changes with the time of day, so it is closed too.
  bool reversible = false;
  /// An access tag for cars has a value that is not known, and was passed over.
  bool has_unknown_value = false;
};

WayAccess read_way_access(const TagLookup& tag);

enum class Barrier : std::uint8_t {
  /// No barrier, or one that cars drive through, such as a cattle grid.
  passable,
  /// A gate whose tags do not say who may pass. It is taken to be open.
  untagged_gate,
  blocking
};

/// What a node with these tags does to a car.
Barrier read_barrier(const TagLookup& tag);

struct TurnRule {
  /// The turn is the only one allowed, rather than forbidden.
  bool only = false;
  bool u_turn = false;
  /// It holds only at some times or under some condition. The other two fields then mean nothing.
  bool conditional = false;
};

/// Nothing unless the relation is a turn restriction that binds cars.
std::optional<TurnRule> read_turn_rule(const TagLookup& tag);

}  // namespace lodbench::traffic
