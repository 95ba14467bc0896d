#include "scenarios/traffic/dispatch/forecaster.hpp"

#include <cassert>
#include <cmath>

#include "scenarios/traffic/driving/profile.hpp"

namespace lodbench::traffic {

/// The car brakes inside the junction for the tail of the queue ahead. That tail is one place further back for each
/// car that has left the front so lately that the start-up wave, at a reaction time a car, has not yet reached it.
/// The car clears the junction either short of such a tail, or by following it once a wave has arrived.
Tick Forecaster::hindered_clearing(Choice onto, std::uint32_t cars_ahead, Tick now, Departures departures) const {
  assert(cars_ahead > 0);
  const Vehicle& vehicle = city_.vehicle;
  const LaneDetail& lane = city_.details[onto.lane];
  const Crossing crossing = city_.crossings[onto.turn];
  const double wave_s = (cars_ahead + 1) * vehicle.reaction_time_s;

  // Most often no more than one wave is still on its way, and the tail is far enough off even so.
  const Tick unhindered = now + city_.turns[onto.turn].crossing_ticks;
  const double room_with_wave_m = lane.length_m - (cars_ahead + 1) * vehicle.spacing_m;
  if (room_with_wave_m >= std::max<double>(crossing.free_room_m, vehicle.spacing_m) &&
      departures[1] + wave_s * ticks_per_second <= unhindered - 1)
    return unhindered;

  Tick earliest = never;
  for (std::uint32_t waves = 0;; ++waves) {
    const double room_m = lane.length_m - (cars_ahead + waves) * vehicle.spacing_m;
    if (room_m <= 0 && waves > 0) return earliest;
    Tick braked = unhindered;
    if (room_m < crossing.free_room_m) {
      const double stop_m = crossing.length_m + room_m;
      braked = std::max(braked, now + ticks_up(time_to_pass_s(vehicle, lane.speed_limit, crossing.length_m, stop_m,
                                                              vehicle.reaction_time_s)));
    }
    if (waves == waves_followed || departures[waves] == 0) return std::min(earliest, braked);

    const double creep_m = vehicle.spacing_m - room_m;
    const Tick released =
        departures[waves] + ticks_up(creep_m > 0 ? wave_s + std::sqrt(2 * creep_m / vehicle.acceleration) : wave_s);
    if (released <= braked) return std::min(earliest, braked);
    earliest = std::min(earliest, released);
  }
}

}  // namespace lodbench::traffic
