// Predicts from the driving law what the full model finds out by stepping: when a car clears a junction, and when the
// head of a lane reaches its line.
#pragma once

#include "scenarios/traffic/rules/lanes.hpp"
#include "scenarios/traffic/rules/stop_signs.hpp"

namespace lodbench::traffic {

class Forecaster {
 public:
  Forecaster(const City& city, const Lanes& lanes) : city_(city), lanes_(lanes) {}

  /// For a move that has just been made.
  [[nodiscard, gnu::always_inline]] Forecast forecast(const Move& move) const {
    const Tick now = move.passage.left;
    return {.clears_junction = clearing(move.onto, move.cars_ahead, now, lanes_.departures(move.onto.lane)),
            .follower_arrives = follower_arrival(move.passage.lane, move.left, now),
            .car_arrives = now + city_.turns[move.onto.turn].run_ticks};
  }

  /// When a car that sets off `now` is through the junction. `departures` are those from its new lane until then.
  [[nodiscard, gnu::always_inline]] Tick clearing(Choice onto, std::uint32_t cars_ahead, Tick now,
                                                  Departures departures) const {
    const Turn& turn = city_.turns[onto.turn];
    if (cars_ahead >= turn.hindered_from) [[unlikely]]
      return hindered_clearing(onto, cars_ahead, now, departures);
    return now + turn.crossing_ticks;
  }

  /// When the new head of `lane` is at its line, or `never` if there is none.
  [[nodiscard, gnu::always_inline]] Tick follower_arrival(std::uint32_t lane, const Leaving& left, Tick now) const {
    // Whether there is a follower cannot be predicted, so it is cheaper to compute for any car and mask the result.
    return move_up(lane).arrival(left.follower_free_arrival, now) | all_ones_if(left.follower == none);
  }

  [[nodiscard]] const MoveUp& move_up(std::uint32_t lane) const { return city_.move_ups[lanes_.links(lane).move_up]; }

 private:
  [[nodiscard]] Tick hindered_clearing(Choice onto, std::uint32_t cars_ahead, Tick now, Departures departures) const;

  const City& city_;
  const Lanes& lanes_;
};

}  // namespace lodbench::traffic
