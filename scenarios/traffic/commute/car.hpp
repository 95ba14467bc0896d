// A vehicle on its way through a town. Its place `x` is an odometer: the distance that its front has come, in metres.
// All other places in a `Car` are readings of that same odometer. Times are seconds from the start of the run.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "scenarios/traffic/commute/drivers.hpp"

namespace lodbench::traffic::town {

/// A vehicle that is slower than this is standing.
inline constexpr double standing_speed = 0.1;
/// Vehicles stop this short of a line, so that rounding never takes them over it.
inline constexpr double short_of_line_m = 0.05;

/// Why a driver means to stop. From `priority` on, others need not expect the vehicle to come.
enum class Hold : std::uint8_t {
  none,
  /// Behind a vehicle that stands, or that will stop on this lane.
  queue,
  /// Not yet near enough to see whether the way is free, or not yet at rest at a stop sign.
  sight,
  /// Somebody is in the junction.
  crossing,
  /// Somebody with priority is coming.
  priority,
  signal,
  /// The road beyond the junction is full.
  no_room,
  wrong_lane,
  /// A planned stop.
  stop,
};

struct Car;

/// A vehicle to stay behind. Its rear is at `car->x + offset_m` on the follower's odometer.
struct Leader {
  Car* car = nullptr;
  double offset_m = 0;
};

/// What every second reads lies together, so that most vehicles cost three cache lines.
struct alignas(64) Car : Driver {
  /// At the end of the step that was worked out last, and at its start.
  double x = 0;
  double speed = 0;
  double from_x = 0;
  double from_speed = 0;

  /// Its neighbours on the track. Tracks change hands on whole seconds, so in between `x` may be past `track_end`.
  Car* ahead = nullptr;
  Car* behind = nullptr;
  double track_start = 0;
  /// The first place at which the driver has more to heed than the vehicle ahead.
  double heed_at = 0;
  /// Where it leaves the track: at its end, or by arriving.
  double leave_at = 0;
  /// On this track.
  double top_speed = 0;

  /// The last seconds in which it was not standing, and in which it changed lanes.
  std::uint32_t moved_s = 0;
  std::uint32_t changed_s = 0;
  /// It has yet to get its turn to move in this second.
  bool is_due = false;
  /// It is moved in short steps in this second.
  bool is_driven = false;
  bool may_change_lanes = false;
  /// It has a planned stop on this road, or is trying to reach a lane that its route calls for.
  bool has_errand = false;

  // What the driver made of the way ahead, at the start of this second.
  Hold hold = Hold::none;
  /// It stands, and nothing can move it in this second.
  bool rests = false;
  /// Only the vehicle ahead on its track matters. It then has no other leader, and no lower limit ahead.
  bool only_follows = true;
  double stop_at = endless;
  /// A lower limit ahead, and where the vehicle would come to rest if it met that limit and braked on.
  double slow_speed = 0;
  double slow_at = endless;
  /// The nearest leader on a later track.
  Leader beyond{};
  /// One in another lane or path that it falls in behind, braking no harder than usual.
  Leader beside{};

  double track_end = 0;
  /// Who was next to it when it last looked, towards the kerb and away from it. A search starts there.
  std::array<Car*, 2> neighbours{};
  /// Absent while it is off the road.
  Index track = absent;
  /// Rises whenever it leaves the road, which shows that what others remember of it is out of date.
  std::uint32_t stint = 0;
  /// For its lane; on a path, for the lane that it came from.
  const LaneChoice* choice = nullptr;
  /// When it leaves the first of its stops, once it has arrived there.
  double leaves_stop_s = endless;

  [[nodiscard]] double along_m() const { return x - track_start; }
  [[nodiscard]] bool is_standing() const { return speed < standing_speed; }
  [[nodiscard]] double braking_m() const { return speed * speed * per_twice_braking; }
  /// A vehicle that is braking for a line is always just able to, hence the margin.
  [[nodiscard]] bool can_stop_within(double distance_m) const { return braking_m() <= distance_m + short_of_line_m; }
  /// `other` as a leader, if the start of its track is at `start` on this odometer.
  [[nodiscard]] static Leader leader(Car& other, double start) {
    return {&other, start - other.track_start - other.length_m};
  }
  /// Where the leader's rear would come to rest if it braked now, at least as hard as this vehicle can.
  [[nodiscard]] double rest_of(const Leader& other) const {
    return other.car->x + other.offset_m +
           other.car->speed * other.car->speed * std::min(per_twice_braking, other.car->per_twice_braking);
  }
  /// Keeps in `held` whichever of the two leaders asks more of this vehicle.
  void keep_nearer(Leader& held, const Leader& other) const {
    if (other.car != nullptr && other.car != this && (held.car == nullptr || rest_of(other) < rest_of(held)))
      held = other;
  }
  void fall_in_behind(const Leader& other) {
    keep_nearer(beside, other);
    only_follows = false;
  }
  /// It must be no faster than `limit` at `place`.
  void slow_down(double place, double limit) {
    const double rest = place + limit * limit * per_twice_braking;
    if (rest >= slow_at) return;
    slow_at = rest;
    slow_speed = limit;
  }
  /// How long it needs for this distance, accelerating up to `limit`.
  [[nodiscard]] double time_for(double distance_m, double limit) const {
    if (distance_m <= 0) return 0;
    if (speed >= limit) return distance_m / speed;
    const double reached = std::min(std::sqrt(speed * speed + 2 * acceleration * distance_m), limit);
    const double gain = reached - speed;
    return (distance_m + gain * gain * per_twice_acceleration) / reached;
  }
};

/// A walk along the tracks that a vehicle will take if it changes no lane.
struct Course {
  const LaneChoice* choice;
  Index track;
  /// Of that track, on the vehicle's odometer.
  double start;

  [[nodiscard]] static Course of(const Car& car) { return {car.choice, car.track, car.track_start}; }
  [[nodiscard]] bool is_on_path() const { return track != choice->lane; }
  /// Goes on from a track of this length. False, and no change, where the route ends or the lane leads nowhere.
  bool advance(double length_m) {
    if (is_on_path()) {
      choice += choice->onward;
      track = choice->lane;
    } else if (choice->path != absent) {
      track = choice->path;
    } else {
      return false;
    }
    start += length_m;
    return true;
  }
};

}  // namespace lodbench::traffic::town
