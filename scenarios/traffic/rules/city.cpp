#include "scenarios/traffic/rules/city.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

#include "scenarios/traffic/driving/profile.hpp"

namespace lodbench::traffic {
namespace {

constexpr std::uint8_t largest_byte = std::numeric_limits<std::uint8_t>::max();
constexpr std::uint16_t largest_short = std::numeric_limits<std::uint16_t>::max();

void add_shape(City& city, const Road& road) {
  const std::size_t first = city.points.size();
  city.first_points.push_back(static_cast<std::uint32_t>(first));
  for (const Vec2 point : road.shape) {
    if (city.points.size() == first || length(point - city.points.back().position) > 0.01)
      city.points.push_back({point});
  }
  if (city.points.size() == first + 1) city.points.push_back({city.points.back().position + Vec2{0.01, 0}});

  // The drawn line may be longer or shorter than the road, so distances along it are scaled to fit.
  std::vector<double> drawn_m(city.points.size() - first, 0);
  for (std::size_t point = drawn_m.size() - 1; point > 0; --point) {
    drawn_m[point - 1] =
        drawn_m[point] + length(city.points[first + point].position - city.points[first + point - 1].position);
  }
  for (std::size_t point = 0; point < drawn_m.size(); ++point) {
    city.points[first + point].remaining_m = static_cast<float>(road.length_m * (drawn_m[point] / drawn_m[0]));
  }
}

/// Returns each road's first lane.
std::vector<std::uint32_t> add_lanes(City& city, const RoadMap& map, double packed_share) {
  city.first_lanes.assign(map.junctions + 1, 0);
  for (const Road& road : map.roads) city.first_lanes[road.to + 1] += road.lanes;
  std::partial_sum(city.first_lanes.begin(), city.first_lanes.end(), city.first_lanes.begin());
  city.lanes.resize(city.first_lanes.back());
  city.details.resize(city.first_lanes.back());

  std::vector<std::uint32_t> next_lane = city.first_lanes;
  std::vector<std::uint32_t> first_lane_of_road;
  std::map<std::int64_t, std::uint16_t> move_up_by_kmh;
  for (std::uint32_t number = 0; number < map.roads.size(); ++number) {
    const Road& road = map.roads[number];
    const double speed_limit = std::min(road.speed_limit, city.vehicle.max_speed);
    const auto [move_up, is_new] =
        move_up_by_kmh.try_emplace(std::llround(speed_limit * 3.6), static_cast<std::uint16_t>(city.move_ups.size()));
    if (is_new) city.move_ups.emplace_back(city.vehicle, speed_limit);

    const double storage = std::floor(road.length_m / city.vehicle.spacing_m);
    const auto packed_at = static_cast<std::uint32_t>(std::ceil(packed_share * storage - 1e-9));
    assert(packed_at > 0 && road.lanes > 0);
    first_lane_of_road.push_back(next_lane[road.to]);
    for (std::uint32_t index = 0; index < road.lanes; ++index) {
      const std::uint32_t lane = next_lane[road.to]++;
      city.lanes[lane] = {.move_up = move_up->second, .from_junction = road.from, .to_junction = road.to};
      city.details[lane] = {number, index, packed_at, static_cast<float>(road.length_m),
                            static_cast<float>(speed_limit)};
      city.jam_capacity += static_cast<std::uint64_t>(storage);
      city.places += packed_at;
    }
  }
  return first_lane_of_road;
}

/// 8 m for a turn along the kerb, 11 m straight on, and 14 m across the oncoming traffic or back.
double crossing_m(const City& city, std::uint32_t road, const Exit& exit) {
  const Vec2 in = city.direction(city.first_points[road + 1] - 2);
  const Vec2 out = city.direction(city.first_points[exit.road]);
  double across = city.kerb_side * cross(in, out);
  if (dot(in, out) < 0) across = across < -0.25 ? -1 : 1;
  // A car that has crossed must be clear of one that waits at the line behind it.
  return std::max(11 + 3 * across + exit.detour_m, city.vehicle.spacing_m);
}

std::uint16_t first_hindering_count(const City& city, std::uint32_t lane, const Crossing& crossing) {
  const double free_m = city.details[lane].length_m - crossing.free_room_m;
  const double headway_s = city.move_ups[city.lanes[lane].move_up].from_rest() * tick_s;
  const double queue_cars = free_m / city.vehicle.spacing_m;
  // Each start-up wave that has yet to reach the tail leaves the queue one place longer than its cars.
  const double waves =
      std::min<double>(std::ceil(queue_cars * city.vehicle.reaction_time_s / headway_s), waves_followed);
  return static_cast<std::uint16_t>(std::clamp<double>(std::floor(queue_cars - waves) + 1, 1, largest_short));
}

void add_turn(City& city, std::uint32_t first_lane, std::uint32_t lane_count, double crossing_length_m) {
  assert(lane_count <= largest_byte);
  const LaneDetail& onto = city.details[first_lane];
  const double run_m = crossing_length_m + onto.length_m;
  city.crossings.push_back({static_cast<float>(crossing_length_m),
                            static_cast<float>(room_to_pass_m(city.vehicle, onto.speed_limit, crossing_length_m))});
  const std::uint16_t hindered_from = first_hindering_count(city, first_lane, city.crossings.back());
  const std::int64_t plain_above = lane_count > 1 ? largest_byte : std::int64_t{onto.packed_at} - hindered_from;
  city.turns.push_back(
      {.first_lane = first_lane,
       .lane_count = static_cast<std::uint8_t>(lane_count),
       .plain_above = static_cast<std::uint8_t>(std::clamp<std::int64_t>(plain_above, 0, largest_byte)),
       .hindered_from = hindered_from,
       .crossing_ticks = ticks_up(time_to_pass_s(city.vehicle, onto.speed_limit, crossing_length_m, run_m, 0)),
       .run_ticks = ticks_up(run_time_s(city.vehicle, onto.speed_limit, run_m))});
}

}  // namespace

City::City(const RoadMap& map, const Vehicle& chosen_vehicle, double packed_share)
    : vehicle(chosen_vehicle), kerb_side(map.drives_on_left ? -1 : 1) {
  assert(packed_share > 0 && packed_share <= 1);
  for (const Road& road : map.roads) add_shape(*this, road);
  first_points.push_back(static_cast<std::uint32_t>(points.size()));
  const std::vector<std::uint32_t> first_lane_of_road = add_lanes(*this, map, packed_share);

  for (std::uint32_t lane = 0; lane < lanes.size(); ++lane) {
    const std::vector<Exit>& exits = map.roads[details[lane].road].exits;
    lanes[lane].turn_count = static_cast<std::uint16_t>(std::min<std::size_t>(exits.size(), largest_short));
    if (details[lane].index > 0) {
      lanes[lane].first_turn = lanes[lane - 1].first_turn;
      continue;
    }
    lanes[lane].first_turn = static_cast<std::uint32_t>(turns.size());
    for (const Exit& exit : exits) {
      add_turn(*this, first_lane_of_road[exit.road], map.roads[exit.road].lanes,
               crossing_m(*this, details[lane].road, exit));
    }
  }
}

Vec2 City::direction(std::uint32_t point) const {
  return unit_or(points[point + 1].position - points[point].position, {1, 0});
}

Vec2 City::position(std::uint32_t lane, float remaining_m) const {
  const LaneDetail& detail = details[lane];
  std::uint32_t point = first_points[detail.road];
  while (point + 2 < first_points[detail.road + 1] && points[point + 1].remaining_m > remaining_m) ++point;
  const ShapePoint& start = points[point];
  const ShapePoint& end = points[point + 1];
  const double share = (start.remaining_m - remaining_m) / std::max(start.remaining_m - end.remaining_m, 1e-6F);
  const Vec2 ahead = direction(point);
  return start.position + std::clamp(share, 0.0, 1.0) * (end.position - start.position) +
         (kerb_side * detail.index * lane_width_m) * Vec2{ahead.y, -ahead.x};
}

}  // namespace lodbench::traffic
