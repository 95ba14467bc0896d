// Vehicles get onto the road: at the start of their journey, after parking, and after being lifted out of a deadlock.
// It owns every vehicle of the run.
#pragma once

#include <deque>

#include "scenarios/traffic/commute/gaps.hpp"
#include "scenarios/traffic/commute/journal.hpp"
#include "scenarios/traffic/commute/waiting_lists.hpp"

namespace lodbench::traffic::town {

class Entrances {
 public:
  /// All four must outlive it.
  Entrances(const Town& town, Occupancy& occupancy, const Junctions& junctions, Journal& journal, std::uint64_t seed);

  /// Puts on the road those who are due and fit. On each road, they enter in the order of their planned departures.
  void admit(std::uint32_t now_s);

  // These take a vehicle off its track.
  void arrive(Car& car, double time_s);
  /// It comes back to the same place once its `leaves_stop_s` has come and there is room.
  void park(Car& car);
  /// It is put down on the next road of its route that has room, and passes the others at their speed limit.
  void teleport(Car& car, std::uint32_t now_s);

 private:
  struct Absentee {
    Car* car;
    Index hop;
    double back_s;
    bool is_parked;
  };

  bool try_to_admit(const Driver& driver);
  [[nodiscard]] const LaneChoice& pick_lane(const Car& car, Index hop, const Pick& pick) const;
  bool try_at(Car& car, const Course& course, const Pick& speed, double late_s);
  bool try_to_start(Car& car);
  bool try_to_return(Absentee& absentee);

  const Town& town_;
  Occupancy& occupancy_;
  const Junctions& junctions_;
  Journal& journal_;
  std::uint64_t seed_;
  std::uint32_t now_s_ = 0;
  WaitingLists waiting_;
  std::vector<Absentee> absentees_;
  /// A deque, so that vehicles stay where they are.
  std::deque<Car> cars_;
  std::vector<Car*> spare_cars_;
};

}  // namespace lodbench::traffic::town
