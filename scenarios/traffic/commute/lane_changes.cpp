#include "scenarios/traffic/commute/lane_changes.hpp"

#include <cassert>
#include <cstdlib>

#include "scenarios/traffic/commute/habits.hpp"

namespace lodbench::traffic::town {
namespace {

/// However long the queue there is, nobody tries from further off than this.
constexpr double farthest_trying_m = 1000;
/// Two who each stand where the other must go change places. After this long they do so even if it is a squeeze.
constexpr std::uint32_t squeezing_after_s = 20;

Course course_beside(const Car& car, int offset) {
  assert(offset != 0 && car.track == car.choice->lane && car.choice[offset].hop == car.choice->hop);
  return {car.choice + offset, car.choice[offset].lane, car.track_start};
}

double distance_to(const Car& car, const Leader& leader) {
  return leader.car->x + leader.offset_m - car.x;
}

double promised_m(const Car& car, const Leader& leader) {
  const double free_m = car.top_speed * passing_foresight_s;
  if (leader.car == nullptr) return free_m;
  return std::min(free_m, distance_to(car, leader) + leader.car->speed * passing_foresight_s);
}

/// Whether `car` would overlap nobody in the place of `other`, on the lane beside it.
bool fits_in_place_of(const Car& car, const Car& other) {
  return (other.ahead == nullptr || other.ahead->along_m() - other.ahead->length_m >= car.along_m()) &&
         (other.behind == nullptr || car.along_m() - car.length_m >= other.behind->along_m());
}

}  // namespace

/// The length that the vehicles on this lane, and on those that follow it `within_m` of its start, take when they
/// stand.
double LaneChanges::queue_m(const Car& car, const LaneChoice& lane, double within_m) const {
  Course course{&lane, lane.lane, 0};
  std::uint32_t cars = 0;
  do {
    cars += occupancy_.file(course.track).cars;
  } while (course.advance(occupancy_.track(course.track).length_m) && course.start < within_m);
  return cars * (car.length_m + car.gap_m);
}

LaneChanges::Need LaneChanges::need_on(const Car& car, const LaneChoice& lane, double foresight) const {
  const Stop* stop = car.stop_on(lane);
  const int lanes = stop != nullptr ? static_cast<int>(stop->lane) - static_cast<int>(lane.lane) : lane.to_best;
  if (lanes == 0) return {};
  const std::int8_t offset = lanes < 0 ? lane.to_inner : lane.to_outer;
  const double left_m = (stop != nullptr ? stop->end_m : lane.free_m) - car.along_m();
  if (left_m > foresight * std::abs(lanes) * farthest_trying_m) return {};
  // Where the other lane has a queue, the place to join it is its end.
  const double queued_m = queue_m(car, (&lane)[offset], car.along_m() + left_m);
  if (left_m > foresight * (std::abs(lanes) * (trying_s * car.top_speed + insisting_m) + queued_m)) return {};
  return {offset, left_m < std::abs(lanes) * (insisting_s * car.speed + insisting_m) + queued_m / 2};
}

Gap LaneChanges::gap_beside(Car& car, int offset) const {
  Car*& neighbour = car.neighbours[offset > 0 ? 1 : 0];
  const Gap gap(occupancy_, car, course_beside(car, offset), neighbour);
  neighbour = gap.ahead != nullptr ? gap.ahead : gap.behind;
  return gap;
}

bool LaneChanges::fits(const Car& car, const Gap& gap) const {
  return (gap.leader.car == nullptr || can_follow(car, *gap.leader.car, distance_to(car, gap.leader))) &&
         car.can_stop_within(line_on(occupancy_, junctions_, car, gap.course) - car.x) &&
         is_clear_behind(occupancy_, car, gap);
}

void LaneChanges::change(Car& car, const Course& course, std::uint32_t now_s) {
  Car* follower = car.behind;
  occupancy_.take(car);
  occupancy_.put(car, course);
  car.changed_s = now_s;
  lookout_.look(car);
  if (follower != nullptr) lookout_.look(*follower);
}

void LaneChanges::pass(Car& car, std::uint32_t now_s) {
  assert(car.ahead != nullptr);
  double to_beat_m = promised_m(car, Car::leader(*car.ahead, car.track_start)) + passing_gain_m;
  int best = 0;
  for (const int offset : {int{car.choice->to_outer}, int{car.choice->to_inner}}) {
    if (offset == 0 || to_beat_m >= promised_m(car, {})) continue;
    const Gap gap = gap_beside(car, offset);
    if (promised_m(car, gap.leader) <= to_beat_m || need_on(car, car.choice[offset], staying_foresight).offset != 0 ||
        !fits(car, gap))
      continue;
    to_beat_m = promised_m(car, gap.leader);
    best = offset;
  }
  if (best != 0) change(car, course_beside(car, best), now_s);
}

bool LaneChanges::swap_with(Car& car, Car* other, std::uint32_t now_s) {
  if (other == nullptr || !car.is_standing() || !other->is_standing() || !other->may_change_lanes) return false;
  const double apart_m = other->along_m() - car.along_m();
  if (apart_m > other->length_m + car.gap_m || -apart_m > car.length_m + other->gap_m) return false;
  const int back = need_on(*other, *other->choice, 1).offset;
  if (back == 0 || other->choice[back].lane != car.track) return false;
  if (now_s < std::max(car.moved_s, other->moved_s) + squeezing_after_s &&
      !(fits_in_place_of(car, *other) && fits_in_place_of(*other, car)))
    return false;
  const Course course = course_beside(car, static_cast<int>(other->track) - static_cast<int>(car.track));
  change(*other, course_beside(*other, back), now_s);
  change(car, course, now_s);
  lookout_.look(*other);
  return true;
}

void LaneChanges::ask_for_room(Car& car, const Gap& gap) {
  car.fall_in_behind(gap.leader);
  each_follower(occupancy_, car, gap, [&car](Car& follower, double distance_m) {
    const double spare_m = distance_m - follower.gap_m / 2;
    // One who is alongside, or too fast, drives on, and leaves it to the next.
    if (spare_m < 0 || follower.braking_m() > spare_m + car.braking_m()) return false;
    follower.fall_in_behind({&car, follower.x + distance_m - car.x});
    return true;
  });
}

void LaneChanges::consider(Car& car, std::uint32_t now_s) {
  if (!car.may_change_lanes || car.changed_s == now_s || car.leaves_stop_s < endless) return;
  const Need need = need_on(car, *car.choice, 1);
  car.has_errand = need.offset != 0 || car.stop_on(*car.choice) != nullptr;
  if (need.offset == 0) {
    if (is_time_to_weigh(car.track, now_s) && is_held_up(car) && now_s >= car.changed_s + weighing_period_s)
      pass(car, now_s);
    return;
  }
  const Gap gap = gap_beside(car, need.offset);
  if (fits(car, gap)) {
    change(car, gap.course, now_s);
  } else if (need.is_urgent && !swap_with(car, gap.ahead, now_s) && !swap_with(car, gap.behind, now_s)) {
    ask_for_room(car, gap);
  }
}

}  // namespace lodbench::traffic::town
