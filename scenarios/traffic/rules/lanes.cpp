#include "scenarios/traffic/rules/lanes.hpp"

#include <algorithm>
#include <functional>
#include <utility>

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

bool Lanes::validate() const {
  std::vector<bool> is_listed(journeys_.size());
  for (const CarList& list : lists_) {
    std::uint32_t count = 0;
    std::uint32_t leader = none;
    for (std::uint32_t car = list.head; car != none; leader = std::exchange(car, journeys_[car].follower), ++count) {
      if (car >= journeys_.size() || is_listed[car]) return false;
      is_listed[car] = true;
      if (leader != none && (journeys_[leader].follower_free_arrival != journeys_[car].free_arrival ||
                             journeys_[leader].entered > journeys_[car].entered))
        return false;
    }
    if (list.tail != leader || list.count != count || count > list.packed_at) return false;
    if (!std::ranges::is_sorted(list.departures, std::greater())) return false;
  }
  return std::ranges::all_of(is_listed, std::identity());
}

}  // namespace lodbench::traffic
