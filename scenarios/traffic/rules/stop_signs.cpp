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

}  // namespace lodbench::traffic
