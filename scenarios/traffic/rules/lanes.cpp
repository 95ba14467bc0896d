#include "scenarios/traffic/rules/lanes.hpp"

namespace lodbench::traffic {

Lanes::Lanes(const City& city, std::span<const Start> starts, Journeys& journeys, const Routes& routes)
    : city_(city), journeys_(journeys), routes_(routes), lists_(city.lanes.size()) {
  for (std::size_t lane = 0; lane < lists_.size(); ++lane) {
    lists_[lane] = {.links = city.lanes[lane], .packed_at = city.details[lane].packed_at};
  }
  for (const Start& start : starts) append(start.lane, start.car);
}

bool Lanes::gridlocked() const {
  for (std::uint32_t lane = 0; lane < lists_.size(); ++lane) {
    if (head(lane) != none && choose(lane).exists()) return false;
  }
  return true;
}

std::vector<Whereabouts> Lanes::whereabouts() const {
  std::vector<Whereabouts> cars(journeys_.size());
  for (std::uint32_t lane = 0; lane < lists_.size(); ++lane) {
    std::uint32_t ahead = 0;
    for (std::uint32_t car = head(lane); car != none; car = journeys_[car].follower) cars[car] = {lane, ahead++};
  }
  return cars;
}

}  // namespace lodbench::traffic
