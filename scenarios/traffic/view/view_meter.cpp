#include "scenarios/traffic/view/view_meter.hpp"

#include <algorithm>
#include <utility>

namespace lodbench::traffic {
namespace {

constexpr double queueing_speed = 1;
/// Nobody sees less.
constexpr double noticeable_m = 0.1;

}  // namespace

std::vector<Metric> view_metrics() {
  return {
      {"view_roads", "Directed roads of which a viewer sees a part, averaged over frames"},
      {"view_cars", "The cars on them"},
      {"view_speed_mean", "The speed of those cars"},
      {"view_queued_cars", "Those of them that are slower than 1 m/s"},
      {"view_overlaps", "Times, over all frames, that a car in view was over 0.1 m too close to the one ahead"},
      {"view_jumps", "Times that a car was seen over 0.1 m from anywhere it could have reached since it was last seen"},
      {"view_jump_max_m", "The longest such jump"},
      {"visible_work_share", "The share of the work that went on cars in view, with an event as 50 car-steps", true},
      {"worst_frame_work", "The most work in one frame, in the same car-steps", true}};
}

ViewMeter::ViewMeter(const Vehicle& vehicle, std::uint32_t cars, Tick frame_ticks)
    : vehicle_(vehicle), frame_ticks_(frame_ticks), sightings_(cars) {}

void ViewMeter::begin_frame(std::size_t roads, const Work& work) {
  sums_.frames += 1;
  sums_.roads += static_cast<double>(roads);
  sums_.work += work.in_car_steps();
  sums_.visible_work += static_cast<double>(std::min(std::exchange(cars_in_frame_, 0) * frame_ticks_, work.car_steps));
  sums_.worst_frame_work = std::max(sums_.worst_frame_work, work.in_car_steps());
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
    sums_.cars += 1;
    sums_.speed += seen.motion.speed;
    sums_.queued += seen.motion.speed < queueing_speed ? 1 : 0;
    if (i > 0 && seen.motion.remaining_m - cars[i - 1].motion.remaining_m < vehicle_.spacing_m - noticeable_m)
      sums_.overlaps += 1;

    const Sighting before = std::exchange(sightings_[seen.car], {now, seen.hops, seen.motion});
    const double jumped_m = before.tick == never ? 0 : jump_m(before, seen, now);
    if (jumped_m <= noticeable_m) continue;
    sums_.jumps += 1;
    sums_.longest_jump_m = std::max(sums_.longest_jump_m, jumped_m);
  }
}

void ViewMeter::add_metrics(Record& metrics) const {
  const double frames = std::max(sums_.frames, 1.0);
  metrics.append("view_roads", sums_.roads / frames);
  metrics.append("view_cars", sums_.cars / frames);
  metrics.append("view_speed_mean", sums_.speed / std::max(sums_.cars, 1.0));
  metrics.append("view_queued_cars", sums_.queued / frames);
  metrics.append("view_overlaps", sums_.overlaps);
  metrics.append("view_jumps", sums_.jumps);
  metrics.append("view_jump_max_m", sums_.longest_jump_m);
  metrics.append("visible_work_share", sums_.visible_work / std::max(sums_.work, 1.0));
  metrics.append("worst_frame_work", sums_.worst_frame_work);
}

}  // namespace lodbench::traffic
