#include "scenarios/traffic/commute/lookout.hpp"

#include "scenarios/traffic/commute/habits.hpp"

namespace lodbench::traffic::town {
namespace {

/// Returns whether the vehicle may go on.
bool heed(Car& car, Hold hold, double line) {
  if (hold == Hold::none) return true;
  car.hold = hold;
  if (hold == Hold::signal) line = std::max(line - short_of_signal_m, std::min(car.x + car.braking_m(), line));
  car.stop_at = std::max(line - short_of_line_m, car.x);
  return false;
}

bool is_stuck_behind(const Car& car, const Leader& leader) {
  return leader.car != nullptr && leader.car->is_standing() &&
         leader.car->x + leader.offset_m - car.gap_m - car.x < 2 * settled_m;
}

void heed_limit(Car& car, const Track& track, double start) {
  const double limit = car.top_speed_on(track);
  if (limit < std::max(car.top_speed, car.speed)) car.slow_down(start, limit);
}

void heed_sight(Car& car, const Track& path, double line) {
  const double left_m = unbraked_share * path.sight_m;
  if (car.x < line - left_m) car.slow_down(line - left_m, std::sqrt(2 * car.braking * left_m));
}

}  // namespace

bool Lookout::scan_entry(Car& car, const Course& course, Index& claimed) const {
  if (!heeds_junctions_) return true;
  if (!heed(car, junctions_.before(car, course), course.start)) return false;
  const Track& path = occupancy_.track(course.track);
  if (junctions_.gives_way(course.track) && path.wait_m == 0) {
    claimed = course.track;
    heed_sight(car, path, course.start);
  }
  return true;
}

bool Lookout::scan_path(Car& car, const Course& course, double horizon, Index& claimed) const {
  const double wait_m = occupancy_.track(course.track).wait_m;
  const double line = course.start + wait_m;
  if (heeds_junctions_ && wait_m > 0 && car.x < line) {
    if (line > horizon || !heed(car, junctions_.within(car, course), line)) return false;
    if (junctions_.gives_way(course.track) && occupancy_.track(course.track).seeks_gap_within) {
      claimed = course.track;
      heed_sight(car, occupancy_.track(course.track), line);
    }
  }
  car.keep_nearer(car.beside, junctions_.merging_leader(car, course));
  return true;
}

bool Lookout::scan_lane(Car& car, const Course& course) {
  const Stop* stop = car.stop_on(*course.choice);
  return stop == nullptr ||
         heed(car, stop->lane == course.track ? Hold::stop : Hold::wrong_lane, course.start + stop->end_m);
}

void Lookout::scan(Car& car, double horizon) {
  Course course = Course::of(car);
  Index claimed = absent;
  while (course.is_on_path() ? scan_path(car, course, horizon, claimed) : scan_lane(car, course)) {
    const double length_m = occupancy_.track(course.track).length_m;
    // The lane after a path always counts, as a long vehicle that came by another path may reach back from it.
    if (!course.is_on_path() && course.start + length_m > horizon) break;
    if (!course.advance(length_m)) {
      if (course.choice->free_m < static_cast<float>(endless)) heed(car, Hold::wrong_lane, course.start + length_m);
      break;
    }
    if (course.is_on_path() && !scan_entry(car, course, claimed)) break;
    heed_limit(car, occupancy_.track(course.track), course.start);
    car.keep_nearer(car.beyond, occupancy_.tail(course.track, course.start));
  }
  if (car.is_standing()) {
    car.rests = car.speed == 0 && car.stop_at - car.x < 1e-6;
    if (!car.rests && (is_stuck_behind(car, car.beyond) || is_stuck_behind(car, car.beside) ||
                       (car.ahead != nullptr && is_stuck_behind(car, Car::leader(*car.ahead, car.track_start))))) {
      car.hold = Hold::queue;
      return;
    }
  }
  if (claimed != absent && !car.rests) junctions_.claim(claimed);
}

}  // namespace lodbench::traffic::town
