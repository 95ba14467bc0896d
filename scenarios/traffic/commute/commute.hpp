// The traffic of one run through a town, a second at a time. In each second:
//
// 1. Signals switch, vehicles enter, each driver looks ahead, and some change lanes.
// 2. Vehicles move, leaders first, unless they rest in a queue. A *driven* one takes short steps, and any other takes
//    the second in one stride.
// 3. Vehicles go over to their next tracks, or arrive.
//
// The methods differ only in which vehicles are driven, so one can be handed over on any second just as it is.
#pragma once

#include "core/support/event_queue.hpp"
#include "scenarios/traffic/commute/entrances.hpp"
#include "scenarios/traffic/commute/lane_changes.hpp"
#include "scenarios/traffic/view/view_meter.hpp"

namespace lodbench::traffic::town {

inline constexpr Tick ticks_a_second = 100;

class Commute {
 public:
  struct Settings {
    /// The length of a short step. The last one of a second is cut to fit.
    Tick step_ticks = 1;
    bool drives_all = true;
    bool heeds_junctions = true;
  };

  /// The town and the journal must outlive it.
  Commute(const Town& town, Journal& journal, Settings settings, std::uint64_t seed);
  Commute(const Commute&) = delete;
  Commute& operator=(const Commute&) = delete;

  /// Call these three in turn for each second. `driven_until_s` is empty, or says for each road up to which second its
  /// vehicles are driven; it must last until the next call. `tick` counts from the start of the second, and rises with
  /// each call up to a whole one.
  void begin_second(std::span<const std::uint32_t> driven_until_s);
  void move_until(Tick tick);
  void end_second();

  [[nodiscard]] const Occupancy& occupancy() const { return occupancy_; }
  [[nodiscard]] const Junctions& junctions() const { return junctions_; }
  /// Whether a vehicle on the road is on one that is driven.
  [[nodiscard]] bool drives(const Car& car) const {
    return settings_.drives_all ||
           (!driven_until_s_.empty() && driven_until_s_[occupancy_.track(car.track).road] > now_s_);
  }
  /// Where a vehicle on the road is at the last tick that was asked for.
  [[nodiscard]] Progress progress(const Car& car) const;
  /// Since the last call. An event is a stride.
  Work take_work() { return std::exchange(work_, {}); }

 private:
  void look_along(Index track);
  void look_all();
  /// Calls `visit` for each vehicle of `cars_`, after its leaders unless they form a ring.
  template <typename Visit>
  void leaders_first(const Visit& visit);
  void serve_stop(Car& car);
  void hand_on(Car& car);

  const Town& town_;
  Journal& journal_;
  Settings settings_;
  Occupancy occupancy_;
  Junctions junctions_;
  Lookout lookout_;
  LaneChanges lane_changes_;
  Entrances entrances_;

  std::uint32_t now_s_ = 0;
  /// Within the second: the time that was asked for, and the start and end of the last short step.
  Tick asked_ = ticks_a_second;
  Tick step_from_ = 0;
  Tick step_to_ = ticks_a_second;
  std::span<const std::uint32_t> driven_until_s_;
  Work work_;
  // Of this second: all that may move, track by track; the driven ones, leaders first; those that may change lanes or
  // stop; and those that have stood for too long.
  std::vector<Car*> cars_;
  std::vector<Car*> driven_;
  std::vector<Car*> attended_;
  std::vector<Car*> stuck_;
  // Scratch space.
  std::vector<Car*> pending_;
  std::vector<Car*> leaving_;
};

}  // namespace lodbench::traffic::town
