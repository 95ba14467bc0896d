// How a vehicle moves: as fast as it may, but always able to stop where its driver means to and, after its headway,
// behind its leaders (the safe speed of Gipps, 1981, and Krauss, 1998).
//
// A step solves for the speed at its end, against where the leaders are at its end, with the speed changing evenly in
// between. That is the trapezoid rule. The spacing of a steady stream then does not depend on the length of the step,
// and all else only in the second order, which is why a stride of a whole second comes close to a hundred short steps.
#pragma once

#include <cassert>

#include "scenarios/traffic/commute/car.hpp"

namespace lodbench::traffic::town {

/// A vehicle that is this close to where it must stand does not creep up.
inline constexpr double settled_m = 0.25;

struct Progress {
  double x = 0;
  double speed = 0;
};

/// The state after this `share`, from 0 to 1, of the vehicle's last step.
inline Progress progress_within_step(const Car& car, double share) {
  if (share >= 1) return {car.x, car.speed};
  const double speed = car.from_speed + share * (car.speed - car.from_speed);
  const double sum = car.from_speed + car.speed;
  return {car.from_x + (car.x - car.from_x) * (sum > 0 ? share * (car.from_speed + speed) / sum : share), speed};
}

/// The highest speed at which the vehicle can go on for `delay_s`, brake, and still stop within `room_m`.
inline double safe_speed(const Car& car, double room_m, double delay_s) {
  const double lag = car.braking * delay_s;
  // The sum is twice the room, or 0 if there is none, and needs no branch.
  return std::sqrt(lag * lag + car.braking * (room_m + std::abs(room_m))) - lag;
}

/// What holds a vehicle back in one step: the least of its leaders' claims.
struct Barrier {
  /// It must be able to stop here, after its headway.
  double rest = endless;
  /// And must not touch this.
  double rear = endless;

  void add(const Car& car, const Leader& leader, Progress other) {
    const double other_rear = other.x + leader.offset_m;
    const double braking_m = other.speed * other.speed * std::min(car.per_twice_braking, leader.car->per_twice_braking);
    rest = std::min(rest, other_rear - car.gap_m + braking_m);
    rear = std::min(rear, other_rear);
  }
  /// The highest speed, up to `wanted`, at the end of a step in the first half of which the vehicle gets to `coasted`.
  [[nodiscard]] double speed_for(const Car& car, double wanted, double coasted, double half_s) const {
    const double delay_s = car.headway_s + half_s;
    if (rest - car.x < settled_m) return 0;
    // Without the square root, a follower's step need not wait for the end of its leader's.
    if (wanted * (delay_s + wanted * car.per_twice_braking) <= rest - coasted) return wanted;
    return std::min(wanted, safe_speed(car, rest - coasted, delay_s));
  }
};

/// One step. `where(leader)` gives the `Progress` of a leader's car at the end of it.
template <typename Where>
[[gnu::always_inline]] inline void take_step(Car& car, double step_s, const Where& where) {
  assert(step_s > 0 && step_s <= 1 && car.speed >= 0);
  const double half_s = step_s / 2;
  const double coasted = car.x + car.speed * half_s;
  const double gained = car.speed + car.acceleration * step_s;
  const double braked = car.speed - car.braking * step_s;
  double speed = std::max(std::min(gained, car.top_speed), braked);

  Barrier barrier;
  if (car.ahead != nullptr) barrier.add(car, Car::leader(*car.ahead, car.track_start), where(*car.ahead));
  if (!car.only_follows) {
    if (car.beyond.car != nullptr) barrier.add(car, car.beyond, where(*car.beyond.car));
    if (car.beside.car != nullptr) {
      Barrier aside;
      aside.add(car, car.beside, where(*car.beside.car));
      speed = std::min(speed, std::max(aside.speed_for(car, speed, coasted, half_s), braked));
    }
    if (car.stop_at < endless) speed = std::min(speed, safe_speed(car, car.stop_at - coasted, half_s));
    if (car.slow_at < endless)
      speed = std::min(speed, std::max(safe_speed(car, car.slow_at - coasted, half_s), car.slow_speed));
  }
  speed = barrier.speed_for(car, speed, coasted, half_s);

  double x = coasted + speed * half_s;
  // A vehicle that reaches its top speed within the step holds it for the rest.
  if (speed == car.top_speed && speed > car.speed)
    x += (speed - car.speed) * (gained - speed) * car.per_twice_acceleration;
  car.from_x = car.x;
  car.from_speed = car.speed;
  car.x = std::max(car.x, std::min(std::min(x, car.stop_at), std::min(barrier.rest, barrier.rear)));
  car.speed = speed;
  assert(std::isfinite(car.x) && std::isfinite(car.speed));
}

}  // namespace lodbench::traffic::town
