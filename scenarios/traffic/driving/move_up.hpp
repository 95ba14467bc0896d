// When a car reaches the line once the car ahead has left it. This has no closed form, so it is read off two-car runs
// of the driving law. Nothing in it is fitted to a city's results.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "scenarios/traffic/driving/law.hpp"

namespace lodbench::traffic {

class MoveUp {
 public:
  MoveUp(const Vehicle& vehicle, double speed_limit);

  /// For a car that stood right behind the leader.
  [[nodiscard]] Tick from_rest() const { return from_rest_; }

  /// For a car that would have been at the line at `free_arrival`, behind one that left it at `leader_left`.
  [[nodiscard]] Tick arrival(Tick free_arrival, Tick leader_left) const {
    const Tick moved_up = leader_left + from_rest_;
    // Anything outside the table, on either side, wraps round to a large number and reads the last entry, which is 0.
    const Tick entry = (free_arrival - moved_up + Tick{entries / 2 * ticks_per_entry}) / Tick{ticks_per_entry};
    return std::max(free_arrival, moved_up) + excess_[std::min(entry, Tick{entries - 1})];
  }

  /// A car's `arrival` is its free one if its leader left at least this long before that.
  [[nodiscard]] Tick reach() const;

 private:
  static constexpr std::int64_t entries = 128;
  static constexpr std::int64_t ticks_per_entry = 16;

  Tick from_rest_;
  /// A car that is still rolling up as its leader leaves is later than both bounds: it had to slow down early.
  std::array<std::uint16_t, entries> excess_{};
};

}  // namespace lodbench::traffic
