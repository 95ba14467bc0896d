#include "scenarios/traffic/network/components.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>

namespace lodbench::traffic {

// Tarjan's algorithm, with a stack of its own because a country's roads would overflow the call stack.
std::vector<std::uint32_t> turn_components(const RoadMap& map) {
  constexpr std::uint32_t unknown = std::numeric_limits<std::uint32_t>::max();
  struct Visit {
    std::uint32_t road;
    std::size_t next_exit;
  };
  std::vector<std::uint32_t> component(map.roads.size(), unknown);
  std::vector<std::uint32_t> order(map.roads.size(), unknown);
  std::vector<std::uint32_t> earliest(map.roads.size());
  std::vector<std::uint32_t> unassigned;
  std::vector<Visit> path;
  std::uint32_t visited = 0;

  const auto enter = [&](std::uint32_t road) {
    order[road] = earliest[road] = visited++;
    unassigned.push_back(road);
    path.push_back({road, 0});
  };
  const auto leave = [&](std::uint32_t road) {
    path.pop_back();
    if (!path.empty()) earliest[path.back().road] = std::min(earliest[path.back().road], earliest[road]);
    while (earliest[road] == order[road] && component[road] == unknown) {
      component[unassigned.back()] = road;
      unassigned.pop_back();
    }
  };

  for (std::uint32_t root = 0; root < map.roads.size(); ++root) {
    if (order[root] == unknown) enter(root);
    while (!path.empty()) {
      const std::uint32_t road = path.back().road;
      if (path.back().next_exit == map.roads[road].exits.size()) {
        leave(road);
        continue;
      }
      const std::uint32_t next = map.roads[road].exits[path.back().next_exit++].road;
      if (order[next] == unknown) {
        enter(next);
      } else if (component[next] == unknown) {
        earliest[road] = std::min(earliest[road], order[next]);
      }
    }
  }
  return component;
}

}  // namespace lodbench::traffic
