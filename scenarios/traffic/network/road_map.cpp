#include "scenarios/traffic/network/road_map.hpp"

#include <algorithm>
#include <cstddef>

#include "core/support/text/words.hpp"

namespace lodbench::traffic {

double RoadMap::length_km() const {
  double total_m = 0;
  for (const Road& road : roads) total_m += road.length_m;
  return total_m / 1000;
}

void RoadMap::note(std::string_view what, std::size_t count, std::string_view noun) {
  if (count > 0) notes.push_back(std::string(what).append(": ").append(counted(count, noun)));
}

double drawn_length_m(std::span<const Vec2> shape) {
  double total_m = 0;
  for (std::size_t point = 1; point < shape.size(); ++point) total_m += length(shape[point] - shape[point - 1]);
  return total_m;
}

void allow_all_turns(RoadMap& map) {
  std::vector<std::vector<Exit>> leaving(map.junctions);
  for (std::uint32_t road = 0; road < map.roads.size(); ++road) leaving[map.roads[road].from].push_back({road});
  for (Road& road : map.roads) road.exits = leaving[road.to];
}

std::vector<Vec2> shape_along(const std::vector<Vec2>& centre_line, bool two_way) {
  std::vector<Vec2> shape = centre_line;
  const std::size_t last = shape.size() - 1;
  for (std::size_t point = 0; point <= last; ++point) {
    const Vec2 span = centre_line[std::min(point + 1, last)] - centre_line[point == 0 ? 0 : point - 1];
    const Vec2 ahead = unit_or(span, {});
    const double inset_m = std::min(junction_radius_m, length(span) * 0.45);
    if (point == 0) shape[point] = shape[point] + inset_m * ahead;
    if (point == last) shape[point] = shape[point] - inset_m * ahead;
    if (two_way) shape[point] = shape[point] + (lane_width_m / 2) * Vec2{ahead.y, -ahead.x};
  }
  return shape;
}

}  // namespace lodbench::traffic
