#include "scenarios/traffic/network/clean_up.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>
#include <set>
#include <utility>

#include "core/support/disjoint_sets.hpp"
#include "scenarios/traffic/network/components.hpp"

namespace lodbench::traffic {
namespace {

constexpr std::uint32_t gone = std::numeric_limits<std::uint32_t>::max();

/// Removes the roads that `unwanted` picks by number, and the turns onto them.
Tally remove_roads(RoadMap& map, const std::function<bool(std::uint32_t)>& unwanted) {
  Tally removed;
  std::vector<std::uint32_t> renumbered(map.roads.size(), gone);
  std::vector<Road> kept;
  for (std::uint32_t road = 0; road < map.roads.size(); ++road) {
    if (unwanted(road)) {
      ++removed.roads;
      removed.km += map.roads[road].length_m / 1000;
    } else {
      renumbered[road] = static_cast<std::uint32_t>(kept.size());
      kept.push_back(std::move(map.roads[road]));
    }
  }
  for (Road& road : kept) {
    for (Exit& exit : road.exits) exit.road = renumbered[exit.road];
    std::erase_if(road.exits, [](const Exit& exit) { return exit.road == gone; });
  }
  map.roads = std::move(kept);
  return removed;
}

Tally keep_largest_component(RoadMap& map) {
  const std::vector<std::uint32_t> component = turn_components(map);
  // A road that is a component by itself is no place to drive for ever, unless it leads to its own start.
  std::vector<double> length_m(map.roads.size(), 0);
  for (std::uint32_t road = 0; road < map.roads.size(); ++road) {
    const auto stays_inside = [&](const Exit& exit) { return component[exit.road] == component[road]; };
    if (std::ranges::any_of(map.roads[road].exits, stays_inside)) length_m[component[road]] += map.roads[road].length_m;
  }
  const auto largest = std::ranges::max_element(length_m);
  return remove_roads(map, [&](std::uint32_t road) {
    return *largest == 0 || component[road] != static_cast<std::uint32_t>(largest - length_m.begin());
  });
}

/// Is this a point where a one-way or two-way street simply goes on?
bool is_joint(const RoadMap& map, const std::vector<std::uint32_t>& arriving) {
  const auto goes_on = [&](std::uint32_t road) {
    const std::vector<Exit>& exits = map.roads[road].exits;
    return exits.size() == 1 && !is_u_turn(map.roads[road], map.roads[exits[0].road]);
  };
  if (arriving.empty() || arriving.size() > 2 || !std::ranges::all_of(arriving, goes_on)) return false;
  if (arriving.size() == 1) return true;
  const Road& first = map.roads[arriving[0]];
  const Road& second = map.roads[arriving[1]];
  return is_u_turn(first, map.roads[second.exits[0].road]) && is_u_turn(second, map.roads[first.exits[0].road]);
}

/// The longer piece gives the lanes, and the limit is the one that keeps the time at full speed.
void extend(Road& road, const Road& next) {
  const double added_m = road.exits[0].detour_m + next.length_m;
  const double time_s = road.length_m / road.speed_limit + added_m / next.speed_limit;
  if (added_m > road.length_m) road.lanes = next.lanes;
  road.length_m += added_m;
  if (road.speed_limit != next.speed_limit && time_s > 0) road.speed_limit = road.length_m / time_s;
  road.to = next.to;
  road.shape.insert(road.shape.end(), next.shape.begin(), next.shape.end());
  road.exits = next.exits;
}

std::size_t merge_chains(RoadMap& map) {
  std::vector<std::vector<std::uint32_t>> arriving(map.junctions);
  for (std::uint32_t road = 0; road < map.roads.size(); ++road) arriving[map.roads[road].to].push_back(road);
  std::vector<bool> joint(map.junctions);
  for (std::uint32_t junction = 0; junction < map.junctions; ++junction) {
    joint[junction] = is_joint(map, arriving[junction]);
  }
  // A bare ring keeps one stop, so that its cars have roads to enter.
  if (std::ranges::all_of(map.roads, [&](const Road& road) { return joint[road.from]; }) && !map.roads.empty()) {
    joint[map.roads[0].from] = false;
  }

  for (Road& road : map.roads) {
    while (!joint[road.from] && joint[road.to]) extend(road, map.roads[road.exits[0].road]);
  }
  remove_roads(map, [&](std::uint32_t road) { return joint[map.roads[road].from]; });
  return static_cast<std::size_t>(std::count(joint.begin(), joint.end(), true));
}

/// The long roads that `road` leads to, directly or by the shortest way through short ones.
std::vector<Exit> exits_beyond_short_roads(const RoadMap& map, const Road& road, double car_length_m) {
  using Step = std::pair<double, std::uint32_t>;
  std::priority_queue<Step, std::vector<Step>, std::greater<>> frontier;
  for (const Exit& exit : road.exits) frontier.emplace(exit.detour_m, exit.road);
  std::set<std::uint32_t> reached;
  std::vector<Exit> exits;
  while (!frontier.empty()) {
    const auto [detour_m, number] = frontier.top();
    frontier.pop();
    if (!reached.insert(number).second) continue;
    const Road& next = map.roads[number];
    if (next.length_m >= car_length_m) {
      exits.push_back({number, detour_m});
      continue;
    }
    for (const Exit& exit : next.exits) frontier.emplace(detour_m + next.length_m + exit.detour_m, exit.road);
  }
  return exits;
}

/// No car could wait on such a road, so the junctions at its ends become one.
Tally absorb_short_roads(RoadMap& map, double car_length_m) {
  DisjointSets merged(map.junctions);
  for (Road& road : map.roads) {
    if (road.length_m < car_length_m) {
      merged.join(road.from, road.to);
    } else {
      road.exits = exits_beyond_short_roads(map, road, car_length_m);
    }
  }
  for (Road& road : map.roads) {
    road.from = merged.find(road.from);
    road.to = merged.find(road.to);
  }
  return remove_roads(map, [&](std::uint32_t road) { return map.roads[road].length_m < car_length_m; });
}

void renumber_junctions(RoadMap& map) {
  std::vector<std::uint32_t> renumbered(map.junctions, gone);
  map.junctions = 0;
  for (Road& road : map.roads) {
    for (std::uint32_t* junction : {&road.from, &road.to}) {
      if (renumbered[*junction] == gone) renumbered[*junction] = map.junctions++;
      *junction = renumbered[*junction];
    }
  }
}

}  // namespace

void drop_needless_u_turns(RoadMap& map) {
  std::vector<std::pair<std::uint32_t, Exit>> dropped;
  for (std::uint32_t number = 0; number < map.roads.size(); ++number) {
    Road& road = map.roads[number];
    const auto turns_back = [&](const Exit& exit) { return is_u_turn(road, map.roads[exit.road]); };
    if (std::ranges::all_of(road.exits, turns_back)) continue;
    for (const Exit& exit : road.exits) {
      if (turns_back(exit)) dropped.emplace_back(number, exit);
    }
    std::erase_if(road.exits, turns_back);
  }
  const std::vector<std::uint32_t> component = turn_components(map);
  for (const auto& [road, exit] : dropped) {
    if (component[road] != component[exit.road]) map.roads[road].exits.push_back(exit);
  }
}

CleanUpReport clean_up_for_trips(RoadMap& map) {
  CleanUpReport report;
  report.closed = remove_roads(map, [&](std::uint32_t road) { return map.roads[road].closed; });
  drop_needless_u_turns(map);
  std::vector<bool> is_entered(map.roads.size());
  for (const Road& road : map.roads) {
    for (const Exit& exit : road.exits) is_entered[exit.road] = true;
  }
  report.cut_off =
      remove_roads(map, [&](std::uint32_t road) { return !is_entered[road] && map.roads[road].exits.empty(); });
  renumber_junctions(map);
  return report;
}

CleanUpReport clean_up(RoadMap& map, double car_length_m) {
  CleanUpReport report;
  report.closed = remove_roads(map, [&](std::uint32_t road) { return map.roads[road].closed; });
  report.cut_off = keep_largest_component(map);
  // Chains go first, so that a street drawn in many short pieces stays a street. Absorbing a stub can make new ones.
  drop_needless_u_turns(map);
  report.joints_merged = merge_chains(map);
  report.too_short = absorb_short_roads(map, car_length_m);
  drop_needless_u_turns(map);
  report.joints_merged += merge_chains(map);
  renumber_junctions(map);
  return report;
}

}  // namespace lodbench::traffic
