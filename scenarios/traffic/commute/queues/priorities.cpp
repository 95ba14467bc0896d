#include "scenarios/traffic/commute/queues/priorities.hpp"

#include "scenarios/traffic/commute/habits.hpp"

namespace lodbench::traffic::town {

Priorities::Finding Priorities::search_lane(Index path, Index next, double until_s, double speed) const {
  const Track& track = tracks_[path];
  const Line& line = lines_[track.from];
  if (lights_.rule(path) == Rule::red || line.wait == Wait::gap || line.wait == Wait::room) return Finding::nobody;
  double time_s = line.last.start.time_s;
  for (const Rider* other = line.queue.first(); other != nullptr; other = other->behind) {
    const double following_s = other->headway_s + other->spacing_m() / tracks_[track.from].speed_limit;
    time_s = std::max(other->ready.time_s, time_s + following_s);
    if (time_s >= until_s) return Finding::nobody;
    if (other->choice->path != path || (next != absent && other->choice[other->choice->onward].path != next)) continue;
    if (is_stopped(path, *other, {time_s, other->ready.speed})) return Finding::nobody;
    if (other->top_speed_on(track) > speed) return Finding::somebody;
  }
  return Finding::look_further;
}

double Priorities::passage_s(Index entry) const {
  const Track& path = tracks_[entry];
  return path.length_m / path.speed_limit + tracks_[path.to].length_m / tracks_[path.to].speed_limit;
}

// Short lanes, as on a roundabout, hide nobody: the search goes back over two more junctions.
bool Priorities::is_coming(Index path, double from_s, double until_s, double speed) const {
  if (lines_[path].queue.first() != nullptr) return lines_[path].wait == Wait::nothing;
  const Finding nearest = search_lane(path, absent, until_s, speed);
  if (nearest != Finding::look_further) return nearest == Finding::somebody;
  for (const Index entry : tracks_[tracks_[path].from].entries) {
    const double sooner_s = until_s - passage_s(entry);
    const Finding finding = sooner_s > from_s ? search_lane(entry, path, sooner_s, speed) : Finding::nobody;
    if (finding == Finding::somebody) return true;
    if (finding == Finding::nobody) continue;
    for (const Index earlier : tracks_[tracks_[entry].from].entries) {
      const double soonest_s = sooner_s - passage_s(earlier);
      if (soonest_s > from_s && search_lane(earlier, entry, soonest_s, speed) == Finding::somebody) return true;
    }
  }
  return false;
}

/// At an all-way stop: whether somebody has stood at the line of that path for longer than `rider` has at its own.
bool Priorities::came_first(Index path, const Rider& rider) const {
  const Line& line = lines_[tracks_[path].from];
  const Rider* other = line.queue.first();
  return line.wait == Wait::gap && other->choice->path == path && other->halted_s < rider.halted_s;
}

/// Whether somebody in the junction would still be in the way. `own` is how the vehicle would go on.
bool Priorities::is_crossed(const Track& path, const Rider& rider, const Trail& own) const {
  return std::ranges::any_of(path.conflicts, [&](const Conflict& conflict) {
    const Trail& other = lines_[conflict.path].newest;
    if (other.start.time_s < own.start.time_s - hesitating_s || conflict.own_m < path.wait_m) return false;
    // A driver who stands decides on whole seconds, and does not take a gap that somebody else takes in this one.
    if (rider.has_halted() && other.start.time_s >= own.start.time_s) return true;
    const double other_m = conflict.other_m - tracks_[conflict.path].wait_m;
    const double own_m = conflict.own_m - path.wait_m;
    if (conflict.merges) return other.after(other_m - own_m).time_s > own.start.time_s;
    return other.after(other_m + crossing_reach_m + other.length_m).time_s > own.after(own_m - crossing_reach_m).time_s;
  });
}

bool Priorities::must_yield(Index path, const Rider& rider) const {
  const Track& track = tracks_[path];
  const Trail own{rider.ready, rider.acceleration, rider.top_speed_on(track)};
  if (lights_.rule(path) == Rule::all_way_stop) {
    return std::ranges::any_of(track.conflicts, [&](const Conflict& other) { return came_first(other.path, rider); }) ||
           is_crossed(track, rider, own);
  }
  const double now_s = rider.ready.time_s;
  const double stood_s = std::max(now_s - rider.halted_s, 0.0);
  const double impatience = std::min(rider.impatience + stood_s / town_.impatient_after_s, 1.0);
  const double cleared_s = own.after(track.length_m - track.wait_m + rider.length_m).time_s - now_s;
  const double until_s = now_s + (cleared_s + time_gap_s) * (1 - impatience);
  const bool hesitates = rider.has_halted() && town_.impatient_after_s < endless && impatience < impatience_to_join;
  const auto is_bearing_down = [&](Index other) {
    const Track& lane = tracks_[tracks_[other].from];
    const double within_s = std::min(lane.length_m / lane.speed_limit + about_to_enter_s, hesitating_s);
    const double joining_speed = std::sqrt(2 * rider.acceleration * (track.length_m + rider.length_m));
    return (lights_.rule(other) == Rule::go || lights_.rule(other) == Rule::zip) &&
           is_coming(other, now_s, now_s + within_s, std::min(own.pace, joining_speed));
  };
  const auto has_priority = [&](const Conflict& other) {
    return other.yields &&
           (is_coming(other.path, now_s, until_s) || (hesitates && other.merges && is_bearing_down(other.path)));
  };
  return std::ranges::any_of(track.conflicts, has_priority) || is_crossed(track, rider, own);
}

}  // namespace lodbench::traffic::town
