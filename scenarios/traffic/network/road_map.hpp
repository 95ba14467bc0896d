// A road network as the generator and the file readers give it: directed roads and the turns between them.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/vec2.hpp"

namespace lodbench::traffic {

inline constexpr double earth_radius_m = 6'371'008.8;
inline constexpr double lane_width_m = 3.2;
inline constexpr double junction_radius_m = 5.5;
inline constexpr std::uint32_t most_lanes = 16;

struct Exit {
  std::uint32_t road = 0;
  /// The length of any short roads on the way that became part of the junction.
  double detour_m = 0;
};

/// A sign or a signal, as a map has it. Where there are several, the later in this list counts.
enum class Control : std::uint8_t { none, give_way, stop, mini_roundabout, all_way_stop, signal };

/// How important a road is. At a junction without signs, the less important one gives way.
enum class Rank : std::uint8_t { service, street, tertiary, secondary, primary, trunk, ramp, motorway, roundabout };

/// What a map says about right of way on a road. Only mapped junctions use it.
struct Precedence {
  Rank rank = Rank::street;
  /// The last sign or signal that faces its traffic, and how far before its end that stands.
  Control control = Control::none;
  float control_m = 0;
  /// One on the junction at its end, which is not meant for any one road.
  Control junction_control = Control::none;
  /// Its shape lies to the right of the street's middle, to leave room for the way back.
  bool is_drawn_aside = false;
};

struct Road {
  /// Junctions.
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  double length_m = 0;
  double speed_limit = std::numeric_limits<double>::infinity();
  std::uint32_t lanes = 1;
  /// Mapped as a road, but private or barred to cars.
  bool closed = false;
  /// The middle of the lane that is farthest from the kerb, in two points or more. It gives poses and the kind of each
  /// turn, not lengths.
  std::vector<Vec2> shape;
  std::vector<Exit> exits;
  Precedence precedence{};
};

struct RoadMap {
  std::uint32_t junctions = 0;
  std::vector<Road> roads;
  bool drives_on_left = false;
  /// What the reader had to leave out or assume.
  std::vector<std::string> notes;

  [[nodiscard]] double length_km() const;
  /// Adds a note such as "not read: 3 links", unless `count` is zero.
  void note(std::string_view what, std::size_t count, std::string_view noun);
};

inline bool is_u_turn(const Road& from, const Road& onto) {
  return onto.to == from.from;
}

double drawn_length_m(std::span<const Vec2> shape);

/// Lets every road lead to every road that starts where it ends.
void allow_all_turns(RoadMap& map);

/// The shape of a road that runs along `centre_line` from the middle of one junction to the middle of the next.
std::vector<Vec2> shape_along(const std::vector<Vec2>& centre_line, bool two_way);

}  // namespace lodbench::traffic
