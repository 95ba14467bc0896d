// What must hold of the cars that are driven, in any frame and from one tick to the next.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "scenarios/traffic/driving/law.hpp"
#include "scenarios/traffic/network/road_map.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::traffic {

inline void expect_lawful_places(const List& cars, const RoadMap& map, const Vehicle& vehicle,
                                 double tolerance_m = 0.01) {
  std::map<std::pair<std::size_t, int>, std::vector<double>> lanes;
  std::map<std::uint32_t, int> crossing;
  for (const Value& car : cars) {
    if (car["to_line_m"].is_null()) continue;
    const auto road = car["road"].integer<std::size_t>();
    lanes[{road, car["lane"].integer<int>()}].push_back(car["to_line_m"].number());
    if (car["in_junction"].boolean()) ++crossing[map.roads[road].from];
    ASSERT_GE(car["to_line_m"].number(), 0);
    ASSERT_LE(car["speed"].number(), std::min(vehicle.max_speed, map.roads[road].speed_limit) + 1e-5);
  }
  for (const auto& [junction, count] : crossing) ASSERT_EQ(count, 1);
  for (auto& [lane, places] : lanes) {
    std::ranges::sort(places);
    for (std::size_t i = 1; i < places.size(); ++i)
      ASSERT_GE(places[i] - places[i - 1], vehicle.spacing_m - tolerance_m);
  }
}

}  // namespace lodbench::traffic
