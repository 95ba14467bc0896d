// The method `queues`: the traffic of one run through a town, with about one event for each road that a vehicle takes.
//
// A vehicle picks a lane when it comes onto a road, and joins that lane's queue. It crosses the line at the lane's end
// when it has got there, the vehicle ahead is far enough on, the signal and those with priority let it, and there is
// room beyond. Each of those times follows from the driving law in closed form. Nobody has a place in between, so a
// change of lanes is never in anybody's way, and no vehicle can be handed to the full model.
#pragma once

#include <deque>

#include "scenarios/traffic/commute/journal.hpp"
#include "scenarios/traffic/commute/queues/lines.hpp"
#include "scenarios/traffic/commute/queues/priorities.hpp"
#include "scenarios/traffic/commute/waiting_lists.hpp"

namespace lodbench::traffic::town {

class Queues {
 public:
  /// The town and the journal must outlive it.
  Queues(const Town& town, Journal& journal, std::uint64_t seed);
  Queues(const Queues&) = delete;
  Queues& operator=(const Queues&) = delete;

  /// Works out all that happens in the next second. Returns the number of times that a vehicle tried a line.
  std::uint64_t run_second();

  [[nodiscard]] const Lights& lights() const { return lights_; }
  /// By track. A vehicle that is parked, or about to arrive short of a queue, is in none.
  [[nodiscard]] std::span<const Line> lines() const { return lines_.all(); }

 private:
  /// A vehicle that is in no queue, until it arrives or leaves a stop that is `along_m` along its lane.
  struct Absentee {
    double until_s;
    double along_m;
    Rider* rider;
    bool arrives;

    bool operator<(const Absentee& other) const;
  };

  bool try_to_start(const Driver& driver);
  void note_entry(const Driver& driver, Index lane, Moment moment);
  void go_along(Rider& rider, const LaneChoice& lane, Moment moment, double along_m);
  void set_aside(const Absentee& absentee);
  void recall_absentees();
  void arrive(Rider& rider, double time_s);

  void try_line(Index track);
  /// These two return false if the first of the queue must wait.
  bool may_enter(Index track);
  bool finds_room(Index track, const LaneChoice& lane, Index target, double target_m);
  void halt(Index track, Wait wait, double until_s = 0);

  const Town& town_;
  std::span<const Track> tracks_;
  Journal& journal_;
  std::uint64_t seed_;
  Lights lights_;
  Lines lines_;
  Priorities priorities_;
  WaitingLists waiting_;
  /// A heap, with the next one on top.
  std::vector<Absentee> absentees_;
  /// A deque, so that vehicles stay where they are.
  std::deque<Rider> riders_;
  std::vector<Rider*> spare_riders_;
};

}  // namespace lodbench::traffic::town
