// When, and how fast, a vehicle gets from one place to the next, in closed form.
#pragma once

#include <cmath>

#include "scenarios/traffic/commute/drivers.hpp"

namespace lodbench::traffic::town {

/// A vehicle's front passes some place. The time counts from the start of the run.
struct Moment {
  double time_s = -endless;
  double speed = 0;
};

/// At the end of `distance_m`, over which the vehicle speeds up to at most `top`, and then brakes to at most `last`.
inline Moment drive(const Driver& driver, Moment from, double distance_m, double top, double last) {
  if (distance_m <= 0) return {from.time_s, std::min(from.speed, last)};
  last = std::min(last, top);
  const double first = std::min(from.speed, top);
  // The distance as if the vehicle had started from rest, and were to brake on to rest.
  const double from_rest_m = distance_m + first * first * driver.per_twice_acceleration;
  const double to_rest_m = from_rest_m + last * last * driver.per_twice_braking;
  const double per_square = driver.per_twice_acceleration + driver.per_twice_braking;
  double peak = top;
  if (to_rest_m < top * top * per_square) {
    peak = std::sqrt(std::min(2 * driver.acceleration * from_rest_m, to_rest_m / per_square));
    last = std::min(last, peak);
  }
  const double gain = std::max(peak - first, 0.0);
  const double loss = peak - last;
  const double lost_m = gain * gain * driver.per_twice_acceleration + loss * loss * driver.per_twice_braking;
  return {from.time_s + (distance_m + lost_m) / peak, last};
}

/// How a vehicle went on from a place that it passed, as far as others need to know.
struct Trail {
  Moment start{};
  /// It speeds up to its pace. Both are those of its platoon, if it was following.
  double acceleration = 1;
  double pace = 1;
  double length_m = 0;

  [[nodiscard]] Moment after(double distance_m) const {
    if (start.speed >= pace || distance_m <= 0) return {start.time_s + std::max(distance_m, 0.0) / pace, start.speed};
    const double reach = 2 * acceleration * distance_m;
    const double reached = std::min(std::sqrt(start.speed * start.speed + reach), pace);
    const double gain = reached - start.speed;
    return {start.time_s + (reach + gain * gain) / (2 * acceleration * reached), reached};
  }
};

/// The soonest that `driver` can pass the place where the trail starts. A follower copies its leader's way, a vehicle
/// further back and a headway later (Newell, 2002). While both speed up, the driving law lets it keep closer, as it
/// counts on the longer way that its faster leader needs to stop: the share braking / (braking + acceleration) is left.
inline Moment follow(const Driver& driver, const Trail& leader) {
  const Moment clear = leader.after(leader.length_m + driver.gap_m);
  const double share = clear.speed < leader.pace ? driver.braking / (driver.braking + driver.acceleration) : 1;
  return {clear.time_s + share * driver.headway_s, clear.speed};
}

/// For a vehicle that could be somewhere at `own`, and may not be there before `bound`.
inline Moment held_back(const Driver& driver, Moment own, Moment bound) {
  return {bound.time_s, std::min(bound.speed, own.speed + driver.acceleration * (bound.time_s - own.time_s))};
}

}  // namespace lodbench::traffic::town
