#include "scenarios/bots/routes.hpp"

namespace lodbench::bots {

Routes::Routes(const TileMap& map, std::span<const Site> sites, std::uint32_t resources) : sites_(sites.size()) {
  const std::size_t room_bytes = sites_ * map.tiles() * sizeof(Leap);
  if (resources == 0 || sites_ * sites_ * sizeof(Route) > room_bytes) return;
  routes_.resize(sites_ * sites_);
  for (std::size_t index = 0; index < routes_.size(); ++index) {
    if ((index / sites_ < resources) == (index % sites_ < resources)) continue;
    const Tile center = sites[index / sites_].center;
    const Site& goal = sites[index % sites_];
    routes_[index] = {static_cast<std::uint32_t>(legs_.size()), goal.distances[center], goal.ends[center]};
    Route::Leg leg{map.spot(center)};
    for (std::uint32_t steps = 0; steps <= routes_[index].steps; steps += Leap::steps) {
      leg.leap = goal.leaps[map.at(leg.start)];
      legs_.push_back(leg);
      leg.start = leg.leap.from(leg.start);
    }
    if (legs_.size() * sizeof(Route::Leg) <= room_bytes) continue;
    *this = Routes();
    return;
  }
}

}  // namespace lodbench::bots
