// Small cities for tests.
#pragma once

#include "scenarios/traffic/methods/traffic_simulation.hpp"
#include "scenarios/traffic/network/road_map.hpp"

namespace lodbench::traffic {

using StartMethod = std::unique_ptr<Simulation> (*)(const Setup&, Seed);

struct Link {
  std::uint32_t from;
  std::uint32_t to;
  double length_m;
  bool two_way = true;
};

/// Straight streets between the given points, with every turn allowed.
RoadMap map_of(const std::vector<Vec2>& junctions, const std::vector<Link>& streets);

Setup setup_of(const RoadMap& map, std::uint32_t cars, const Vehicle& vehicle = {}, double packed_share = 0.7);
Setup maze_setup(std::uint32_t size, double density, const Vehicle& vehicle = {}, double packed_share = 0.7);

void advance(Simulation& simulation, double time_s);
Record metrics_after(StartMethod start, const Setup& setup, double time_s, Seed seed = 1);

}  // namespace lodbench::traffic
