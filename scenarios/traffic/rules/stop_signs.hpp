// All-way stops: one car crosses at a time, in the order of reaching the line, and by lane number on a tie. A car
// with nowhere to go keeps its place and lets others pass. The full model and the proxy share these rules, and differ
// only in how they learn when a car reaches a line or clears a junction: one watches, the other predicts.
#pragma once

#include <algorithm>
#include <array>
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
    const std::uint32_t number = lanes_.links(lane).to_junction;
    Junction& junction = junctions_[number];
    claim_of(junction, lane) = claim(tick, lane);
    junction.first = std::min(junction.first, claim(tick, lane));
    events_.hasten(number, std::max(tick, junction.free_from));
  }

  /// The car in the junction is out of it at `tick`.
  void clear(std::uint32_t junction, Tick tick) {
    junctions_[junction].free_from = tick;
    events_.schedule(junction, std::max(tick, tick_of(junctions_[junction].first)));
  }

  /// Undoes `arrive`, and returns its tick.
  Tick withdraw(std::uint32_t lane);
  /// Has a junction look again at whether a car can go.
  void reconsider(std::uint32_t junction) { wake(junction, events_.now() + 1); }
  /// What `arrive` and `clear` were told, or `never`.
  [[nodiscard]] Tick arrival(std::uint32_t lane) {
    return tick_of(claim_of(junctions_[lanes_.links(lane).to_junction], lane));
  }
  [[nodiscard]] Tick free_from(std::uint32_t junction) const { return junctions_[junction].free_from; }

  /// Lets cars go up to and including `last`. `set_off(const Move&)` returns a `Forecast`. Returns the events run.
  /// In a large city, `prefetch_lane(lane)` is called a little before the head of `lane` may go.
  template <typename SetOff, typename PrefetchLane = void (*)(std::uint32_t)>
  std::uint64_t run_until(Tick last, SetOff&& set_off, PrefetchLane prefetch_lane = [](std::uint32_t /*lane*/) {}) {
    std::uint64_t events = 0;
    const auto handle = [&](std::uint32_t junction) {
      ++events;
      admit(junction, set_off);
    };
    events_.run_until(last, handle, [&](std::span<const std::uint32_t> due) {
      if (junctions_.size() >= junctions_in_cache) prefetch_events(due, prefetch_lane);
    });
    return events;
  }

 private:
  /// A tick and a lane in one number, so that the smallest claim is the car that goes first.
  using Claim = std::uint64_t;
  static Claim claim(Tick tick, std::uint32_t lane) { return (Claim{tick} << 32U) | lane; }
  static Tick tick_of(Claim claim) { return static_cast<Tick>(claim >> 32U); }
  static std::uint32_t lane_of(Claim claim) { return static_cast<std::uint32_t>(claim); }

  /// A city with fewer fits in the processor's second cache, and prefetching only costs time.
  static constexpr std::size_t junctions_in_cache = 400;
  static constexpr std::uint32_t near_lanes = 4;

  /// One cache line. Few junctions have more lanes than it holds claims; those of the others are in `far_claims_`.
  struct alignas(64) Junction {
    std::array<Claim, near_lanes> claims{claim(never, 0), claim(never, 0), claim(never, 0), claim(never, 0)};
    Claim first = claim(never, 0);
    Tick free_from = 0;
    std::uint32_t first_lane = 0;
    std::uint32_t end_lane = 0;
  };

  Claim& claim_of(Junction& junction, std::uint32_t lane) {
    const std::uint32_t index = lane - junction.first_lane;
    return index < near_lanes ? junction.claims[index] : far_claims_[lane];
  }

  /// An event follows a chain of five loads. Each pass starts one link for all events, and needs only the pass before.
  template <typename PrefetchLane>
  void prefetch_events(std::span<const std::uint32_t> due, PrefetchLane& prefetch_lane) const {
    std::array<std::uint32_t, EventQueue::batch_size> storage;
    const std::span<std::uint32_t> lanes(storage.data(), due.size());
    for (const std::uint32_t junction : due) prefetch(junctions_[junction]);
    for (std::size_t i = 0; i < due.size(); ++i) {
      lanes[i] = lane_of(junctions_[due[i]].first);
      lanes_.prefetch_list(lanes[i]);
      prefetch_lane(lanes[i]);
    }
    for (const std::uint32_t lane : lanes) lanes_.prefetch_head(lane);
    for (std::uint32_t& lane : lanes) lane = lanes_.prefetch_next_lane(lane);
    for (const std::uint32_t lane : lanes) {
      lanes_.prefetch_tail(lane);
      prefetch(junctions_[lanes_.links(lane).to_junction]);
      events_.prefetch_entity(lanes_.links(lane).to_junction);
    }
  }

  template <typename SetOff>
  void admit(std::uint32_t number, SetOff& set_off) {
    const Tick now = events_.now();
    Junction& junction = junctions_[number];
    std::uint32_t lane = lane_of(junction.first);
    Choice choice = lanes_.choose(lane);
    if (!choice.exists()) [[unlikely]] {
      lane = first_unblocked_lane(number);
      if (lane == none) return;
      choice = lanes_.choose(lane);
    }

    const Move move = lanes_.move(lane, choice, now);
    const Forecast forecast = set_off(move);
    claim_of(junction, lane) = claim(forecast.follower_arrives, lane);
    junction.first = first_claim(junction);
    clear(number, forecast.clears_junction);
    if (move.leader == none) arrive(choice.lane, forecast.car_arrives);
    if (move.made_room) wake(lanes_.links(lane).from_junction, now + 1);
  }

  [[nodiscard]] Claim first_claim(const Junction& junction) const {
    const auto& near = junction.claims;
    const Claim half = std::min(near[0], near[1]);
    const Claim other_half = std::min(near[2], near[3]);
    Claim first = std::min(half, other_half);
    for (std::uint32_t lane = junction.first_lane + near_lanes; lane < junction.end_lane; ++lane) {
      first = std::min(first, far_claims_[lane]);
    }
    return first;
  }

  void wake(std::uint32_t number, Tick tick) {
    const Junction& junction = junctions_[number];
    events_.hasten(number, std::max({tick, junction.free_from, tick_of(junction.first)}));
  }

  /// Finds the first car at a line that has somewhere to go. If there is `none`, waits for the next to arrive.
  std::uint32_t first_unblocked_lane(std::uint32_t number);

  Lanes& lanes_;
  std::vector<Junction> junctions_;
  std::vector<Claim> far_claims_;
  EventQueue events_;
};

}  // namespace lodbench::traffic
