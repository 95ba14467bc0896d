#include "scenarios/traffic/network/maze.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/support/disjoint_sets.hpp"
#include "core/support/random.hpp"
#include "scenarios/traffic/draws.hpp"
#include "scenarios/traffic/network/clean_up.hpp"

namespace lodbench::traffic {
namespace {

struct MazeStreet {
  std::uint64_t rank;
  std::uint32_t first;
  std::uint32_t second;
};

/// Where the grid's lines lie along one axis. Block lengths are spread evenly over their range and then shuffled, so
/// that a city's size, not its luck, decides how many cars it holds.
std::vector<double> grid_lines(const MazePlan& plan, std::uint32_t axis) {
  const std::uint32_t blocks = plan.size - 1;
  std::vector<std::pair<std::uint64_t, double>> lengths;
  for (std::uint32_t block = 0; block < blocks; ++block) {
    const double share = (block + to_unit_interval(random_bits(plan.seed, block, draw::block_length, axis))) / blocks;
    lengths.emplace_back(random_bits(plan.seed, block, draw::block_order, axis),
                         plan.shortest_road_m + share * (plan.longest_road_m - plan.shortest_road_m));
  }
  std::ranges::sort(lengths);
  std::vector<double> lines{0};
  for (const auto& [rank, length_m] : lengths) lines.push_back(lines.back() + length_m + 2 * junction_radius_m);
  return lines;
}

/// Kruskal's algorithm on random ranks, which also keeps the first of the streets that would close a loop.
std::vector<MazeStreet> choose_streets(const MazePlan& plan) {
  const std::uint32_t junctions = plan.size * plan.size;
  std::vector<MazeStreet> streets;
  for (std::uint32_t junction = 0; junction < junctions; ++junction) {
    if ((junction + 1) % plan.size != 0) {
      streets.push_back({random_bits(plan.seed, junction, draw::street_rank, 0), junction, junction + 1});
    }
    if (junction + plan.size < junctions) {
      streets.push_back({random_bits(plan.seed, junction, draw::street_rank, 1), junction, junction + plan.size});
    }
  }
  std::ranges::stable_sort(streets, {}, &MazeStreet::rank);

  DisjointSets joined(junctions);
  std::uint64_t loops_left = plan.streets() - (junctions - 1);
  std::vector<MazeStreet> kept;
  for (const MazeStreet& street : streets) {
    if (!joined.join(street.first, street.second)) {
      if (loops_left == 0) continue;
      --loops_left;
    }
    kept.push_back(street);
  }
  std::ranges::sort(kept, {}, [](const MazeStreet& street) { return std::tuple(street.first, street.second); });
  return kept;
}

}  // namespace

std::uint64_t MazePlan::streets() const {
  const double blocks = size - 1;
  return std::uint64_t{size} * size - 1 + static_cast<std::uint64_t>(std::round(loops * blocks * blocks));
}

RoadMap generate_maze(const MazePlan& plan) {
  const std::vector<double> columns = grid_lines(plan, 0);
  const std::vector<double> rows = grid_lines(plan, 1);
  const auto position = [&](std::uint32_t junction) {
    return Vec2{columns[junction % plan.size], rows[junction / plan.size]};
  };

  RoadMap map{.junctions = plan.size * plan.size};
  const auto add_road = [&](std::uint32_t from, std::uint32_t to) {
    map.roads.push_back(
        {.from = from,
         .to = to,
         .length_m = std::max(plan.shortest_road_m, length(position(to) - position(from)) - 2 * junction_radius_m),
         .lanes = plan.lanes,
         .shape = shape_along({position(from), position(to)}, true)});
  };
  for (const MazeStreet& street : choose_streets(plan)) {
    add_road(street.first, street.second);
    add_road(street.second, street.first);
  }
  allow_all_turns(map);
  drop_needless_u_turns(map);
  return map;
}

}  // namespace lodbench::traffic
