// How a car drives in the full model: as fast as its limits allow, but always able to stop at the line and behind the
// car ahead (the safe speed of Gipps, 1981, and Krauss, 1998). Positions are distances left to the next stop line.
#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>

#include "core/support/event_queue.hpp"

namespace lodbench::traffic {

inline constexpr double ticks_per_second = 100;
inline constexpr double tick_s = 1 / ticks_per_second;

/// The first tick at which the full model would notice something that happens `seconds` after tick 0.
inline Tick ticks_up(double seconds) {
  assert(seconds >= 0 && seconds * ticks_per_second < never);
  // Without SSE4, std::ceil is a call.
  const auto whole = static_cast<Tick>(seconds * ticks_per_second);
  return whole < seconds * ticks_per_second ? whole + 1 : whole;
}

inline Tick ticks_nearest(double seconds) {
  assert(seconds >= 0 && seconds * ticks_per_second < never);
  return static_cast<Tick>(std::llround(seconds * ticks_per_second));
}

struct Vehicle {
  double acceleration = 2.5;
  double braking = 4;
  double max_speed = 13.9;
  /// From front to front in a standing queue.
  double spacing_m = 6.5;
  double reaction_time_s = 0.7;
};

/// A car this close to the line has come to rest on it.
inline constexpr float at_line_m = 1e-6F;
/// As the gap to keep to a leader, this sets a car free.
inline constexpr float no_gap_m = -1e9F;

struct Motion {
  float remaining_m = 0;
  float speed = 0;
};

inline constexpr float wheelbase_m = 2.6F;

/// The law's constants for a step of `step_ticks`, in the precision of the full model.
struct DrivingLaw {
  explicit DrivingLaw(const Vehicle& vehicle, Tick step_ticks = 1)
      : half_step_s(static_cast<float>(step_ticks * tick_s / 2)),
        speed_gain(static_cast<float>(vehicle.acceleration * step_ticks * tick_s)),
        twice_braking(static_cast<float>(2 * vehicle.braking)),
        per_twice_braking(static_cast<float>(1 / (2 * vehicle.braking))),
        line_lag(static_cast<float>(vehicle.braking * step_ticks * tick_s / 2)),
        leader_lag(static_cast<float>(vehicle.braking * (step_ticks * tick_s / 2 + vehicle.reaction_time_s))),
        yaw_per_m(std::min(1 / wheelbase_m, static_cast<float>(0.5 / (vehicle.max_speed * step_ticks * tick_s)))) {
    assert(step_ticks > 0 && vehicle.acceleration > 0 && vehicle.braking > 0 && vehicle.reaction_time_s >= 0);
  }

  float half_step_s;
  float speed_gain;
  float twice_braking;
  float per_twice_braking;
  /// Braking times the delay before it starts. Drivers know where the line is, but must react to a leader.
  float line_lag;
  float leader_lag;
  /// How fast the body turns towards its path. With long steps it is held to half a radian each, or it would swing
  /// ever wider. The pose has no effect on where a car is.
  float yaw_per_m;

  /// Where the car would come to rest if it braked now.
  [[nodiscard]] float stopping_point(Motion car) const {
    return car.remaining_m - car.speed * car.speed * per_twice_braking;
  }

  /// One step, for a car that must be able to stop before `barrier_m`: its leader's stopping point plus a gap.
  /// Speed changes evenly through the step, so a free run matches the closed forms of profile.hpp.
  [[nodiscard]] Motion step(Motion car, float speed_limit, float barrier_m) const {
    assert(car.speed >= 0 && speed_limit >= 0);
    const float line_room = car.remaining_m - car.speed * half_step_s;
    const float wanted = std::min(car.speed + speed_gain, speed_limit);
    const float safe = std::min(safe_speed(line_room, line_lag), safe_speed(line_room - barrier_m, leader_lag));
    const float speed = std::max(std::min(wanted, safe), 0.0F);
    return {.remaining_m = car.remaining_m - (car.speed + speed) * half_step_s, .speed = speed};
  }

 private:
  [[nodiscard]] float safe_speed(float room_m, float lag) const {
    return std::sqrt(lag * lag + twice_braking * std::max(room_m, 0.0F)) - lag;
  }
};

}  // namespace lodbench::traffic
