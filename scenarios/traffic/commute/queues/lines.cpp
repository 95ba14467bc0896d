#include "scenarios/traffic/commute/queues/lines.hpp"

#include <cstdlib>

#include "scenarios/traffic/commute/habits.hpp"

namespace lodbench::traffic::town {

// Of the lanes that it need not leave before long, it takes the one that promises most, as `LaneChanges` would.
const LaneChoice& Lines::pick_lane(const Driver& driver, const LaneChoice& landing) const {
  if (landing.to_inner == 0 && landing.to_outer == 0) return landing;
  const std::span<const LaneChoice> lanes = driver.itinerary->at(landing.hop);
  if (const Stop* stop = driver.stop_on(landing)) {
    const LaneChoice& lane = lanes[stop->lane - lanes[0].lane];
    if (lane.path != absent || lane.to_best == 0) return lane;
  }
  const Track& track = tracks_[landing.lane];
  const double top_speed = driver.top_speed_on(track);
  const double trying_m = trying_s * top_speed + insisting_m;
  const LaneChoice* best = &landing + landing.to_best;
  double least_m = endless;
  for (const LaneChoice& lane : lanes) {
    const bool is_own = &lane == &landing;
    const double needed_m = std::abs(lane.to_best) * trying_m * (is_own ? 1 : staying_foresight);
    if (!lane.is_allowed || lane.free_m - track.length_m < needed_m) continue;
    const Queue& queue = lines_[lane.lane].queue;
    const double behind_slowest_m = (queue.latest_s() - now_s_) * top_speed - track.length_m;
    const double lost_m = std::max(queue.length_m(), behind_slowest_m) + (is_own ? 0 : passing_gain_m);
    if (lost_m >= least_m) continue;
    least_m = lost_m;
    best = &lane;
  }
  return *best;
}

double Lines::free_m(Index lane) const {
  const Queue& queue = lines_[lane].queue;
  const Rider* last = queue.last();
  if (last == nullptr) return tracks_[lane].length_m;
  const double driven_m = (now_s_ - last->started_s - last->headway_s) * last->top_speed_on(tracks_[lane]);
  return std::max(std::min(driven_m - last->spacing_m(), tracks_[lane].length_m - queue.length_m()), 0.0);
}

/// Sets `ready` and `line_speed`, for a line that is `distance_m` ahead on this track.
void Lines::approach(Rider& rider, Moment from, double distance_m, const Track& track) const {
  const double top_speed = rider.top_speed_on(track);
  rider.line_speed = top_speed;
  if (rider.choice->path != absent) {
    const Track& path = tracks_[rider.choice->path];
    const Rule rule = lights_.rule(rider.choice->path);
    const bool must_halt = !track.is_path() && (rule == Rule::stop || rule == Rule::all_way_stop);
    rider.line_speed = must_halt ? 0 : rider.top_speed_on(path);
    if (rule == Rule::give_way && track.is_path() == (path.wait_m > 0) && path.seeks_gap_within) {
      // The driver slows to look, and speeds up again over the last stretch.
      const double left_m = unbraked_share * path.sight_m;
      from = drive(rider, from, distance_m - left_m, top_speed, std::sqrt(2 * rider.braking * left_m));
      distance_m = std::min(distance_m, left_m);
      rider.line_speed = std::min(rider.line_speed, std::sqrt(2 * (rider.braking + rider.acceleration) * left_m));
    }
  }
  rider.ready = drive(rider, from, distance_m, top_speed, rider.line_speed);
}

void Lines::push(Index track, Rider& rider, Moment moment, double along_m) {
  const Track& own = tracks_[track];
  const double lane_m = rider.choice->path != absent ? own.length_m : rider.arrival_m;
  approach(rider, moment, (own.is_path() ? own.wait_m : lane_m) - along_m, own);
  rider.started_s = along_m > 0 ? moment.time_s - along_m / rider.top_speed_on(own) : moment.time_s;
  rider.halted_s = endless;
  Queue& queue = lines_[track].queue;
  queue.push(rider);
  if (queue.first() == &rider) call_first(track);
}

void Lines::pop(Index track, double pace) {
  Line& line = lines_[track];
  const Rider& rider = *line.queue.first();
  const bool is_in_platoon = rider.follows && line.last_path == rider.choice->path;
  line.last = {rider.ready, is_in_platoon ? std::min(rider.acceleration, line.last.acceleration) : rider.acceleration,
               is_in_platoon ? std::min(pace, line.last.pace) : pace, rider.length_m};
  line.last_path = rider.choice->path;
  line.wait = Wait::nothing;
  line.queue.pop(rider.ready, tracks_[track].is_path() ? tracks_[track].wait_m : tracks_[track].length_m);
  if (line.queue.first() != nullptr) call_first(track);
}

/// For a vehicle that has just become the first of its queue.
void Lines::call_first(Index track) {
  const Line& line = lines_[track];
  Rider& rider = *line.queue.first();
  const Moment behind = follow(rider, line.last);
  rider.follows = behind.time_s > rider.ready.time_s;
  if (rider.follows)
    rider.ready = held_back(rider, rider.ready, {behind.time_s, std::min(behind.speed, rider.line_speed)});
  put_off(track);
}

void Lines::put_off(Index track) {
  const double farthest_s = now_s_ + static_cast<double>(calendar_.size() - 1);
  const double due_s = std::clamp<double>(lines_[track].queue.first()->ready.time_s, now_s_, farthest_s);
  calendar_[static_cast<std::uint32_t>(due_s) % calendar_.size()].push_back(track);
}

}  // namespace lodbench::traffic::town
