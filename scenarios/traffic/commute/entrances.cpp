#include "scenarios/traffic/commute/entrances.hpp"

#include <cassert>
#include <utility>

#include "scenarios/traffic/commute/motion.hpp"

namespace lodbench::traffic::town {
namespace {

/// The usual place to enter: with the whole vehicle just on the lane, if that is long enough.
double base_m(const Car& car, const Track& lane) {
  return std::min(car.length_m + 0.1, lane.length_m - short_of_line_m);
}

/// The course on which the vehicle, with its odometer as it is, would be `along_m` along that lane.
Course course_at(const Car& car, const LaneChoice& lane, double along_m) {
  return {&lane, lane.lane, car.x - along_m};
}

}  // namespace

Entrances::Entrances(const Town& town, Occupancy& occupancy, const Junctions& junctions, Journal& journal,
                     std::uint64_t seed)
    : town_(town),
      occupancy_(occupancy),
      junctions_(junctions),
      journal_(journal),
      seed_(seed),
      waiting_(town, journal.timetable(), seed) {}

const LaneChoice& Entrances::pick_lane(const Car& car, Index hop, const Pick& pick) const {
  const std::span<const LaneChoice> lanes = car.itinerary->at(hop);
  assert(pick.kind != Pick::Kind::given || static_cast<std::size_t>(pick.value) < lanes.size());
  return picked_lane(pick, lanes, journal_.timetable()[car.journey], seed_, [this](Index lane) {
    const Car* last = occupancy_.file(lane).last;
    return last != nullptr ? last->along_m() - last->length_m : endless;
  });
}

/// `late_s` is how long the vehicle has been due.
bool Entrances::try_at(Car& car, const Course& course, const Pick& speed, double late_s) {
  const Gap gap(occupancy_, car, course);
  const Car* leader = gap.leader.car;
  const double spare_m = leader != nullptr ? leader->x + gap.leader.offset_m - car.gap_m - car.x : endless;
  if (spare_m < 0) return false;
  const double line_m = line_on(occupancy_, junctions_, car, course) - short_of_line_m - car.x;
  const double top_speed = std::min(car.top_speed_on(occupancy_.track(course.track)), safe_speed(car, line_m, 0));
  const double safe =
      leader != nullptr ? safe_speed(car, car.rest_of(gap.leader) - car.gap_m - car.x, car.headway_s) : endless;
  car.speed = speed.kind == Pick::Kind::usual || speed.kind == Pick::Kind::given ? speed.value : endless;
  car.speed = std::min(car.speed, top_speed);
  if (speed.kind == Pick::Kind::random) car.speed *= draw_for(seed_, journal_.timetable()[car.journey], Trait::speed);
  if (speed.kind == Pick::Kind::free || speed.kind == Pick::Kind::random) car.speed = std::min(car.speed, safe);
  if (car.speed > safe || !is_clear_behind(occupancy_, car, gap)) return false;

  // The way became free some time in the last second, and the vehicle would have set off then.
  double head_start_s = std::min(late_s, 1.0);
  if (leader != nullptr) {
    const double slack_m = spare_m - car.speed * car.headway_s;
    head_start_s = leader->is_standing() ? 0 : std::clamp(slack_m / leader->speed, 0.0, head_start_s);
  }
  const double reached = std::min({car.speed + car.acceleration * head_start_s, top_speed, safe});
  const double come_m = (car.speed + reached) / 2 * head_start_s;
  if (come_m + reached * reached * car.per_twice_braking < line_m) {
    car.x += come_m;
    car.speed = reached;
  }
  occupancy_.put(car, course);
  car.moved_s = now_s_;
  return true;
}

bool Entrances::try_to_start(Car& car) {
  const Departure& departure = journal_.timetable()[car.journey];
  const Source& source = town_.sources[departure.source];
  const LaneChoice& lane = pick_lane(car, 0, source.lane);
  const Track& track = occupancy_.track(lane.lane);
  const Stop* stop = car.stop_on(lane);
  const double farthest_m = std::max((stop != nullptr ? stop->end_m : track.length_m) - short_of_line_m, 0.0);
  const auto try_along = [&](double along_m) {
    return try_at(car, course_at(car, lane, std::clamp(along_m, 0.0, farthest_m)), source.speed,
                  now_s_ - departure.time_s);
  };
  const Car* other = occupancy_.file(lane.lane).last;
  switch (source.place.kind) {
    case Pick::Kind::usual:
      return try_along(base_m(car, track));
    case Pick::Kind::given:
      return try_along(picked_place_m(source.place, track.length_m, 0));
    case Pick::Kind::random:
      return try_along(picked_place_m(source.place, track.length_m, draw_for(seed_, departure, Trait::place, now_s_)));
    case Pick::Kind::best:
      return try_along(other == nullptr
                           ? farthest_m
                           : other->along_m() - other->length_m - car.gap_m - settled_m - other->speed * car.headway_s);
    case Pick::Kind::free:
      break;
  }
  bool is_in = try_along(base_m(car, track));
  for (; other != nullptr && !is_in; other = other->ahead)
    is_in = try_along(other->along_m() + other->gap_m + other->speed * other->headway_s + other->braking_m() +
                      car.length_m);
  return is_in;
}

bool Entrances::try_to_admit(const Driver& driver) {
  if (spare_cars_.empty()) spare_cars_.push_back(&cars_.emplace_back());
  Car& car = *spare_cars_.back();
  assert(car.track == absent);
  const std::uint32_t stint = car.stint;
  car = {driver};
  car.stint = stint;
  if (!try_to_start(car)) return false;
  spare_cars_.pop_back();
  const double planned_s = journal_.timetable()[car.journey].time_s;
  journal_.note_start(car.journey, now_s_ - planned_s < 1 ? planned_s : now_s_, car.itinerary->length_m());
  journal_.note_entry(occupancy_.track(car.track).road, now_s_);
  return true;
}

/// True once it is no longer away.
bool Entrances::try_to_return(Absentee& absentee) {
  Car& car = *absentee.car;
  if (absentee.is_parked)
    return absentee.back_s <= now_s_ && try_at(car, course_at(car, *car.choice, car.along_m()), {}, 0);
  for (; absentee.back_s <= now_s_; ++absentee.hop) {
    if (absentee.hop == car.itinerary->hops()) {
      journal_.note_arrival(car.journey, absentee.back_s);
      spare_cars_.push_back(&car);
      return true;
    }
    while (!car.stops.empty() && car.stops.front().hop < absentee.hop) car.stops = car.stops.subspan(1);
    const LaneChoice& lane = pick_lane(car, absentee.hop, {Pick::Kind::best});
    const Track& track = occupancy_.track(lane.lane);
    journal_.note_entry(track.road, now_s_);
    car.x += base_m(car, track);
    if (try_at(car, course_at(car, lane, base_m(car, track)), {Pick::Kind::free}, 0)) return true;
    car.x += track.length_m - base_m(car, track);
    absentee.back_s += track.length_m / track.speed_limit;
  }
  return false;
}

void Entrances::admit(std::uint32_t now_s) {
  now_s_ = now_s;
  std::size_t away = 0;
  for (Absentee& absentee : absentees_) {
    if (!try_to_return(absentee)) absentees_[away++] = absentee;
  }
  absentees_.resize(away);
  waiting_.admit(now_s, [this](const Driver& driver) { return try_to_admit(driver); });
}

void Entrances::arrive(Car& car, double time_s) {
  assert(car.choice->hop + 1 == car.itinerary->hops() && car.stops.empty());
  occupancy_.take_off_road(car);
  journal_.note_arrival(car.journey, time_s);
  spare_cars_.push_back(&car);
}

void Entrances::park(Car& car) {
  assert(!car.stops.empty() && car.stops.front().parks && car.leaves_stop_s < endless);
  occupancy_.take_off_road(car);
  absentees_.push_back({&car, car.choice->hop, std::exchange(car.leaves_stop_s, endless), true});
  car.stops = car.stops.subspan(1);
}

void Entrances::teleport(Car& car, std::uint32_t now_s) {
  occupancy_.take_off_road(car);
  journal_.note_teleport(now_s);
  car.x = car.track_end;
  absentees_.push_back({&car, car.choice->hop + 1, static_cast<double>(now_s), false});
}

}  // namespace lodbench::traffic::town
