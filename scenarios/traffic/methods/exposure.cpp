#include "scenarios/traffic/methods/exposure.hpp"

#include <cassert>

#include "scenarios/traffic/driving/profile.hpp"

namespace lodbench::traffic {
namespace {

double run_of_m(const Exposure& exposure, const Journey& journey) {
  return run_distance_m(exposure.city.vehicle, exposure.city.details[exposure.lane].speed_limit,
                        (journey.free_arrival - journey.entered) * tick_s);
}

/// A departure's start-up wave reaches each place a reaction time later, and the car there then moves up one place.
Motion place_in_queue(const Exposure& exposure, std::size_t cars_ahead) {
  const Vehicle& vehicle = exposure.city.vehicle;
  const double speed_limit = exposure.city.details[exposure.lane].speed_limit;
  const double move_up_s = exposure.city.move_ups[exposure.city.lanes[exposure.lane].move_up].from_rest() * tick_s;
  const double pace = run_time_s(vehicle, speed_limit, vehicle.spacing_m) / move_up_s;
  Motion place{static_cast<float>(static_cast<double>(cars_ahead) * vehicle.spacing_m), 0};
  for (const Tick departure : exposure.lanes.departures(exposure.lane)) {
    const double since_s =
        (exposure.now - departure) * tick_s - static_cast<double>(cars_ahead) * vehicle.reaction_time_s;
    if (departure == 0 || since_s >= move_up_s) break;
    const Motion creep = motion_in_run(vehicle, speed_limit, vehicle.spacing_m, pace * std::max(since_s, 0.0));
    place.remaining_m += creep.remaining_m;
    place.speed += static_cast<float>(pace) * creep.speed;
  }
  return place;
}

}  // namespace

void place_cars(const Exposure& exposure, std::vector<Motion>& motions) {
  const double speed_limit = exposure.city.details[exposure.lane].speed_limit;
  // Behind another car a driver brakes earlier by the reaction time, which is about the same as braking more gently.
  Vehicle wary = exposure.city.vehicle;
  wary.braking = 1 / (1 / wary.braking + 2 * wary.reaction_time_s / speed_limit);
  const DrivingLaw law(exposure.city.vehicle);
  float barrier_m = no_gap_m;
  motions.clear();
  for (std::uint32_t car = exposure.lanes.head(exposure.lane); car != none; car = exposure.journeys[car].follower) {
    const Journey& journey = exposure.journeys[car];
    assert(journey.entered <= exposure.now);
    const Motion place = place_in_queue(exposure, motions.size());
    const double run_m = run_of_m(exposure, journey);
    const double way_m = std::max(run_m - place.remaining_m, 0.0);
    const Motion run = motion_in_run(place.remaining_m > 0 ? wary : exposure.city.vehicle, speed_limit, way_m,
                                     (exposure.now - journey.entered) * tick_s);
    motions.push_back(
        {static_cast<float>(run_m - way_m) + run.remaining_m, run.remaining_m > 0 ? run.speed : place.speed});
    // A car that is too close for its speed is put farther back. Slowing it instead would stall a moving queue.
    Motion& own = motions.back();
    const float stopping_m = own.remaining_m - law.stopping_point(own);
    own.remaining_m =
        std::max(own.remaining_m, barrier_m + stopping_m + own.speed * static_cast<float>(wary.reaction_time_s));
    barrier_m = law.stopping_point(own) + static_cast<float>(wary.spacing_m);
  }
}

std::uint64_t replay_cars(const Exposure& exposure, std::vector<Motion>& motions) {
  const DrivingLaw law(exposure.city.vehicle);
  const float speed_limit = exposure.city.details[exposure.lane].speed_limit;
  const auto spacing_m = static_cast<float>(exposure.city.vehicle.spacing_m);
  std::uint64_t car_steps = 0;
  motions.clear();
  std::uint32_t next = exposure.lanes.head(exposure.lane);
  if (next == none) return 0;
  assert(exposure.journeys[next].entered <= exposure.now);
  for (Tick tick = exposure.journeys[next].entered;; ++tick) {
    for (; next != none && exposure.journeys[next].entered <= tick; next = exposure.journeys[next].follower)
      motions.push_back({static_cast<float>(run_of_m(exposure, exposure.journeys[next]))});
    if (tick == exposure.now) return car_steps;
    float barrier_m = no_gap_m;
    for (Motion& motion : motions)
      motion = law.step(motion, speed_limit, std::exchange(barrier_m, law.stopping_point(motion) + spacing_m));
    car_steps += motions.size();
  }
}

}  // namespace lodbench::traffic
