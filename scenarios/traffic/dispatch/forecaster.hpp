// Predicts from the driving law what the full model finds out by stepping: when a car clears a junction, and when the
// head of a lane reaches its line.
#pragma once

#include "scenarios/traffic/rules/lanes.hpp"
#include "scenarios/traffic/rules/stop_signs.hpp"

namespace lodbench::traffic {

class Forecaster {
 public:
  Forecaster(const City& city, const Lanes& lanes) : city_(city), lanes_(lanes) {}

  /// For a move that has just been made. `departures` are those from the car's new lane, up to the time of the move.
  [[nodiscard, gnu::always_inline]] Forecast forecast(const Move& move, Departures departures) const {
    Forecast forecast = unhindered(move);
    if (move.cars_ahead >= city_.turns[move.onto.turn].hindered_from) [[unlikely]]
      forecast.clears_junction = hindered_clearing(move.onto, move.cars_ahead, move.passage.left, departures);
    return forecast;
  }
  [[nodiscard, gnu::always_inline]] Forecast forecast(const Move& move) const {
    return forecast(move, lanes_.departures(move.onto.lane));
  }

  /// The same, for a car that is known to have fewer than its turn's `hindered_from` ahead of it.
  [[nodiscard, gnu::always_inline]] Forecast unhindered(const Move& move) const {
    const Turn& turn = city_.turns[move.onto.turn];
    const Tick now = move.passage.left;
    // Whether there is a follower cannot be predicted, so it is cheaper to compute for any car and mask the result.
    return {.clears_junction = now + turn.crossing_ticks,
            .follower_arrives = move_up(move.passage.lane).arrival(move.follower_free_arrival, now) |
                                all_ones_if(move.follower == none),
            .car_arrives = now + turn.run_ticks};
  }

  [[nodiscard]] const MoveUp& move_up(std::uint32_t lane) const { return city_.move_ups[lanes_.links(lane).move_up]; }

 private:
  [[nodiscard]] Tick hindered_clearing(Choice onto, std::uint32_t cars_ahead, Tick now, Departures departures) const;

  const City& city_;
  const Lanes& lanes_;
};

}  // namespace lodbench::traffic
