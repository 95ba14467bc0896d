#include "scenarios/traffic/driving/profile.hpp"

#include <cassert>

#include "core/support/portable_math.hpp"

namespace lodbench::traffic {
namespace {

/// The speed v at which quadratic * v^2 + linear * v = distance.
double speed_for(double quadratic, double linear, double distance_m) {
  assert(quadratic > 0 && linear >= 0 && distance_m >= 0);
  return (std::sqrt(linear * linear + 4 * quadratic * distance_m) - linear) / (2 * quadratic);
}

/// Without braking.
double time_to_cover_s(const Vehicle& vehicle, double speed_limit, double distance_m) {
  const double peak = std::min(speed_limit, std::sqrt(2 * vehicle.acceleration * distance_m));
  return peak > 0 ? distance_m / peak + peak / (2 * vehicle.acceleration) : 0;
}

double peak_speed(const Vehicle& vehicle, double speed_limit, double stop_m, double reaction_time_s) {
  return std::min(speed_limit, speed_for(0.5 / vehicle.acceleration + 0.5 / vehicle.braking, reaction_time_s, stop_m));
}

}  // namespace

double run_time_s(const Vehicle& vehicle, double speed_limit, double distance_m) {
  assert(speed_limit > 0);
  const double peak = peak_speed(vehicle, speed_limit, distance_m, 0);
  return peak > 0 ? distance_m / peak + peak * (0.5 / vehicle.acceleration + 0.5 / vehicle.braking) : 0;
}

double run_distance_m(const Vehicle& vehicle, double speed_limit, double time_s) {
  assert(speed_limit > 0 && time_s >= 0);
  const double lost_s_per_speed = 0.5 / vehicle.acceleration + 0.5 / vehicle.braking;
  const double peak = std::min(speed_limit, time_s / (2 * lost_s_per_speed));
  return peak * (time_s - peak * lost_s_per_speed);
}

Motion motion_in_run(const Vehicle& vehicle, double speed_limit, double distance_m, double time_s) {
  assert(speed_limit > 0 && time_s >= 0);
  const double peak = peak_speed(vehicle, speed_limit, distance_m, 0);
  const double left_s = std::max(run_time_s(vehicle, speed_limit, distance_m) - time_s, 0.0);
  const double speed = std::min({vehicle.acceleration * time_s, peak, vehicle.braking * left_s});
  const double remaining_m = vehicle.braking * left_s <= peak
                                 ? speed * left_s / 2
                                 : distance_m - speed * (time_s - speed / (2 * vehicle.acceleration));
  return {static_cast<float>(remaining_m), static_cast<float>(speed)};
}

double time_to_pass_s(const Vehicle& vehicle, double speed_limit, double mark_m, double stop_m,
                      double reaction_time_s) {
  assert(mark_m >= 0 && stop_m >= mark_m);
  const double peak = peak_speed(vehicle, speed_limit, stop_m, reaction_time_s);
  const double braking_starts_m = stop_m - peak * reaction_time_s - peak * peak / (2 * vehicle.braking);
  if (mark_m <= braking_starts_m) return time_to_cover_s(vehicle, speed_limit, mark_m);
  // From there the room left is always v * reaction + v^2 / 2b, so dt = -(reaction / v + 1 / b) dv.
  const double at_mark = speed_for(0.5 / vehicle.braking, reaction_time_s, stop_m - mark_m);
  return time_to_cover_s(vehicle, speed_limit, braking_starts_m) + (peak - at_mark) / vehicle.braking +
         reaction_time_s * portable::log(peak / at_mark);
}

double room_to_pass_m(const Vehicle& vehicle, double speed_limit, double mark_m) {
  const double speed = std::min(speed_limit, std::sqrt(2 * vehicle.acceleration * mark_m));
  return speed * vehicle.reaction_time_s + speed * speed / (2 * vehicle.braking);
}

}  // namespace lodbench::traffic
