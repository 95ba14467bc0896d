// All-way stops: one car crosses at a time, in the order of reaching the line, and by lane number on a tie. A car
// with nowhere to go keeps its place and lets others pass. The full model and the proxy share these rules, and differ
// only in how they learn when a car reaches a line or clears a junction: one watches, the other predicts.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/support/event_queue.hpp"
#include "scenarios/traffic/rules/lanes.hpp"

namespace lodbench::traffic {

/// What a model can tell as a car sets off. For what it leaves at `never`, it calls `clear` or `arrive` later.
struct Forecast {
  Tick clears_junction = never;
  Tick follower_arrives = never;
  /// Only for a car that has none ahead of it.
  Tick car_arrives = never;
};

/// Only the head of a lane matters to a junction, and only the first of those is next. So each junction has one
/// event, at the moment when it is free and has a car at a line. That is about one event for each road driven.
class StopSigns {
 public:
  StopSigns(const City& city, Lanes& lanes);

  /// The head of `lane` is at its line from `tick` on. Like `clear`, this takes a tick that has not been run yet.
  void arrive(std::uint32_t lane, Tick tick) {
    const std::uint32_t number = city_.lanes[lane].to_junction;
    Junction& junction = junctions_[number];
    at_line_[lane] = tick;
    junction.first = std::min(junction.first, claim(tick, lane));
    events_.hasten(number, std::max(tick, junction.free_from));
  }

  /// The car in the junction is out of it at `tick`.
  void clear(std::uint32_t junction, Tick tick) {
    junctions_[junction].free_from = tick;
    events_.schedule(junction, std::max(tick, tick_of(junctions_[junction].first)));
  }

  /// Lets cars go up to and including `last`. `set_off(const Move&)` returns a `Forecast`. Returns the events run.
  template <typename SetOff>
  std::uint64_t run_until(Tick last, SetOff&& set_off) {
    std::uint64_t events = 0;
    events_.run_until(last, [&](std::uint32_t junction) {
      ++events;
      admit(junction, set_off);
    });
    return events;
  }

 private:
  /// A tick and a lane in one number, so that the smallest claim is the car that goes first.
  using Claim = std::uint64_t;
  static Claim claim(Tick tick, std::uint32_t lane) { return (Claim{tick} << 32U) | lane; }
  static Tick tick_of(Claim claim) { return static_cast<Tick>(claim >> 32U); }
  static std::uint32_t lane_of(Claim claim) { return static_cast<std::uint32_t>(claim); }

  struct Junction {
    Claim first = claim(never, 0);
    Tick free_from = 0;
  };

  template <typename SetOff>
  void admit(std::uint32_t number, SetOff& set_off) {
    const Tick now = events_.now();
    Junction& junction = junctions_[number];
    std::uint32_t lane = lane_of(junction.first);
    Choice choice = lanes_.choose(lane);
    if (!choice.exists() && !let_another_pass(number, lane, choice)) return;

    const Move move = lanes_.move(lane, choice, now);
    const Forecast forecast = set_off(move);
    at_line_[lane] = forecast.follower_arrives;
    junction.first = first_claim(number);
    clear(number, forecast.clears_junction);
    if (move.leader == none) arrive(choice.lane, forecast.car_arrives);
    if (move.made_room) wake(city_.lanes[lane].from_junction, now + 1);
  }

  [[nodiscard]] Claim first_claim(std::uint32_t junction) const {
    const std::uint32_t last = city_.first_lanes[junction + 1] - 1;
    const auto at = [&](std::uint32_t lane) { return claim(at_line_[std::min(lane, last)], std::min(lane, last)); };
    // Four at a time, repeating the last, so that the loop runs once at nearly every junction.
    Claim first = claim(never, 0);
    for (std::uint32_t lane = city_.first_lanes[junction]; lane <= last; lane += 4) {
      first = std::min({first, at(lane), at(lane + 1), at(lane + 2), at(lane + 3)});
    }
    return first;
  }

  void wake(std::uint32_t number, Tick tick) {
    const Junction& junction = junctions_[number];
    events_.hasten(number, std::max({tick, junction.free_from, tick_of(junction.first)}));
  }

  /// Finds the first car at a line that has somewhere to go. If there is none, waits for the next to arrive.
  bool let_another_pass(std::uint32_t junction, std::uint32_t& lane, Choice& choice);

  const City& city_;
  Lanes& lanes_;
  std::vector<Junction> junctions_;
  std::vector<Tick> at_line_;
  EventQueue events_;
};

}  // namespace lodbench::traffic
