// A dispatcher sends the cars across the junctions. It asks the junction's control who goes and the routes where to,
// moves the car, and tells the meter. It has no rule of its own, and decides only in which order the work is done.
#pragma once

#include <algorithm>

#include "scenarios/traffic/measure/meter.hpp"
#include "scenarios/traffic/rules/lanes.hpp"
#include "scenarios/traffic/rules/stop_signs.hpp"

namespace lodbench::traffic {

/// What those who drive or place cars tell a dispatcher. Every `tick` is one that it has not run yet.
class Dispatcher {
 public:
  virtual ~Dispatcher() = default;

  /// The head of `lane` is at its line from `tick` on.
  virtual void arrive(std::uint32_t lane, Tick tick) = 0;
  /// Undoes `arrive`.
  virtual void withdraw(std::uint32_t lane) = 0;
  /// The car in the junction is out of it at `tick`.
  virtual void clear(std::uint32_t junction, Tick tick) = 0;

  /// For tests: whether the lanes and the junctions agree, and no car that could go has been forgotten.
  [[nodiscard]] virtual bool validate() const = 0;

  /// What `arrive` and `clear` were told, or `never`.
  [[nodiscard]] Tick arrival(std::uint32_t lane) const { return signs_.arrival(junction_of(lane), lane); }
  [[nodiscard]] Tick free_from(std::uint32_t junction) const { return signs_.free_from(junction); }

  /// For a method that drives no car at the start: the head of each lane arrives as if it were alone.
  void expect_heads(const Journeys& journeys) {
    for (std::uint32_t lane = 0; lane < city_.lanes.size(); ++lane) {
      if (lanes_.head(lane) != none) arrive(lane, journeys[lanes_.head(lane)].free_arrival);
    }
  }

 protected:
  Dispatcher(const City& city, Lanes& lanes, Meter& meter) : city_(city), lanes_(lanes), meter_(meter), signs_(city) {}

  /// The junction at the end of `lane`.
  [[nodiscard]] std::uint32_t junction_of(std::uint32_t lane) const { return lanes_.links(lane).to_junction; }

  /// What all dispatchers' `validate` share, when the ticks up to `now` have been run. `due(junction)` is when that is
  /// next looked at, and `room_on(lane)` is the room that it will see.
  template <typename Due, typename RoomOn>
  [[nodiscard]] bool is_sound(Tick now, const Due& due, const RoomOn& room_on) const {
    if (!lanes_.validate() || !signs_.validate()) return false;
    for (std::uint32_t lane = 0; lane < city_.lanes.size(); ++lane) {
      const std::uint32_t junction = junction_of(lane);
      if (due(junction) < signs_.ready(junction)) return false;
      if (arrival(lane) == never) continue;
      if (lanes_.head(lane) == none) return false;
      const bool is_late = due(junction) > std::max({arrival(lane), free_from(junction), now + 1});
      if (is_late && lanes_.choose(lane, room_on).exists()) return false;
    }
    return true;
  }

  const City& city_;
  Lanes& lanes_;
  Meter& meter_;
  StopSigns signs_;
};

}  // namespace lodbench::traffic
