#include "scenarios/traffic/rules/journeys.hpp"

#include "scenarios/traffic/driving/profile.hpp"

namespace lodbench::traffic {

Journeys::Journeys(const City& city, std::span<const Start> starts, Routes& routes)
    : routes_(routes), size_(static_cast<std::uint32_t>(starts.size())), cars_(starts.size()) {
  for (const Start& start : starts) {
    const double run_s = run_time_s(city.vehicle, city.details[start.lane].speed_limit, start.remaining_m);
    cars_[start.car] = {.free_arrival = ticks_up(run_s), .intent = routes.first_intent(start.car)};
  }
}

void Journeys::add_to(Hash& hash) const {
  for (const Journey& journey : cars_) hash.add(journey.entered, journey.free_arrival, journey.hops, journey.follower);
}

}  // namespace lodbench::traffic
