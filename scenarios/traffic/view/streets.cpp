#include "scenarios/traffic/view/streets.hpp"

#include <numeric>

namespace lodbench::traffic {
namespace {

/// A street with one lane each way is then as wide as a junction.
constexpr double pavement_m = junction_radius_m - lane_width_m;

Vec2 point_halfway(const City& city, std::uint32_t lane) {
  return city.position(lane, city.details[lane].length_m / 2);
}

/// The first lane of the road that runs back alongside, or `none`.
std::uint32_t way_back(const City& city, std::uint32_t lane, const std::vector<bool>& is_taken) {
  const Lane& own = city.lanes[lane];
  std::uint32_t best = none;
  double best_m = 3 * junction_radius_m;
  for (std::uint32_t other = city.first_lanes[own.from_junction]; other < city.first_lanes[own.from_junction + 1];
       ++other) {
    if (city.details[other].index > 0 || is_taken[city.details[other].road] ||
        city.lanes[other].from_junction != own.to_junction)
      continue;
    const double apart_m = length(point_halfway(city, other) - point_halfway(city, lane));
    if (apart_m >= best_m) continue;
    best = other;
    best_m = apart_m;
  }
  return best;
}

void add_portals(const City& city, const Street& street, Streets& all) {
  const auto reach_m = [&all](std::uint32_t road) { return road == none ? 0 : all.roads[road].count * lane_width_m; };
  const double far_side_m = reach_m(street.roads[1]) + lane_width_m / 2 + pavement_m;
  const double kerb_side_m = reach_m(street.roads[0]) - lane_width_m / 2 + pavement_m;
  const double left_m = city.kerb_side > 0 ? far_side_m : kerb_side_m;
  const double right_m = city.kerb_side > 0 ? kerb_side_m : far_side_m;
  const std::uint32_t first = city.first_points[street.roads[0]];
  const std::uint32_t last = first + street.portal_count - 1;
  for (std::uint32_t point = first; point <= last; ++point) {
    const Vec2 before = city.direction(point == first ? point : point - 1);
    const Vec2 ahead = unit_or(before + city.direction(point == last ? point - 1 : point), before);
    const Vec2 left{-ahead.y, ahead.x};
    all.portals.push_back({city.points[point].position + left_m * left, city.points[point].position - right_m * left});
  }
}

void add_mouths(std::uint32_t junctions, Streets& all) {
  all.first_mouths.assign(junctions + 1, 0);
  for (const Street& street : all.streets) {
    for (const std::uint32_t junction : street.junctions) ++all.first_mouths[junction + 1];
  }
  std::partial_sum(all.first_mouths.begin(), all.first_mouths.end(), all.first_mouths.begin());
  std::vector<std::uint32_t> next = all.first_mouths;
  all.mouths.resize(next.back());
  all.junction_centers.resize(junctions);
  for (std::uint32_t i = 0; i < all.mouths.size(); ++i) {
    const Mouth mouth{i / 2, i % 2};
    const std::uint32_t junction = all.junction_at(mouth);
    all.mouths[next[junction]++] = mouth;
    const double share = 1.0 / static_cast<double>(all.mouths_of(junction).size());
    all.junction_centers[junction] = all.junction_centers[junction] + share * all.portal(mouth, 0).middle();
  }
}

}  // namespace

Streets::Streets(const City& city) : roads(city.first_points.size() - 1) {
  for (std::uint32_t lane = 0; lane < city.lanes.size(); ++lane) {
    RoadLanes& road = roads[city.details[lane].road];
    if (road.count++ == 0) road.first = lane;
  }
  for (std::uint32_t turn = 0; turn < city.turns.size(); ++turn)
    roads[city.details[city.turns[turn].first_lane].road].a_turn_onto = turn;

  std::vector<bool> is_taken(roads.size());
  for (std::uint32_t road = 0; road < roads.size(); ++road) {
    if (is_taken[road]) continue;
    is_taken[road] = true;
    const Lane& lane = city.lanes[roads[road].first];
    const std::uint32_t back = way_back(city, roads[road].first, is_taken);
    if (back != none) is_taken[city.details[back].road] = true;
    streets.push_back({{road, back == none ? none : city.details[back].road},
                       {lane.from_junction, lane.to_junction},
                       static_cast<std::uint32_t>(portals.size()),
                       city.first_points[road + 1] - city.first_points[road]});
    add_portals(city, streets.back(), *this);
  }
  add_mouths(city.junctions(), *this);
}

}  // namespace lodbench::traffic
