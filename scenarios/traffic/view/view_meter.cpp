#include "scenarios/traffic/view/view_meter.hpp"

#include <algorithm>
#include <utility>

namespace lodbench::traffic {

ViewMeter::ViewMeter(const Vehicle& vehicle, std::uint32_t cars, Tick frame_ticks)
    : vehicle_(vehicle), frame_ticks_(frame_ticks), sightings_(cars) {}

void ViewMeter::begin_frame(std::size_t roads, const Work& work) {
  const std::uint64_t visible_steps = std::min(std::exchange(cars_in_frame_, 0) * frame_ticks_, work.car_steps);
  tally_.add_frame(roads, work.in_car_steps(), static_cast<double>(visible_steps));
}

double ViewMeter::jump_m(const Sighting& before, const SeenCar& seen, Tick now) const {
  const double time_s = (now - before.tick) * tick_s;
  const double speed = before.motion.speed;
  // The full model's single precision can gain a little on a long road.
  const double most_m = 1.01 * time_s * std::min(speed + vehicle_.acceleration * time_s / 2, vehicle_.max_speed);
  if (seen.hops != before.hops) return before.motion.remaining_m - most_m;
  const double braking_s = std::min(time_s, speed / vehicle_.braking);
  const double least_m = braking_s * (speed - vehicle_.braking * braking_s / 2);
  const double moved_m = before.motion.remaining_m - seen.motion.remaining_m;
  return std::max(moved_m - most_m, least_m - moved_m);
}

void ViewMeter::observe(std::span<const SeenCar> cars, Tick now) {
  cars_in_frame_ += cars.size();
  for (std::size_t i = 0; i < cars.size(); ++i) {
    const SeenCar& seen = cars[i];
    const double overlap_m =
        i > 0 ? vehicle_.spacing_m - (seen.motion.remaining_m - cars[i - 1].motion.remaining_m) : 0;
    const Sighting before = std::exchange(sightings_[seen.car], {now, seen.hops, seen.motion});
    tally_.add_car(seen.motion.speed, overlap_m, before.tick == never ? 0 : jump_m(before, seen, now));
  }
}

}  // namespace lodbench::traffic
