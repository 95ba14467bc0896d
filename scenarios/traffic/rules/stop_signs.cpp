#include "scenarios/traffic/rules/stop_signs.hpp"

namespace lodbench::traffic {

StopSigns::StopSigns(const City& city) : junctions_(city.junctions()) {
  for (std::uint32_t junction = 0; junction < city.junctions(); ++junction) {
    Junction& state = junctions_[junction];
    state.first_lane = city.first_lanes[junction];
    state.end_lane = city.first_lanes[junction + 1];
    if (state.end_lane - state.first_lane > near_lanes) far_claims_.resize(state.end_lane, claim(never, 0));
  }
}

Tick StopSigns::next_chance(std::uint32_t junction, Tick now) const {
  const Junction& state = junctions_[junction];
  // Counted from the next tick, an arrival that is past wraps round to beyond `never`.
  Tick wait = never - (now + 1);
  for (const Claim near : state.claims) wait = std::min(wait, tick_of(near) - (now + 1));
  for (std::uint32_t far = state.first_lane + near_lanes; far < state.end_lane; ++far)
    wait = std::min(wait, tick_of(far_claims_[far]) - (now + 1));
  return now + 1 + wait;
}

}  // namespace lodbench::traffic
