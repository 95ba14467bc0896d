// The shortest ways from site to site, packed so small that they stay in the cache.
#pragma once

#include <span>

#include "core/support/prefetch.hpp"
#include "scenarios/bots/tile_map.hpp"

namespace lodbench::bots {

/// From the centre of one site to the edge of another.
struct Route {
  struct Leg {
    Spot start;
    Leap leap;
  };

  std::uint32_t first_leg = 0;
  std::uint32_t steps = 0;
  Tile end = 0;
};

class Routes {
 public:
  /// None.
  Routes() = default;
  /// Between each of the first `resources` sites and each of the others, both ways. The sites' leaps must be planned.
  /// There are none if they would take more room than those.
  Routes(const TileMap& map, std::span<const Site> sites, std::uint32_t resources);

  [[nodiscard]] bool empty() const { return routes_.empty(); }
  [[nodiscard]] const Route& between(std::uint32_t from, std::uint32_t to) const { return routes_[from * sites_ + to]; }
  [[nodiscard]] Spot spot_after(std::uint32_t first_leg, std::uint32_t steps) const {
    const Route::Leg& leg = legs_[first_leg + steps / Leap::steps];
    return leg.leap.from(leg.start, steps % Leap::steps);
  }
  void prefetch_spot(std::uint32_t first_leg, std::uint32_t steps) const {
    prefetch(legs_[first_leg + steps / Leap::steps]);
  }

 private:
  std::size_t sites_ = 0;
  std::vector<Route> routes_;
  std::vector<Route::Leg> legs_;
};

}  // namespace lodbench::bots
