#include "scenarios/traffic/rules/stop_signs.hpp"

#include <utility>

namespace lodbench::traffic {

StopSigns::StopSigns(const City& city, Lanes& lanes)
    : lanes_(lanes), junctions_(city.junctions()), events_(city.junctions()) {
  for (std::uint32_t number = 0; number < city.junctions(); ++number) {
    Junction& junction = junctions_[number];
    junction.first_lane = city.first_lanes[number];
    junction.end_lane = city.first_lanes[number + 1];
    if (junction.end_lane - junction.first_lane > near_lanes) far_claims_.resize(junction.end_lane, claim(never, 0));
  }
}

Tick StopSigns::withdraw(std::uint32_t lane) {
  const std::uint32_t number = lanes_.links(lane).to_junction;
  Junction& junction = junctions_[number];
  const Tick tick = tick_of(std::exchange(claim_of(junction, lane), claim(never, lane)));
  junction.first = first_claim(junction);
  events_.schedule(number, std::max({events_.now() + 1, junction.free_from, tick_of(junction.first)}));
  return tick;
}

std::uint32_t StopSigns::first_unblocked_lane(std::uint32_t number) {
  Junction& junction = junctions_[number];
  Claim best = claim(never, none);
  Tick next_arrival = never;
  for (std::uint32_t lane = junction.first_lane; lane < junction.end_lane; ++lane) {
    const Claim theirs = claim_of(junction, lane);
    if (tick_of(theirs) > events_.now()) {
      next_arrival = std::min(next_arrival, tick_of(theirs));
    } else if (theirs != junction.first && theirs < best && lanes_.choose(lane).exists()) {
      best = theirs;
    }
  }
  if (lane_of(best) == none) events_.schedule(number, next_arrival);
  return lane_of(best);
}

}  // namespace lodbench::traffic
