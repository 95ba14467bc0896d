#include "scenarios/traffic/mapped/lay_out.hpp"

#include <algorithm>
#include <cmath>

namespace lodbench::traffic::town {
namespace {

/// Where a map gives no limit: 50 km/h.
constexpr double usual_limit = 50 / 3.6;
/// In m/s², which limits the speed in a turn. It is the default of netconvert's junctions.limit-turn-speed.
constexpr double sideways_acceleration = 5.5;
constexpr double slowest_turn = 2;
/// As `turn_between` gives it: half of a right angle.
constexpr double widest_straight = 0.5;

/// The part of a road's length, at each end, that lies within the junction.
double inset_m(const Road& road) {
  return std::min(junction_radius_m, 0.45 * road.length_m);
}

double kerb_side(const RoadMap& map) {
  return map.drives_on_left ? -1 : 1;
}

void add_lanes(Network& network, const RoadMap& map, const Road& road) {
  const auto number = static_cast<Index>(network.roads.size());
  network.roads.push_back(
      {.from = road.from, .to = road.to, .first_lane = static_cast<Index>(network.tracks.size()), .lanes = road.lanes});
  for (Index lane = 0; lane < road.lanes; ++lane) {
    const double lanes_over = road.lanes - 1 - lane + (map.drives_on_left && road.precedence.is_drawn_aside ? 1 : 0);
    Track track{.length_m = std::max(road.length_m - 2 * inset_m(road), shortest_track_m),
                .speed_limit = std::isfinite(road.speed_limit) ? road.speed_limit : usual_limit,
                .road = number,
                .shape = road.shape};
    for (std::size_t point = 0; point < road.shape.size(); ++point) {
      const Vec2 ahead =
          unit_or(road.shape[std::min(point + 1, road.shape.size() - 1)] - road.shape[point == 0 ? 0 : point - 1], {});
      track.shape[point] = road.shape[point] + (kerb_side(map) * lanes_over * lane_width_m) * Vec2{ahead.y, -ahead.x};
    }
    network.tracks.push_back(std::move(track));
  }
}

/// Above 0 away from the kerb. Turning back is always that way.
double outward_turn(const RoadMap& map, const Road& from, const Road& onto) {
  const double turn = kerb_side(map) * turn_between(heading_in(from), heading_out(onto));
  return is_u_turn(from, onto) && std::abs(turn) > 1.5 ? 2 : turn;
}

void add_path(Network& network, const RoadMap& map, Index from, Index to) {
  const Track& before = network.tracks[from];
  const Track& after = network.tracks[to];
  const Road& road = map.roads[before.road];
  const Road& onto = map.roads[after.road];
  const double stretch = 1 + 0.25 * std::clamp(outward_turn(map, road, onto), -1.0, 1.0);
  Track path{.length_m = std::max(stretch * (inset_m(road) + inset_m(onto)), shortest_track_m),
             .speed_limit = (before.speed_limit + after.speed_limit) / 2,
             .from = from,
             .to = to,
             .road = after.road};
  // A slight bend is the road's own, and slows nobody.
  const double bend = length(heading_out(onto) - heading_in(road));
  if (bend > 0.6) {
    const double in_turn = std::sqrt(sideways_acceleration * stretch * 2 * junction_radius_m / bend);
    path.speed_limit = std::min(path.speed_limit, std::max(in_turn, slowest_turn));
  }
  const Vec2 start = before.shape.back();
  const Vec2 end = after.shape.front();
  const double reach_m = length(end - start) / 3;
  path.shape = {start, start + reach_m * heading_in(road), end - reach_m * heading_out(onto), end};
  network.tracks.push_back(std::move(path));
}

/// Joins `count` lanes from `first` on to the road `onto`, side by side from the kerb or from the far side. Lanes that
/// are left over on `onto` are reached from the last.
void join_lanes(Network& network, const RoadMap& map, Index first, Index count, Index onto, bool from_far_side) {
  const Index first_onto = network.roads[onto].first_lane;
  const Index lanes = network.roads[onto].lanes;
  for (Index lane = 0; lane < lanes; ++lane) {
    const Index own = std::min(lane, count - 1);
    add_path(network, map, first + (from_far_side ? count - 1 - own : own),
             first_onto + (from_far_side ? lanes - 1 - lane : lane));
  }
}

/// The way straight on has every lane, and a turn has the lane on its side. At a T, each side has half of them.
void add_paths(Network& network, const RoadMap& map, Index number) {
  const Road& road = map.roads[number];
  if (road.exits.empty()) return;
  const auto turn_of = [&](const Exit& exit) { return outward_turn(map, road, map.roads[exit.road]); };
  const Exit straightest = std::ranges::min(road.exits, {}, [&](const Exit& exit) { return std::abs(turn_of(exit)); });
  const bool goes_on = road.exits.size() == 1 || std::abs(turn_of(straightest)) < widest_straight;
  const double middle = goes_on ? turn_of(straightest) : 0;
  const bool turns_in = std::ranges::any_of(road.exits, [&](const Exit& exit) { return turn_of(exit) < middle; });
  const Index first = network.roads[number].first_lane;
  const Index turning_lanes = goes_on ? 1 : (road.lanes + 1) / 2;
  for (const Exit& exit : road.exits) {
    if (goes_on && exit.road == straightest.road) {
      join_lanes(network, map, first, road.lanes, exit.road, turns_in && map.roads[exit.road].lanes < road.lanes);
    } else if (turn_of(exit) < middle) {
      join_lanes(network, map, first, turning_lanes, exit.road, false);
    } else {
      join_lanes(network, map, first + road.lanes - turning_lanes, turning_lanes, exit.road, true);
    }
  }
}

}  // namespace

Vec2 heading_out(const Road& road) {
  return unit_or(road.shape[1] - road.shape[0], {1, 0});
}

Vec2 heading_in(const Road& road) {
  return unit_or(road.shape.back() - road.shape[road.shape.size() - 2], {1, 0});
}

double turn_between(Vec2 from, Vec2 to) {
  const double ahead = dot(from, to);
  const double left = cross(from, to);
  return std::copysign(1 - ahead / (std::abs(ahead) + std::abs(left)), left);
}

Network lay_out(const RoadMap& map) {
  Network network{.junctions = map.junctions, .drives_on_left = map.drives_on_left};
  for (const Road& road : map.roads) add_lanes(network, map, road);
  for (Index road = 0; road < map.roads.size(); ++road) add_paths(network, map, road);
  return network;
}

}  // namespace lodbench::traffic::town
