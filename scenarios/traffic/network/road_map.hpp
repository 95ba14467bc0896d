// A road network as the generator and the file readers give it: directed roads and the turns between them.
#pragma once

#include <cstdint>
#include <limits>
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

/// Lets every road lead to every road that starts where it ends.
void allow_all_turns(RoadMap& map);

/// The shape of a road that runs along `centre_line` from the middle of one junction to the middle of the next.
std::vector<Vec2> shape_along(const std::vector<Vec2>& centre_line, bool two_way);

}  // namespace lodbench::traffic
