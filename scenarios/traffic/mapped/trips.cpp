#include "scenarios/traffic/mapped/trips.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/support/random.hpp"
#include "scenarios/traffic/draws.hpp"
#include "scenarios/traffic/town/router.hpp"

namespace lodbench::traffic::town {
namespace {

/// A dead end is at the map's edge if it lies this close to it, as a share of the map's width or height.
constexpr double edge_margin = 0.1;
constexpr std::uint64_t tries_for_a_goal = 16;

class Lottery {
 public:
  void add(Index road, double weight) {
    roads_.push_back(road);
    sums_.push_back(weight + (sums_.empty() ? 0 : sums_.back()));
  }
  [[nodiscard]] bool empty() const { return roads_.empty(); }
  [[nodiscard]] Index draw(double chance) const {
    return roads_[static_cast<std::size_t>(std::ranges::lower_bound(sums_, chance * sums_.back()) - sums_.begin())];
  }

 private:
  std::vector<Index> roads_;
  std::vector<double> sums_;
};

/// Where trips start, or where they end. Within the map, long roads get more of them; at its edge, wide and fast ones.
struct Ends {
  Lottery within;
  Lottery at_edge;
};

/// How a road is joined to others at one end.
enum class Joint : std::uint8_t { none, by_turning_back, onward };

Joint joint_of(const Network& network, Index road, bool at_start) {
  Joint joint = Joint::none;
  for (const Track& lane : network.lanes_of(road)) {
    for (const Index number : at_start ? lane.entries : lane.exits) {
      const Track& path = network.tracks[number];
      if (!network.may_take(path, passenger_class)) continue;
      const bool turns_back = network.roads[path.road].to == network.roads[network.tracks[path.from].road].from;
      joint = std::max(joint, turns_back ? Joint::by_turning_back : Joint::onward);
    }
  }
  return joint;
}

Ends find_ends(const Network& network, bool are_starts) {
  Vec2 low{endless, endless};
  Vec2 high{-endless, -endless};
  for (const Track& track : network.tracks) {
    for (const Vec2 point : {track.shape.front(), track.shape.back()}) {
      low = {std::min(low.x, point.x), std::min(low.y, point.y)};
      high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
  }
  const Vec2 margin = edge_margin * (high - low);
  Ends ends;
  for (Index road = 0; road < network.roads.size(); ++road) {
    if (joint_of(network, road, !are_starts) == Joint::none) continue;
    const Track& lane = network.lanes_of(road).back();
    ends.within.add(road, lane.length_m);
    const Vec2 end = are_starts ? lane.shape.front() : lane.shape.back();
    const bool is_outlying =
        std::min(end.x - low.x, high.x - end.x) <= margin.x || std::min(end.y - low.y, high.y - end.y) <= margin.y;
    const Joint joint = joint_of(network, road, are_starts);
    if (joint == Joint::none || (joint == Joint::by_turning_back && is_outlying))
      ends.at_edge.add(road, network.roads[road].lanes * lane.speed_limit * lane.speed_limit);
  }
  return ends;
}

class TripMaker {
 public:
  TripMaker(Town& town, const TripPlan& plan)
      : town_(town),
        plan_(plan),
        starts_(find_ends(town.network, true)),
        goals_(find_ends(town.network, false)),
        router_(town.network) {}

  void make() {
    if (starts_.within.empty())
      throw std::runtime_error("no road for cars leads to another; take a larger area, and include its nodes");
    std::vector<std::pair<Index, Index>> by_start;
    for (Index trip = 0; trip < plan_.count; ++trip) {
      const bool comes_in = is_at_edge(starts_, trip, 0);
      by_start.emplace_back((comes_in ? starts_.at_edge : starts_.within).draw(chance(trip, 1)), trip);
      town_.sources.push_back({.begin_s = chance(trip, 2) * plan_.over_s,
                               .lane = {Pick::Kind::best},
                               .speed = {comes_in ? Pick::Kind::free : Pick::Kind::usual}});
    }
    std::ranges::sort(by_start);
    std::size_t roads = 0;
    for (const auto& [start, trip] : by_start) {
      const std::vector<Index> route = route_from(start, trip);
      roads += route.size();
      if (roads > most_route_roads || router_.work() > most_routing_work)
        throw std::runtime_error("these are too many trips to find routes for on so large a map; lower cars");
      town_.sources[trip].options = static_cast<Index>(town_.options.size());
      town_.options.push_back({{.itinerary = static_cast<Index>(town_.itineraries.size())}});
      town_.itineraries.emplace_back(town_.network, route, passenger_class);
    }
    std::ranges::stable_sort(town_.sources, {}, &Source::begin_s);
    for (std::size_t trip = 0; trip < plan_.count; ++trip) town_.sources[trip].id = std::to_string(trip);
  }

 private:
  [[nodiscard]] double chance(Index trip, std::uint64_t counter) const {
    return to_unit_interval(random_bits(plan_.seed, trip, draw::trip, counter));
  }
  [[nodiscard]] bool is_at_edge(const Ends& ends, Index trip, std::uint64_t counter) const {
    return !ends.at_edge.empty() && chance(trip, counter) < plan_.edge_share;
  }

  std::vector<Index> route_from(Index start, Index trip) {
    const Lottery& goals = is_at_edge(goals_, trip, 3) ? goals_.at_edge : goals_.within;
    for (std::uint64_t attempt = 0; attempt < tries_for_a_goal; ++attempt) {
      std::vector<Index> route = router_.route(start, goals.draw(chance(trip, 4 + attempt)), passenger_class);
      if (route.size() > 1) return route;
    }
    // Little of the map can be reached from here, so the trip goes as far as it can.
    return router_.route(start, router_.reachable(start, passenger_class).back(), passenger_class);
  }

  Town& town_;
  const TripPlan& plan_;
  Ends starts_;
  Ends goals_;
  Router router_;
};

}  // namespace

bool is_of_use(const Network& network, Index road) {
  return joint_of(network, road, true) != Joint::none || joint_of(network, road, false) != Joint::none;
}

void add_trips(Town& town, const TripPlan& plan) {
  TripMaker(town, plan).make();
}

}  // namespace lodbench::traffic::town
