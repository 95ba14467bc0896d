// Predicts from the driving law what the full model finds out by stepping: when a car clears a junction, and when the
// head of a lane reaches its line.
#pragma once

#include <array>

#include "scenarios/traffic/rules/stop_signs.hpp"

namespace lodbench::traffic {

/// When cars left a lane: the latest first, and 0 where there has been none.
using Departures = std::array<Tick, waves_followed>;

class Forecaster {
 public:
  Forecaster(const City& city, const Journeys& journeys, const Lanes& lanes)
      : city_(city), journeys_(journeys), lanes_(lanes), departures_(city.lanes.size()) {}

  [[nodiscard]] const Departures& departures(std::uint32_t lane) const { return departures_[lane]; }

  /// Must be told of every move.
  [[gnu::always_inline]] Forecast forecast(const Move& move) {
    Departures& departures = departures_[move.from_lane];
    departures = {move.now, departures[0], departures[1], departures[2]};

    const Turn& turn = city_.turns[move.onto.turn];
    Forecast forecast{.clears_junction = move.now + turn.crossing_ticks, .car_arrives = move.now + turn.run_ticks};
    if (move.cars_ahead >= turn.hindered_from) [[unlikely]] {
      forecast.clears_junction = hindered_clearing(move, turn);
    }
    // Whether there is a follower cannot be predicted, so it is cheaper to compute for any car and mask the result.
    const Journey& follower = journeys_[std::min(move.follower, journeys_.size() - 1)];
    const MoveUp& move_up = city_.move_ups[lanes_.links(move.from_lane).move_up];
    forecast.follower_arrives = move_up.arrival(follower.free_arrival, move.now) | all_ones_if(move.follower == none);
    return forecast;
  }

 private:
  [[nodiscard]] Tick hindered_clearing(const Move& move, const Turn& turn) const;

  const City& city_;
  const Journeys& journeys_;
  const Lanes& lanes_;
  std::vector<Departures> departures_;
};

}  // namespace lodbench::traffic
