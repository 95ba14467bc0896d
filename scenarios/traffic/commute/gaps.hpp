// Whether a vehicle fits into a lane at some place, as it must to change lanes or to enter the network.
#pragma once

#include "scenarios/traffic/commute/junctions.hpp"

namespace lodbench::traffic::town {

/// The place that a vehicle would have on a lane, with its odometer as it is, and those it would be between.
struct Gap {
  /// The vehicle is on another lane, or off the road. `near` is as for `Occupancy::ahead_of`.
  Gap(const Occupancy& occupancy, const Car& car, const Course& on_lane, Car* near = nullptr);

  Course course;
  /// Its neighbours on the lane itself.
  Car* ahead;
  Car* behind;
  /// The one ahead, or else the first on a later track that is near enough to matter.
  Leader leader;
};

/// Whether `follower` could go on without braking much, if it were `distance_m` behind the rear of `leader`.
bool can_follow(const Car& follower, const Car& leader, double distance_m);

/// Calls `visit(follower, distance_m)`, with the distance to the rear of `car`, for those who would come up behind it,
/// from the nearest on, until it returns true. Where roads join before the lane, that is done for each.
template <typename Visit>
void each_follower(const Occupancy& occupancy, const Car& car, const Gap& gap, const Visit& visit) {
  const double rear_m = car.x - gap.course.start - car.length_m;
  for (Car* other = gap.behind; other != nullptr; other = other->behind) {
    if (visit(*other, rear_m - other->along_m())) return;
  }
  const double limit = occupancy.track(gap.course.track).speed_limit;
  const double range_m = limit * (2 + limit * car.per_twice_braking) - rear_m;
  if (range_m <= 0) return;
  occupancy.each_approaching(gap.course.track, range_m, [&](Car& other, double distance_m, bool is_bound_here) {
    if (other.stop_at <= other.x + distance_m + std::min(rear_m, 0.0)) return Search::leave_branch;
    // A body that reaches back over the lane's start is in the way of those who are level with it, wherever they go.
    return (is_bound_here || distance_m < -rear_m) && visit(other, rear_m + distance_m) ? Search::leave_branch
                                                                                        : Search::go_on;
  });
}

/// Whether nobody behind would have to brake much.
bool is_clear_behind(const Occupancy& occupancy, const Car& car, const Gap& gap);

/// The place on the vehicle's odometer at which it may have to stop, if it took this lane; endless if there is none.
double line_on(const Occupancy& occupancy, const Junctions& junctions, const Car& car, const Course& course);

}  // namespace lodbench::traffic::town
