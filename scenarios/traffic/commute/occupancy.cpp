#include "scenarios/traffic/commute/occupancy.hpp"

#include <cassert>
#include <utility>

namespace lodbench::traffic::town {

Occupancy::Occupancy(const Network& network)
    : tracks_(network.tracks), files_(tracks_.size()), occupied_((tracks_.size() + 63) / 64) {}

Car* Occupancy::ahead_of(Index number, double along_m, Car* near) const {
  Car* car = near != nullptr && near->track == number ? near : files_[number].last;
  while (car != nullptr && car->along_m() < along_m) car = car->ahead;
  while (car != nullptr && car->behind != nullptr && car->behind->along_m() >= along_m) car = car->behind;
  return car;
}

void Occupancy::update_heed(Car& car) const {
  const Stop* stop = car.stop_on(*car.choice);
  const bool is_last = car.choice->hop + 1 == car.itinerary->hops();
  car.leave_at = is_last ? car.track_start + car.arrival_m - 2 * short_of_line_m : car.track_end;
  car.has_errand = stop != nullptr || (car.may_change_lanes && car.choice->to_best != 0);
  car.heed_at = car.track_end;
  if (tracks_[car.track].is_path()) {
    car.heed_at = car.track_start;
  } else if (stop != nullptr) {
    car.heed_at = car.track_start + stop->end_m - 2 * short_of_line_m;
  }
}

void Occupancy::put(Car& car, const Course& course) {
  assert(car.track == absent && car.ahead == nullptr && car.behind == nullptr);
  assert(course.choice->is_allowed && (course.track == course.choice->lane || course.track == course.choice->path));
  const Track& onto = tracks_[course.track];
  car.choice = course.choice;
  car.track = course.track;
  car.track_start = course.start;
  car.track_end = course.start + onto.length_m;
  car.top_speed = car.top_speed_on(onto);
  car.may_change_lanes = !onto.is_path() && (car.choice->to_inner != 0 || car.choice->to_outer != 0);
  update_heed(car);

  File& own = files_[car.track];
  car.ahead = ahead_of(car.track, car.along_m());
  car.behind = std::exchange(car.ahead != nullptr ? car.ahead->behind : own.first, &car);
  (car.behind != nullptr ? car.behind->ahead : own.last) = &car;
  if (car.behind != nullptr) own.last_resting = nullptr;
  car.rests = false;
  ++own.cars;
  occupied_[car.track / 64] |= std::uint64_t{1} << (car.track % 64);
  for (const Conflict& conflict : onto.conflicts) ++files_[conflict.path].foes;
}

void Occupancy::take(Car& car) {
  assert(car.track != absent && files_[car.track].cars > 0);
  File& own = files_[car.track];
  (car.ahead != nullptr ? car.ahead->behind : own.first) = car.behind;
  (car.behind != nullptr ? car.behind->ahead : own.last) = car.ahead;
  own.last_resting = nullptr;
  if (--own.cars == 0) occupied_[car.track / 64] &= ~(std::uint64_t{1} << (car.track % 64));
  for (const Conflict& conflict : tracks_[car.track].conflicts) --files_[conflict.path].foes;
  car.track = absent;
  car.ahead = car.behind = nullptr;
}

void Occupancy::take_at_end(Car& car) {
  assert(car.x >= car.track_end);
  File& own = files_[car.track];
  own.gone = &car;
  own.gone_at = car.track_end;
  own.gone_stint = car.stint;
  take(car);
}

void Occupancy::take_off_road(Car& car) {
  take(car);
  ++car.stint;
}

bool Occupancy::is_in_order(Index number) const {
  const File& own = files_[number];
  const Car* ahead = nullptr;
  std::uint32_t cars = 0;
  for (const Car* car = own.first; car != nullptr && cars <= own.cars; ahead = std::exchange(car, car->behind)) {
    ++cars;
    if (car->track != number || car->ahead != ahead || !(car->speed >= 0) || !std::isfinite(car->x)) return false;
    // Two odometers round differently.
    if (ahead != nullptr && car->along_m() > ahead->along_m() + 1e-6) return false;
  }
  return ahead == own.last && cars == own.cars;
}

bool Occupancy::validate() const {
  for (Index number = 0; number < files_.size(); ++number) {
    std::uint32_t foes = 0;
    for (const Conflict& conflict : tracks_[number].conflicts) foes += files_[conflict.path].cars;
    const bool is_marked = (occupied_[number / 64] >> (number % 64) & 1U) != 0;
    if (foes != files_[number].foes || is_marked != (files_[number].cars > 0) || !is_in_order(number)) return false;
  }
  return true;
}

Leader Occupancy::first_beyond(const Car& car, Course course, double horizon) const {
  Leader leader = overhang(course.track, course.start + tracks_[course.track].length_m);
  while ((leader.car == nullptr || leader.car == &car) && course.advance(tracks_[course.track].length_m) &&
         course.start < horizon)
    leader = tail(course.track, course.start);
  return leader.car == &car ? Leader() : leader;
}

}  // namespace lodbench::traffic::town
