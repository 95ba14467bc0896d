// What each viewer does, again and again: starts among parked things, follows someone down an aisle to the crowded
// corner, turns right round there, and walks back, looking about.
#pragma once

#include "scenarios/market/scene.hpp"

namespace lodbench::market {

struct Aisle {
  /// The point so many metres along it and to its left, in a square of 100 m.
  [[nodiscard]] lod::Float2 at(float along_m, float aside_m = 0) const {
    return origin + (scale * along_m) * direction + aside_m * left_of(direction);
  }

  lod::Float2 origin;
  lod::Float2 direction;
  float scale = 1;
};

Aisle aisle_of(const Scene& scene, Seed seed, std::uint32_t viewer);

/// Where, along its aisle, a viewer starts and turns, and the person whom it follows starts and stops.
inline constexpr float tour_start_m = 22;
inline constexpr float tour_turn_m = 72;
inline constexpr float leader_start_m = 38;
inline constexpr float leader_goal_m = 94;

class Tour {
 public:
  Tour(const Scene& scene, Seed seed);

  /// Viewer i follows person i, whose place is given if the person exists.
  void move(std::uint32_t viewer, double time_s, std::optional<lod::Float2> leader);
  [[nodiscard]] std::span<const lod::Viewer> viewers() const { return viewers_; }
  /// Only on the first way out, after which the leaders go their own ways.
  [[nodiscard]] bool is_following(double time_s) const;

 private:
  std::vector<Aisle> aisles_;
  std::vector<lod::Viewer> viewers_;
  double walk_s_;
};

}  // namespace lodbench::market
