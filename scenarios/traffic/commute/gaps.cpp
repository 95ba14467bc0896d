#include "scenarios/traffic/commute/gaps.hpp"

namespace lodbench::traffic::town {

Gap::Gap(const Occupancy& occupancy, const Car& car, const Course& on_lane, Car* near)
    : course(on_lane),
      ahead(occupancy.ahead_of(course.track, car.x - course.start, near)),
      behind(ahead != nullptr ? ahead->behind : occupancy.file(course.track).first) {
  const double limit = occupancy.track(course.track).speed_limit;
  const double horizon = car.x + car.gap_m + limit * (2 + limit * car.per_twice_braking);
  leader = ahead != nullptr ? Car::leader(*ahead, course.start) : occupancy.first_beyond(car, course, horizon);
}

bool can_follow(const Car& follower, const Car& leader, double distance_m) {
  // A driver puts up with half of the usual gap for a moment, and with easing off by this much, in m/s.
  constexpr double easing = 1;
  const double spare_m = distance_m - follower.gap_m / 2;
  const double speed = std::max(follower.speed - easing, 0.0);
  const double leader_m = leader.speed * leader.speed * std::min(follower.per_twice_braking, leader.per_twice_braking);
  return spare_m >= 0 && speed * (follower.headway_s + speed * follower.per_twice_braking) <= spare_m + leader_m;
}

bool is_clear_behind(const Occupancy& occupancy, const Car& car, const Gap& gap) {
  bool is_clear = true;
  each_follower(occupancy, car, gap, [&](const Car& follower, double distance_m) {
    is_clear = is_clear && (&follower == &car || can_follow(follower, car, distance_m));
    return true;
  });
  return is_clear;
}

double line_on(const Occupancy& occupancy, const Junctions& junctions, const Car& car, const Course& course) {
  const LaneChoice& choice = *course.choice;
  if (const Stop* stop = car.stop_on(choice)) return course.start + stop->end_m;
  if (choice.path != absent && junctions.rule(choice.path) != Rule::go)
    return course.start + occupancy.track(course.track).length_m;
  return course.start + choice.free_m;
}

}  // namespace lodbench::traffic::town
