#include "scenarios/traffic/commute/commute.hpp"

#include <cassert>

namespace lodbench::traffic::town {
namespace {

constexpr auto at_end_of_step = [](const Car& car) { return Progress{car.x, car.speed}; };

}  // namespace

Commute::Commute(const Town& town, Journal& journal, Settings settings, std::uint64_t seed)
    : town_(town),
      journal_(journal),
      settings_(settings),
      occupancy_(town.network),
      junctions_(town, occupancy_),
      lookout_(occupancy_, junctions_, settings.heeds_junctions),
      lane_changes_(occupancy_, junctions_, lookout_),
      entrances_(town, occupancy_, junctions_, journal, seed) {
  assert(settings.step_ticks > 0);
}

void Commute::look_along(Index track) {
  const File& file = occupancy_.file(track);
  const bool may_weigh = LaneChanges::is_time_to_weigh(track, now_s_);
  Car* last_resting = nullptr;
  for (Car* car = file.first; car != nullptr; car = car->behind) {
    lookout_.look(*car);
    if (car->has_errand || (may_weigh && LaneChanges::is_restless(*car))) attended_.push_back(car);
    if (!car->rests) {
      car->moved_s = car->is_standing() ? car->moved_s : now_s_;
      car->is_due = true;
      cars_.push_back(car);
      continue;
    }
    car->from_x = car->x;
    car->from_speed = 0;
    if (car->ahead != last_resting || car->has_errand) continue;
    // While the first of a queue rests, so do all who rested behind it.
    if (car->ahead == nullptr && file.last_resting != nullptr && !may_weigh) car = file.last_resting;
    last_resting = car;
  }
  occupancy_.note_resting(track, last_resting);
  if (now_s_ - file.first->moved_s >= town_.teleport_after_s) stuck_.push_back(file.first);
}

void Commute::look_all() {
  cars_.clear();
  attended_.clear();
  occupancy_.each_occupied([this](Index track) { look_along(track); });
  for (Car* car : attended_) {
    lane_changes_.consider(*car, now_s_);
    if (car->rests && car->has_errand) occupancy_.note_resting(car->track, nullptr);
  }
}

template <typename Visit>
void Commute::leaders_first(const Visit& visit) {
  const auto is_due = [](const Car* car) { return car != nullptr && car->is_due; };
  const auto due_leader = [&](const Car& car) -> Car* {
    if (is_due(car.ahead)) return car.ahead;
    if (car.only_follows) return nullptr;
    if (is_due(car.beyond.car)) return car.beyond.car;
    return is_due(car.beside.car) ? car.beside.car : nullptr;
  };
  for (Car* car : cars_) {
    if (!car->is_due) continue;
    while (true) {
      car->is_due = false;
      if (Car* leader = due_leader(*car)) {
        pending_.push_back(std::exchange(car, leader));
        continue;
      }
      visit(*car);
      if (pending_.empty()) break;
      car = pending_.back();
      pending_.pop_back();
    }
  }
}

void Commute::begin_second(std::span<const std::uint32_t> driven_until_s) {
  assert(asked_ == ticks_a_second && leaving_.empty() && pending_.empty());
  assert(driven_until_s.empty() || driven_until_s.size() == town_.network.roads.size());
  junctions_.begin_second(now_s_);
  entrances_.admit(now_s_);
  look_all();
  asked_ = step_from_ = step_to_ = 0;
  driven_until_s_ = driven_until_s;
  driven_.clear();
  if (settings_.drives_all) {
    leaders_first([this](Car& car) { driven_.push_back(&car); });
  } else {
    // The driven vehicles take a stride too, which tells those behind them what to expect, and then take it back.
    leaders_first([&](Car& car) {
      car.is_driven = false;
      take_step(car, 1, at_end_of_step);
      if (car.x > car.leave_at) leaving_.push_back(&car);
      if (drives(car)) driven_.push_back(&car);
    });
    work_.events += cars_.size();
    for (Car* car : driven_) {
      car->x = car->from_x;
      car->speed = car->from_speed;
    }
  }
  for (Car* car : driven_) car->is_driven = true;
}

void Commute::move_until(Tick tick) {
  assert(tick >= asked_ && tick <= ticks_a_second);
  asked_ = tick;
  while (step_to_ < tick && !driven_.empty()) {
    step_from_ = step_to_;
    step_to_ = std::min(step_from_ + settings_.step_ticks, ticks_a_second);
    const double step_s = static_cast<double>(step_to_ - step_from_) / ticks_a_second;
    const double share = static_cast<double>(step_to_) / ticks_a_second;
    const auto where = [share](const Car& car) {
      return car.is_driven ? at_end_of_step(car) : progress_within_step(car, share);
    };
    for (Car* car : driven_) take_step(*car, step_s, where);
    work_.car_steps += driven_.size();
  }
}

Progress Commute::progress(const Car& car) const {
  assert(car.track != absent);
  if (!car.is_driven || asked_ == ticks_a_second || driven_.empty())
    return progress_within_step(car, static_cast<double>(asked_) / ticks_a_second);
  return progress_within_step(car, static_cast<double>(asked_ - step_from_) / (step_to_ - step_from_));
}

void Commute::serve_stop(Car& car) {
  assert(!car.stops.empty() && car.track != absent);
  const Stop& stop = car.stops.front();
  if (car.leaves_stop_s == endless) {
    const bool is_there = car.track == stop.lane && car.choice->hop == stop.hop && car.is_standing() &&
                          car.along_m() >= std::min(stop.start_m, stop.end_m - 1);
    if (!is_there) return;
    const Departure& departure = journal_.timetable()[car.journey];
    // The vehicle came to rest at some time in the last second.
    car.leaves_stop_s = std::max(now_s_ + stop.duration_s - 0.5, timetabled_s(town_, departure, stop));
    if (stop.parks) {
      entrances_.park(car);
      return;
    }
  }
  car.moved_s = now_s_;
  if (now_s_ < car.leaves_stop_s) return;
  car.leaves_stop_s = endless;
  car.stops = car.stops.subspan(1);
  occupancy_.update_heed(car);
}

void Commute::hand_on(Car& car) {
  Course course = Course::of(car);
  while (car.x > car.track_end && course.advance(occupancy_.track(car.track).length_m)) {
    occupancy_.take_at_end(car);
    occupancy_.put(car, course);
    if (!course.is_on_path()) journal_.note_entry(occupancy_.track(car.track).road, now_s_);
  }
  if (car.x <= car.leave_at || car.choice->hop + 1 < car.itinerary->hops() || !car.stops.empty()) return;
  const double past_m = car.along_m() - car.arrival_m;
  entrances_.arrive(car, now_s_ - (past_m > 0 && car.speed > 0 ? std::min(past_m / car.speed, 1.0) : 0));
}

void Commute::end_second() {
  assert(asked_ == ticks_a_second);
  ++now_s_;
  leaving_.insert(leaving_.end(), driven_.begin(), driven_.end());
  for (Car* car : leaving_) {
    if (car->x > car->leave_at && car->track != absent) hand_on(*car);
  }
  leaving_.clear();
  for (Car* car : attended_) {
    if (car->track != absent && !car->stops.empty()) serve_stop(*car);
  }
  for (Car* car : stuck_) {
    if (car->track != absent && car->is_standing() && car->moved_s != now_s_) entrances_.teleport(*car, now_s_);
  }
  stuck_.clear();
  // It looks at every track, so once a minute must do.
  assert(now_s_ % 60 != 0 || occupancy_.validate());
}

}  // namespace lodbench::traffic::town
