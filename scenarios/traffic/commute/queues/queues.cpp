#include "scenarios/traffic/commute/queues/queues.hpp"

#include <tuple>

#include "scenarios/traffic/commute/habits.hpp"

namespace lodbench::traffic::town {

Queues::Queues(const Town& town, Journal& journal, std::uint64_t seed)
    : town_(town),
      tracks_(town.network.tracks),
      journal_(journal),
      seed_(seed),
      lights_(town),
      lines_(town.network, lights_),
      priorities_(town, lights_, lines_.all()),
      waiting_(town, journal.timetable(), seed) {}

bool Queues::Absentee::operator<(const Absentee& other) const {
  return std::tie(until_s, rider->journey) > std::tie(other.until_s, other.rider->journey);
}

bool Queues::try_to_start(const Driver& driver) {
  const double now_s = lines_.now_s();
  const Departure& departure = journal_.timetable()[driver.journey];
  const Source& source = town_.sources[departure.source];
  const LaneChoice& landing = picked_lane(source.lane, driver.itinerary->at(0), departure, seed_, [&](Index lane) {
    const bool is_full = lines_[lane].queue.length_m() + driver.length_m > tracks_[lane].length_m;
    return now_s - (is_full ? now_s : std::max(lines_[lane].newest.start.time_s, -1.0));
  });
  const Track& track = tracks_[landing.lane];
  const double top_speed = driver.top_speed_on(track);
  const bool has_speed = source.speed.kind == Pick::Kind::usual || source.speed.kind == Pick::Kind::given;
  // The way became free some time in the last second, and the vehicle would have set off then.
  Moment moment{std::max(departure.time_s, now_s - 1), has_speed ? std::min(source.speed.value, top_speed) : top_speed};
  if (source.speed.kind == Pick::Kind::random) moment.speed *= draw_for(seed_, departure, Trait::speed);

  // Those who enter at one and the same place must wait until it is clear, and let those pass who are coming.
  if (source.place.kind == Pick::Kind::usual || source.place.kind == Pick::Kind::given) {
    const Trail& ahead = lines_[landing.lane].newest;
    const Moment clear = ahead.after(ahead.length_m + driver.gap_m + moment.speed * driver.headway_s);
    moment.time_s = std::max(moment.time_s, clear.time_s);
    const double until_s = now_s + driver.headway_s + (top_speed - moment.speed) * driver.per_twice_braking;
    const auto is_coming = [&](Index path) {
      return priorities_.is_coming(path, now_s, until_s - tracks_[path].length_m / tracks_[path].speed_limit);
    };
    if (moment.time_s > now_s || std::ranges::any_of(track.entries, is_coming)) return false;
  }
  const double base_m = std::min(driver.length_m, track.length_m / 2);
  const LaneChoice& lane = lines_.pick_lane(driver, landing);
  double along_m = source.place.kind == Pick::Kind::best ? lines_.free_m(lane.lane) : base_m;
  if (source.place.kind == Pick::Kind::given || source.place.kind == Pick::Kind::random)
    along_m = picked_place_m(source.place, track.length_m, draw_for(seed_, departure, Trait::place));
  const Moment room = lines_[lane.lane].queue.room(track.length_m - std::min(along_m, base_m), now_s);
  moment.time_s = std::max(moment.time_s, room.time_s);
  if (moment.time_s > now_s) return false;

  if (spare_riders_.empty()) spare_riders_.push_back(&riders_.emplace_back());
  Rider& rider = *spare_riders_.back();
  spare_riders_.pop_back();
  rider = {driver};
  journal_.note_start(driver.journey, moment.time_s, driver.itinerary->length_m());
  note_entry(rider, landing.lane, moment);
  go_along(rider, lane, moment, along_m);
  return true;
}

void Queues::note_entry(const Driver& driver, Index lane, Moment moment) {
  journal_.note_entry(tracks_[lane].road, moment.time_s);
  lines_[lane].newest = {moment, driver.acceleration, driver.top_speed_on(tracks_[lane]), driver.length_m};
}

/// Sends a vehicle, which is `along_m` along the lane at that moment, through its stops there and on to the line.
void Queues::go_along(Rider& rider, const LaneChoice& lane, Moment moment, double along_m) {
  const Track& track = tracks_[lane.lane];
  rider.choice = &lane;
  while (const Stop* stop = rider.stop_on(lane)) {
    const double halted_s = drive(rider, moment, stop->end_m - along_m, rider.top_speed_on(track), 0).time_s;
    const double until_s = timetabled_s(town_, journal_.timetable()[rider.journey], *stop);
    moment = {std::ceil(std::max(halted_s + stop->duration_s, until_s)), 0};
    along_m = std::max(along_m, stop->end_m);
    rider.stops = rider.stops.subspan(1);
    if (stop->parks || stop->lane != lane.lane) {
      set_aside({moment.time_s, along_m, &rider, false});
      return;
    }
  }
  if (lane.path == absent && rider.arrival_m + rider.length_m < track.length_m - lines_[lane.lane].queue.length_m()) {
    const double top_speed = rider.top_speed_on(track);
    set_aside({drive(rider, moment, rider.arrival_m - along_m, top_speed, top_speed).time_s, 0, &rider, true});
  } else {
    lines_.push(lane.lane, rider, moment, along_m);
  }
}

void Queues::set_aside(const Absentee& absentee) {
  absentees_.push_back(absentee);
  std::push_heap(absentees_.begin(), absentees_.end());
}

void Queues::recall_absentees() {
  while (!absentees_.empty() && absentees_.front().until_s < lines_.now_s()) {
    std::pop_heap(absentees_.begin(), absentees_.end());
    const auto [until_s, along_m, rider, arrives] = absentees_.back();
    absentees_.pop_back();
    if (arrives) {
      arrive(*rider, until_s);
    } else {
      go_along(*rider, lines_.pick_lane(*rider, *rider->choice), {until_s, 0}, along_m);
    }
  }
}

void Queues::arrive(Rider& rider, double time_s) {
  assert(rider.choice->hop + 1 == rider.itinerary->hops() && rider.stops.empty());
  journal_.note_arrival(rider.journey, time_s);
  spare_riders_.push_back(&rider);
}

/// The first of the queue comes to rest at the line. It looks again on a whole second, and not before `until_s`.
void Queues::halt(Index track, Wait wait, double until_s) {
  Rider& rider = *lines_[track].queue.first();
  rider.halted_s = std::min(rider.halted_s, rider.ready.time_s + rider.ready.speed * rider.per_twice_braking);
  until_s = std::clamp(until_s, rider.halted_s, rider.halted_s + town_.teleport_after_s);
  rider.ready = {std::max(std::ceil(until_s), lines_.now_s() + 1.0), 0};
  rider.follows = false;
  lines_[track].wait = wait;
  lines_.put_off(track);
}

/// On the track `target`, which has `target_m` for it, and on the `lane` beyond the junction.
bool Queues::finds_room(Index track, const LaneChoice& lane, Index target, double target_m) {
  const Line& line = lines_[track];
  Rider& rider = *line.queue.first();
  Moment room = lines_[target].queue.room(target_m, lines_.now_s());
  if (line.fed != absent && line.fed != target) {
    const Moment cleared = lines_[line.fed].queue.room(line.fed_m, lines_.now_s());
    if (cleared.time_s > room.time_s) room = cleared;
  }
  const Line& beyond = lines_[lane.lane];
  const bool would_block = beyond.wait != Wait::nothing && !tracks_[track].is_path() &&
                           tracks_[rider.choice->path].keeps_clear &&
                           beyond.queue.length_m() + rider.spacing_m() > tracks_[lane.lane].length_m;
  if (would_block || room.time_s == endless) {
    halt(track, Wait::room);
    return false;
  }
  if (room.time_s <= rider.ready.time_s) return true;
  rider.ready = held_back(rider, rider.ready, {room.time_s, std::min(room.speed, rider.line_speed)});
  rider.follows = false;
  lines_.put_off(track);
  return false;
}

/// Whether its signal or stop sign lets it go.
bool Queues::may_enter(Index track) {
  const Rider& rider = *lines_[track].queue.first();
  const Index path = rider.choice->path;
  const Rule rule = lights_.rule(path);
  if (priorities_.is_stopped(path, rider, rider.ready)) {
    halt(track, Wait::green, lights_.opens_s(path));
    return false;
  }
  if (rider.has_halted() || (rule != Rule::stop && rule != Rule::all_way_stop)) return true;
  halt(track, Wait::gap);
  return false;
}

void Queues::try_line(Index track) {
  Line& line = lines_[track];
  Rider& rider = *line.queue.first();
  const Index number = rider.choice->path;
  if (number == absent) {
    lines_.pop(track, rider.line_speed);
    arrive(rider, rider.ready.time_s);
    return;
  }
  const Track& path = tracks_[number];
  const bool is_within = track == number;
  const bool is_deadlocked = rider.ready.time_s >= rider.halted_s + town_.teleport_after_s;
  if (!is_deadlocked && !is_within && !may_enter(track)) return;

  const LaneChoice& lane = lines_.pick_lane(rider, rider.choice[rider.choice->onward]);
  const bool draws_up = !is_within && path.wait_m > 0;
  const Index target = draws_up ? number : lane.lane;
  const double target_m = draws_up ? path.wait_m : path.length_m - path.wait_m + tracks_[lane.lane].length_m;
  if (is_deadlocked) {
    journal_.note_teleport(rider.ready.time_s);
  } else if (!finds_room(track, lane, target, target_m)) {
    return;
  } else if (!draws_up && must_look_out(lights_.rule(number)) && (!is_within || path.seeks_gap_within) &&
             priorities_.must_yield(number, rider)) {
    halt(track, Wait::gap);
    return;
  }

  const double top_speed = rider.top_speed_on(path);
  if (line.wait == Wait::green) rider.ready = drive(rider, rider.ready, short_of_signal_m, top_speed, top_speed);
  lines_.pop(track, top_speed);
  line.fed = target;
  line.fed_m = target_m;
  if (draws_up) {
    lines_.push(target, rider, rider.ready, 0);
    return;
  }
  lines_[number].newest = line.last;
  const Moment across =
      drive(rider, rider.ready, path.length_m - path.wait_m, top_speed, rider.top_speed_on(tracks_[lane.lane]));
  note_entry(rider, lane.lane, across);
  go_along(rider, lane, across, 0);
}

std::uint64_t Queues::run_second() {
  lights_.begin_second(lines_.now_s());
  waiting_.admit(lines_.now_s(), [this](const Driver& driver) { return try_to_start(driver); });
  std::uint64_t tries = 0;
  lines_.finish_second([&](Index track) {
    ++tries;
    try_line(track);
  });
  recall_absentees();
  return tries;
}

}  // namespace lodbench::traffic::town
