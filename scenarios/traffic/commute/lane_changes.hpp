// Drivers change lanes to follow their route, to reach a stop, and to get on faster. A change takes no time, and is
// made on a whole second. One who must change and cannot falls in behind the vehicle alongside, and is let in.
#pragma once

#include "scenarios/traffic/commute/gaps.hpp"
#include "scenarios/traffic/commute/lookout.hpp"

namespace lodbench::traffic::town {

class LaneChanges {
 public:
  /// All three must outlive it.
  LaneChanges(Occupancy& occupancy, const Junctions& junctions, Lookout& lookout)
      : occupancy_(occupancy), junctions_(junctions), lookout_(lookout) {}

  /// Drivers without an errand weigh the other lanes every few seconds, a lane at a time.
  [[nodiscard]] static bool is_time_to_weigh(Index lane, std::uint32_t now_s) {
    return (now_s + lane) % weighing_period_s == 0;
  }
  /// Whether the driver is held up, or is on a lane that will not do for the whole route.
  [[nodiscard]] static bool is_restless(const Car& car) {
    return car.may_change_lanes && (is_held_up(car) || car.choice->to_best != 0);
  }
  /// For a vehicle that has an errand or is restless, after all have looked ahead in this second. Those for whom a
  /// change makes a difference look again.
  void consider(Car& car, std::uint32_t now_s);

 private:
  /// A change that the route calls for.
  struct Need {
    /// To the next lane in that direction, as in `LaneChoice`. 0 if there is no need yet.
    int offset = 0;
    bool is_urgent = false;
  };

  static constexpr std::uint32_t weighing_period_s = 4;

  [[nodiscard]] static bool is_held_up(const Car& car) {
    return car.ahead != nullptr && car.speed < 0.95 * car.top_speed;
  }
  [[nodiscard]] Gap gap_beside(Car& car, int offset) const;
  [[nodiscard]] double queue_m(const Car& car, const LaneChoice& lane, double within_m) const;
  /// If the vehicle were on that lane. With `foresight` above 1, it is what would be needed before long.
  [[nodiscard]] Need need_on(const Car& car, const LaneChoice& lane, double foresight) const;
  [[nodiscard]] bool fits(const Car& car, const Gap& gap) const;
  void change(Car& car, const Course& course, std::uint32_t now_s);
  void pass(Car& car, std::uint32_t now_s);
  bool swap_with(Car& car, Car* other, std::uint32_t now_s);
  void ask_for_room(Car& car, const Gap& gap);

  Occupancy& occupancy_;
  const Junctions& junctions_;
  Lookout& lookout_;
};

}  // namespace lodbench::traffic::town
