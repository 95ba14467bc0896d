// Runs the junctions of the whole city in one order: by tick, and then by number. This order defines the result, and
// `Sweep` is tested against it.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <span>

#include "core/support/event_queue.hpp"
#include "scenarios/traffic/dispatch/dispatcher.hpp"

namespace lodbench::traffic {

/// Only the head of a lane matters to a junction, and only the first of those is next. So each junction has one
/// event, at the moment when it is free and has a car at a line. That is about one event for each road driven.
/// If nobody can go then, it waits for another car to arrive, or for the tick after a packed road ahead has lost one.
class EventDispatcher final : public Dispatcher {
 public:
  EventDispatcher(const City& city, Lanes& lanes, Meter& meter)
      : Dispatcher(city, lanes, meter), events_(city.junctions()) {}

  void arrive(std::uint32_t lane, Tick tick) override {
    assert(lanes_.head(lane) != none && tick > events_.now());
    const std::uint32_t junction = junction_of(lane);
    signs_.arrive(junction, lane, tick);
    events_.hasten(junction, std::max(tick, signs_.free_from(junction)));
  }
  void withdraw(std::uint32_t lane) override {
    const std::uint32_t junction = junction_of(lane);
    signs_.withdraw(junction, lane);
    events_.schedule(junction, std::max(events_.now() + 1, signs_.ready(junction)));
  }
  void clear(std::uint32_t junction, Tick tick) override {
    signs_.clear(junction, tick);
    events_.schedule(junction, signs_.ready(junction));
  }

  [[nodiscard]] bool validate() const override {
    return events_.validate() && is_sound(
                                     events_.now(), [this](std::uint32_t junction) { return events_.due(junction); },
                                     [this](std::uint32_t lane) { return lanes_.room(lane); });
  }

  /// Has a junction look again, in the next tick, at whether a car can go.
  void reconsider(std::uint32_t junction) {
    events_.hasten(junction, std::max(events_.now() + 1, signs_.ready(junction)));
  }

  /// Lets cars go up to and including `last`. `set_off(const Move&)` returns a `Forecast`. Returns the events run.
  template <typename SetOff>
  std::uint64_t run_until(Tick last, SetOff&& set_off) {
    std::uint64_t events = 0;
    const auto handle = [&](std::uint32_t junction) {
      ++events;
      admit(junction, set_off);
    };
    events_.run_until(last, handle, [&](std::span<const std::uint32_t> due) {
      if (city_.junctions() >= junctions_in_cache) prefetch_events(due);
    });
    return events;
  }

 private:
  /// A city with fewer fits in the processor's second cache, and prefetching only costs time.
  static constexpr std::size_t junctions_in_cache = 400;

  /// An event follows a chain of five loads. Each pass starts one link for all events, and needs only the pass before.
  void prefetch_events(std::span<const std::uint32_t> due) const {
    std::array<std::uint32_t, EventQueue::batch_size> storage;
    const std::span<std::uint32_t> lanes(storage.data(), due.size());
    for (const std::uint32_t junction : due) signs_.prefetch_junction(junction);
    for (std::size_t i = 0; i < due.size(); ++i) {
      lanes[i] = signs_.first_in_line(due[i]);
      lanes_.prefetch_list(lanes[i]);
    }
    for (const std::uint32_t lane : lanes) {
      lanes_.prefetch_head(lane);
      meter_.prefetch_for(lanes_.head(lane), lane);
    }
    for (std::uint32_t& lane : lanes) {
      lane = city_.turns[lanes_.wanted_turn(lane)].first_lane;
      lanes_.prefetch_list(lane);
    }
    for (const std::uint32_t lane : lanes) {
      lanes_.prefetch_tail(lane);
      signs_.prefetch_junction(junction_of(lane));
      events_.prefetch_entity(junction_of(lane));
    }
  }

  template <typename SetOff>
  void admit(std::uint32_t junction, SetOff& set_off) {
    const Tick now = events_.now();
    Choice choice;
    const std::uint32_t lane = signs_.admit(junction, now, [&](std::uint32_t asking) {
      const Choice theirs = lanes_.choose(asking);
      if (theirs.exists()) choice = theirs;
      return theirs.exists();
    });
    if (lane == none) [[unlikely]] {
      events_.schedule(junction, signs_.next_chance(junction, now));
      return;
    }

    const Move move = lanes_.move(lane, choice, now);
    meter_.note(move.passage, choice.lane);
    const Forecast forecast = set_off(move);
    assert(forecast.clears_junction > now && forecast.follower_arrives > now);
    signs_.let_go(junction, lane, forecast);
    events_.schedule(junction, signs_.ready(junction));
    if (move.leader == none) arrive(choice.lane, forecast.car_arrives);
    if (move.left.made_room) reconsider(lanes_.links(lane).from_junction);
  }

  EventQueue events_;
};

}  // namespace lodbench::traffic
