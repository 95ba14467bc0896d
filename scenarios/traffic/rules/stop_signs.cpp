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

bool StopSigns::validate() const {
  return std::ranges::all_of(junctions_, [this](const Junction& state) {
    Claim first = claim(never, 0);
    for (std::uint32_t lane = state.first_lane; lane < state.end_lane; ++lane) {
      const Claim theirs = claim_of(state, lane);
      if (tick_of(theirs) != never && lane_of(theirs) != lane) return false;
      first = std::min(first, theirs);
    }
    return tick_of(first) == never ? tick_of(state.first) == never : state.first == first;
  });
}

}  // namespace lodbench::traffic
