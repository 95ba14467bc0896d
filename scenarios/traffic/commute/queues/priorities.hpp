// Who must wait for whom, judged from the queues. These are the rules of `Junctions`, asked once when a vehicle gets to
// its line, and then once a second while it stands there.
#pragma once

#include "scenarios/traffic/commute/lights.hpp"
#include "scenarios/traffic/commute/queues/queue.hpp"

namespace lodbench::traffic::town {

class Priorities {
 public:
  /// All three must outlive it. There is a line for each track.
  Priorities(const Town& town, const Lights& lights, std::span<const Line> lines)
      : town_(town), tracks_(town.network.tracks), lights_(lights), lines_(lines) {}

  /// Whether a signal stops a driver who would enter the path at this moment: one who could when it turned yellow.
  [[nodiscard]] bool is_stopped(Index path, const Driver& driver, Moment moment) const {
    return is_closed(lights_.rule(path)) &&
           moment.time_s - lights_.closed_s(path) >= moment.speed * driver.per_twice_braking;
  }
  /// Whether one who gives way on the path, and is `ready` at the place for that, must let somebody pass.
  [[nodiscard]] bool must_yield(Index path, const Rider& rider) const;
  /// Whether somebody is to enter the path in this span of time, who would drive there at over `speed`.
  [[nodiscard]] bool is_coming(Index path, double from_s, double until_s, double speed = 0) const;

 private:
  /// What a search against the flow of traffic finds on one lane.
  enum class Finding : std::uint8_t { somebody, nobody, look_further };

  /// Only those count who go on to the path `next`, unless that is absent.
  [[nodiscard]] Finding search_lane(Index path, Index next, double until_s, double speed) const;
  /// The time from the start of the path `entry` to the end of its lane, at the limits.
  [[nodiscard]] double passage_s(Index entry) const;
  [[nodiscard]] bool came_first(Index path, const Rider& rider) const;
  [[nodiscard]] bool is_crossed(const Track& path, const Rider& rider, const Trail& own) const;

  const Town& town_;
  std::span<const Track> tracks_;
  const Lights& lights_;
  std::span<const Line> lines_;
};

}  // namespace lodbench::traffic::town
