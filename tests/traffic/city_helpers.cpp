#include "tests/traffic/city_helpers.hpp"

#include "runners/platform/parallel.hpp"
#include "scenarios/traffic/network/maze.hpp"

namespace lodbench::traffic {

RoadMap map_of(const std::vector<Vec2>& junctions, const std::vector<Link>& streets) {
  RoadMap map{.junctions = static_cast<std::uint32_t>(junctions.size())};
  for (const auto& [from, to, length_m, two_way] : streets) {
    map.roads.push_back({.from = from,
                         .to = to,
                         .length_m = length_m,
                         .shape = shape_along({junctions[from], junctions[to]}, two_way)});
    if (two_way)
      map.roads.push_back(
          {.from = to, .to = from, .length_m = length_m, .shape = shape_along({junctions[to], junctions[from]}, true)});
  }
  allow_all_turns(map);
  return map;
}

Setup setup_of(const RoadMap& map, std::uint32_t cars, const Vehicle& vehicle, double packed_share) {
  return {.city = std::make_shared<const City>(map, vehicle, packed_share), .cars = cars, .trip_roads = 10};
}

Setup maze_setup(std::uint32_t size, double density, const Vehicle& vehicle, double packed_share) {
  Setup setup = setup_of(generate_maze({.size = size}), 0, vehicle, packed_share);
  setup.cars = static_cast<std::uint32_t>(density * static_cast<double>(setup.city->jam_capacity));
  return setup;
}

void advance(Simulation& simulation, double time_s) {
  simulation.advance_to(time_s, runner::parallel_for_on(1));
}

Record metrics_after(StartMethod start, const Setup& setup, double time_s, Seed seed) {
  const auto simulation = start(setup, seed);
  advance(*simulation, time_s);
  return simulation->metrics();
}

}  // namespace lodbench::traffic
