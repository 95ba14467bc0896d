// What every method knows of its cars. A car enters a road when it leaves the stop line before it.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "core/support/hash.hpp"
#include "core/support/huge_pages.hpp"
#include "scenarios/traffic/rules/city.hpp"
#include "scenarios/traffic/rules/routes.hpp"
#include "scenarios/traffic/rules/start.hpp"

namespace lodbench::traffic {

/// Aligned so that none straddles two cache lines.
struct alignas(32) Journey {
  Tick entered = 0;
  /// When it would reach the end of its road if no other car were there. From then on it counts as queueing.
  Tick free_arrival = 0;
  /// The roads that it has entered.
  std::uint32_t hops = 0;
  Intent intent;
  /// The car behind it in its lane, and that car's `free_arrival`. `Lanes` keeps these here, to save cache misses.
  std::uint32_t follower = none;
  Tick follower_free_arrival = 0;
};

/// A car's time on one lane, from leaving the stop line before it to leaving the one at its end. It is all that a
/// method reports to be measured.
struct Passage {
  std::uint32_t car;
  std::uint32_t lane;
  Tick entered;
  Tick free_arrival;
  Tick left;

  /// How long the car queued, counting from `since` at the earliest.
  [[nodiscard]] Tick queued_ticks(Tick since) const { return left - std::min(left, std::max(free_arrival, since)); }
};

class Journeys {
 public:
  Journeys(const City& city, std::span<const Start> starts, Routes& routes);

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] const Journey& operator[](std::uint32_t car) const { return cars_[car]; }
  [[nodiscard]] Journey& operator[](std::uint32_t car) { return cars_[car]; }

  /// The passage of `car`, which is on `lane`, as if it ended `now`.
  [[nodiscard]] Passage so_far(std::uint32_t car, std::uint32_t lane, Tick now) const {
    return {car, lane, cars_[car].entered, cars_[car].free_arrival, now};
  }

  /// `car` leaves the line at the end of `lane` by `turn`. Returns the passage that this ends.
  [[gnu::always_inline]] Passage enter_road(std::uint32_t car, std::uint32_t lane, const Turn& turn, Tick now) {
    assert(car < size_ && now >= cars_[car].entered);
    const Passage passage = so_far(car, lane, now);
    Journey& journey = cars_[car];
    journey.entered = now;
    journey.free_arrival = now + turn.run_ticks;
    routes_.plan(journey.intent, car, ++journey.hops, turn, now);
    return passage;
  }

  void add_to(Hash& hash) const;

 private:
  Routes& routes_;
  std::uint32_t size_;
  LargeVector<Journey> cars_;
};

}  // namespace lodbench::traffic
