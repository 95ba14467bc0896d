#include "scenarios/traffic/rules/lanes.hpp"

namespace lodbench::traffic {

Lanes::Lanes(const City& city, std::span<const Start> starts, Journeys& journeys)
    : city_(city), journeys_(journeys), lists_(city.lanes.size()) {
  for (std::size_t lane = 0; lane < lists_.size(); ++lane) {
    lists_[lane] = {.links = city.lanes[lane], .room = city.details[lane].packed_at};
  }
  for (const Start& start : starts) append(start.lane, start.car);
}

Choice Lanes::choose_among_open(const Lane& from, std::uint32_t bits) const {
  const std::uint32_t end = from.first_turn + from.turn_count;
  std::uint32_t open = 0;
  for (std::uint32_t turn = from.first_turn; turn < end; ++turn)
    open += lists_[roomiest_lane(turn).lane].room > 0 ? 1U : 0U;
  if (open == 0) return {};
  std::uint32_t skip = pick_below(bits, open);
  for (std::uint32_t turn = from.first_turn;; ++turn) {
    const Choice choice = roomiest_lane(turn);
    if (lists_[choice.lane].room > 0 && skip-- == 0) return choice;
  }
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
