#include "scenarios/traffic/rules/stop_signs.hpp"

namespace lodbench::traffic {

StopSigns::StopSigns(const City& city, Lanes& lanes)
    : city_(city),
      lanes_(lanes),
      junctions_(city.junctions()),
      at_line_(city.lanes.size(), never),
      events_(city.junctions()) {}

bool StopSigns::let_another_pass(std::uint32_t junction, std::uint32_t& lane, Choice& choice) {
  const std::uint32_t blocked = lane;
  Tick next_arrival = never;
  for (std::uint32_t other = city_.first_lanes[junction]; other < city_.first_lanes[junction + 1]; ++other) {
    if (at_line_[other] > events_.now()) {
      next_arrival = std::min(next_arrival, at_line_[other]);
    } else if (other != blocked && (!choice.exists() || at_line_[other] < at_line_[lane])) {
      const Choice theirs = lanes_.choose(other);
      if (!theirs.exists()) continue;
      lane = other;
      choice = theirs;
    }
  }
  if (!choice.exists()) events_.schedule(junction, next_arrival);
  return choice.exists();
}

}  // namespace lodbench::traffic
