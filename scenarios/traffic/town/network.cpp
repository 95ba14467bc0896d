#include "scenarios/traffic/town/network.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

#include "scenarios/traffic/network/road_map.hpp"

namespace lodbench::traffic::town {
namespace {

constexpr std::size_t samples_of_a_path = 17;
using Samples = std::array<Vec2, samples_of_a_path>;

double sample_m(const Track& path, std::size_t sample) {
  return path.length_m * static_cast<double>(sample) / (samples_of_a_path - 1);
}

Samples sample(const Track& path) {
  Samples points;
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = path.point_at(sample_m(path, i));
  return points;
}

/// Crossing paths meet where they come closest, which also serves for those that only graze each other.
void locate(Conflict& conflict, const Track& own, const Samples& own_points, const Track& other) {
  conflict.merges = own.to == other.to;
  conflict.own_m = own.length_m;
  conflict.other_m = other.length_m;
  if (conflict.merges) return;
  const Samples other_points = sample(other);
  double nearest = endless;
  for (std::size_t i = 0; i < samples_of_a_path; ++i) {
    for (std::size_t j = 0; j < samples_of_a_path; ++j) {
      const Vec2 apart = own_points[i] - other_points[j];
      if (dot(apart, apart) >= nearest) continue;
      nearest = dot(apart, apart);
      conflict.own_m = sample_m(own, i);
      conflict.other_m = sample_m(other, j);
    }
  }
}

void add_conflict(Track& path, Index other) {
  if (std::ranges::find(path.conflicts, other, &Conflict::path) == path.conflicts.end())
    path.conflicts.push_back({.path = other});
}

bool is_joined_up(const std::vector<Track>& tracks, Index number) {
  const Track& path = tracks[number];
  const auto is_mutual = [&](const Conflict& conflict) {
    return conflict.path != number && std::ranges::count(tracks[conflict.path].conflicts, number, &Conflict::path) == 1;
  };
  return path.road == tracks[path.to].road && path.wait_m <= path.length_m &&
         std::ranges::count(tracks[path.from].exits, number) == 1 &&
         std::ranges::count(tracks[path.to].entries, number) == 1 && std::ranges::all_of(path.conflicts, is_mutual);
}

bool has_all_lights(const std::vector<Track>& tracks, const Signal& signal) {
  const auto is_whole = [&](const Signal::Phase& phase) {
    return phase.duration_s > 0 && std::ranges::all_of(signal.heads, [&](const Signal::Head& head) {
             return head.light < phase.rules.size() && tracks[head.path].is_path();
           });
  };
  return !signal.phases.empty() && std::ranges::all_of(signal.phases, is_whole);
}

}  // namespace

Vec2 Track::point_at(double along_m) const {
  assert(shape.size() >= 2);
  double left_m = std::max(along_m, 0.0) / length_m * drawn_length_m(shape);
  for (std::size_t point = 1; point < shape.size(); ++point) {
    const Vec2 stretch = shape[point] - shape[point - 1];
    if (left_m < length(stretch)) return shape[point - 1] + (left_m / length(stretch)) * stretch;
    left_m -= length(stretch);
  }
  return shape.back();
}

Signal::Showing Signal::showing(double clock_s) const {
  double cycle_s = 0;
  for (const Phase& phase : phases) cycle_s += phase.duration_s;
  assert(cycle_s > 0);
  // The margin keeps a sum of tenths of a second from ending just after the whole second that it stands for.
  constexpr double margin_s = 1e-6;
  double until_s = offset_s + cycle_s * std::floor((clock_s + margin_s - offset_s) / cycle_s) - margin_s;
  for (const Phase& phase : phases) {
    until_s += phase.duration_s;
    if (until_s > clock_s) return {&phase, until_s};
  }
  return {&phases.back(), until_s};
}

bool Network::admits(Index road, Classes vehicle) const {
  return std::ranges::any_of(lanes_of(road), [vehicle](const Track& lane) { return lane.admits(vehicle); });
}

void Network::finish() {
  for (Index number = 0; number < tracks.size(); ++number) {
    Track& path = tracks[number];
    if (!path.is_path()) continue;
    path.entries = {path.from};
    path.exits = {path.to};
    tracks[path.from].exits.push_back(number);
    // Paths onto one lane always meet, whether or not anybody has said who goes first.
    for (const Index other : tracks[path.to].entries) add_conflict(path, other);
    tracks[path.to].entries.push_back(number);
    std::erase_if(path.conflicts, [number](const Conflict& conflict) { return conflict.path == number; });
    for (const Conflict& conflict : path.conflicts) add_conflict(tracks[conflict.path], number);
  }
  for (Track& path : tracks) {
    if (!path.is_path()) continue;
    const Samples points = sample(path);
    for (Conflict& conflict : path.conflicts) locate(conflict, path, points, tracks[conflict.path]);
    path.keeps_clear = path.keeps_clear && !std::ranges::all_of(path.conflicts, &Conflict::merges);
  }
  assert(validate());
}

bool Network::validate() const {
  for (Index number = 0; number < tracks.size(); ++number) {
    const Track& track = tracks[number];
    if (!(track.length_m > 0 && track.speed_limit > 0) || track.shape.size() < 2 || track.road >= roads.size())
      return false;
    if (track.is_path() ? !is_joined_up(tracks, number)
                        : number - roads[track.road].first_lane >= roads[track.road].lanes)
      return false;
  }
  return std::ranges::all_of(signals, [this](const Signal& signal) { return has_all_lights(tracks, signal); });
}

}  // namespace lodbench::traffic::town
