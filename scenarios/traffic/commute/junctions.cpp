#include "scenarios/traffic/commute/junctions.hpp"

#include <cassert>
#include <tuple>

#include "scenarios/traffic/commute/habits.hpp"

namespace lodbench::traffic::town {
namespace {

/// Few drivers are faster than this, as a multiple of the limit.
constexpr double fastest_factor = 1.3;
constexpr double at_the_line_m = 0.5;

/// Whether the vehicle has passed the place on its path at which it might still have to wait.
bool is_under_way(const Car& car, const Track& path) {
  return car.along_m() >= path.wait_m;
}

/// Whether others can count on it not to get further than `distance_m` for now.
bool stays_back(const Car& car, double distance_m) {
  return (car.hold >= Hold::priority && car.stop_at <= car.x + distance_m) ||
         (car.hold == Hold::queue && car.is_standing());
}

}  // namespace

Junctions::Junctions(const Town& town, const Occupancy& occupancy)
    : town_(town), occupancy_(occupancy), lights_(town), claimed_s_(town.network.tracks.size(), absent) {}

void Junctions::begin_second(std::uint32_t now_s) {
  assert(now_s == now_s_ || now_s == now_s_ + 1);
  now_s_ = now_s;
  lights_.begin_second(now_s);
}

/// There is room if the vehicle would fit behind all those ahead of it once they had closed up on one that stands.
bool Junctions::has_room_beyond(const Car& car, Course course) const {
  const double cleared = course.start + occupancy_.track(course.track).length_m;
  double needed = cleared + car.length_m + car.gap_m;
  if (course.choice->lane == car.track) {
    for (const Car* other = car.ahead; other != nullptr; other = other->ahead)
      needed += other->choice->path == course.track ? other->length_m + other->gap_m : 0;
  }
  do {
    const Track& track = occupancy_.track(course.track);
    for (const Car* other = occupancy_.file(course.track).last; other != nullptr; other = other->ahead) {
      const double rear = course.start + other->along_m() - other->length_m;
      if (rear >= needed) return true;
      // One that waits within the junction for a gap says nothing about the road beyond.
      if (other->is_standing() && is_under_way(*other, track)) return false;
      needed += other->length_m + other->gap_m;
    }
  } while (course.advance(occupancy_.track(course.track).length_m) && course.start < needed);
  return true;
}

/// Whether somebody in the junction would still be in the way, between `from_m` and `to_m` along the path.
bool Junctions::is_crossed(const Car& car, const Course& course, double from_m, double to_m, bool yields) const {
  if (occupancy_.file(course.track).foes == 0) return false;
  const Track& path = occupancy_.track(course.track);
  for (const Conflict& conflict : path.conflicts) {
    const Car* other = occupancy_.file(conflict.path).first;
    if (other == nullptr || conflict.own_m < from_m || conflict.own_m > to_m || (conflict.merges && !yields)) continue;
    const Track& other_path = occupancy_.track(conflict.path);
    const double distance_m = course.start + conflict.own_m - car.x;
    for (; other != nullptr && is_under_way(*other, other_path); other = other->behind) {
      const double short_m = conflict.other_m - other->along_m();
      const double to_clear_m = short_m + crossing_reach_m + other->length_m;
      bool is_in_the_way = short_m > distance_m;
      if (!conflict.merges && other->hold == Hold::queue && other->is_standing()) {
        is_in_the_way = to_clear_m > 0 && short_m < crossing_reach_m;
      } else if (!conflict.merges) {
        is_in_the_way = other->time_for(to_clear_m, other->top_speed) >
                        car.time_for(distance_m - crossing_reach_m, car.top_speed_on(path));
      }
      if (is_in_the_way) return true;
    }
  }
  return false;
}

/// Whether somebody will enter the path `within_s`. For those who could brake, that time is cut to its share
/// `patience`.
bool Junctions::is_coming(Index path, double within_s, double patience) const {
  const Track& track = occupancy_.track(path);
  const Car* last = occupancy_.file(path).last;
  if (last != nullptr && !is_under_way(*last, track)) {
    while (last->ahead != nullptr && !is_under_way(*last->ahead, track)) last = last->ahead;
    return !stays_back(*last, track.wait_m);
  }
  const Rule own = rule(path);
  if (own == Rule::red) return false;
  const bool is_yellow = own == Rule::yellow || own == Rule::yellow_give_way;
  const double range_m = within_s * fastest_factor * occupancy_.track(track.from).speed_limit;
  bool is_found = false;
  occupancy_.each_approaching(path, range_m, [&](const Car& other, double distance_m, bool is_bound_here) {
    if (stays_back(other, distance_m + track.wait_m)) return Search::leave_branch;
    if (!is_bound_here) return Search::go_on;
    const bool could_brake = other.can_stop_within(distance_m);
    is_found = !(is_yellow && could_brake) &&
               other.time_for(distance_m, other.top_speed) < within_s * (could_brake ? patience : 1);
    return is_found ? Search::end : Search::leave_branch;
  });
  return is_found;
}

/// Whether somebody will take the path before long, and at more than this speed.
bool Junctions::is_bearing_down(Index path, double joining_speed) const {
  const Rule own = rule(path);
  if (own != Rule::go && own != Rule::zip) return false;
  const Track& track = occupancy_.track(path);
  const Track& lane = occupancy_.track(track.from);
  const double range_m = std::min(lane.length_m + about_to_enter_s * lane.speed_limit, hesitating_s * lane.speed_limit);
  bool is_found = false;
  occupancy_.each_approaching(path, range_m, [&](const Car& other, double distance_m, bool is_bound_here) {
    if (stays_back(other, distance_m)) return Search::leave_branch;
    is_found = is_bound_here && other.top_speed_on(track) > joining_speed;
    return is_found ? Search::end : Search::go_on;
  });
  return is_found;
}

/// At an all-way stop: whether somebody has stood at the line of that path for longer than `car` has at its own.
bool Junctions::came_first(Index path, const Car& car) const {
  const Car* other = occupancy_.file(occupancy_.track(path).from).first;
  return other != nullptr && other != &car && other->choice->path == path && other->is_standing() &&
         other->track_end - other->x < at_the_line_m && other->hold != Hold::no_room && other->hold != Hold::queue &&
         other->hold != Hold::stop && std::tie(other->moved_s, other->track) < std::tie(car.moved_s, car.track);
}

/// For a line that is `line_m` into the path.
Hold Junctions::give_way(const Car& car, const Course& course, double line_m) const {
  const Track& path = occupancy_.track(course.track);
  // The driver decides in the second in which the junction comes into sight.
  if (course.start + line_m - car.x > path.sight_m + at_the_line_m + car.speed) return Hold::sight;
  const bool takes_turns = rule(course.track) == Rule::all_way_stop;
  const double cleared_s = car.time_for(course.start + path.length_m + car.length_m - car.x, car.top_speed_on(path));
  const double patience = 1 - std::clamp(car.impatience + (now_s_ - car.moved_s) / town_.impatient_after_s, 0.0, 1.0);
  const bool hesitates =
      !takes_turns && car.is_standing() && town_.impatient_after_s < endless && patience > 1 - impatience_to_join;
  const double joining_speed =
      hesitates ? std::min(car.top_speed_on(path), std::sqrt(2 * car.acceleration * (path.length_m + car.length_m)))
                : 0;
  bool is_claimed = false;
  for (const Conflict& conflict : path.conflicts) {
    is_claimed = is_claimed || claimed_s_[conflict.path] == now_s_;
    if (takes_turns ? came_first(conflict.path, car)
                    : conflict.yields && is_coming(conflict.path, cleared_s + time_gap_s, patience))
      return Hold::priority;
    if (hesitates && conflict.yields && conflict.merges && is_bearing_down(conflict.path, joining_speed))
      return Hold::priority;
  }
  return is_claimed || is_crossed(car, course, line_m, endless, true) ? Hold::crossing : Hold::none;
}

Hold Junctions::check_entry(const Car& car, const Course& course) const {
  assert(course.is_on_path());
  const Rule own = rule(course.track);
  const double distance_m = course.start - car.x;
  // For a red light, a driver brakes twice as hard as usual if need be.
  if (own == Rule::red && car.can_stop_within(2 * distance_m)) return Hold::signal;
  if (!car.can_stop_within(distance_m)) return Hold::none;
  if (own == Rule::yellow || own == Rule::yellow_give_way) return Hold::signal;
  if ((own == Rule::stop || own == Rule::all_way_stop) && !(car.is_standing() && distance_m < at_the_line_m))
    return Hold::sight;
  const Track& path = occupancy_.track(course.track);
  if (path.keeps_clear && !has_room_beyond(car, course)) return Hold::no_room;
  if (path.wait_m == 0 && gives_way(course.track)) return give_way(car, course, 0);
  return is_crossed(car, course, 0, path.wait_m > 0 ? path.wait_m : endless, false) ? Hold::crossing : Hold::none;
}

Hold Junctions::within(const Car& car, const Course& course) const {
  const double wait_m = occupancy_.track(course.track).wait_m;
  assert(course.is_on_path() && wait_m > 0);
  if (!car.can_stop_within(course.start + wait_m - car.x)) return Hold::none;
  const bool yields = gives_way(course.track);
  if (yields && occupancy_.track(course.track).seeks_gap_within) return give_way(car, course, wait_m);
  return is_crossed(car, course, wait_m, endless, yields) ? Hold::crossing : Hold::none;
}

Leader Junctions::merging_leader(const Car& car, const Course& course) const {
  const bool zips = rule(course.track) == Rule::zip;
  if (occupancy_.file(course.track).foes == 0 && !zips) return {};
  const Track& path = occupancy_.track(course.track);
  const double joint = course.start + path.length_m;
  Leader leader;
  for (const Conflict& conflict : path.conflicts) {
    if (!conflict.merges) continue;
    const Track& other_path = occupancy_.track(conflict.path);
    const double start = joint - other_path.length_m;
    if (Car* other = occupancy_.ahead_of(conflict.path, std::max(car.x - start + 1e-6, other_path.wait_m)))
      car.keep_nearer(leader, Car::leader(*other, start));
    if (!zips) continue;
    // Of two that are exactly level, the one on the path with the lower number goes first.
    const double lane_start = start - occupancy_.track(other_path.from).length_m;
    Car* other =
        occupancy_.ahead_of(other_path.from, car.x - lane_start + (conflict.path < course.track ? -1e-6 : 1e-6));
    if (other != nullptr && other->choice->path == conflict.path)
      car.keep_nearer(leader, Car::leader(*other, lane_start));
  }
  return leader;
}

}  // namespace lodbench::traffic::town
