// The lanes on which the full model runs, while events run the rest of the city, and the hand-overs between the two.
//
// Every move is forecast, on the stage too. There the forecasts are only held back, and what the cars really do is
// reported instead, so handing a lane back is no more than releasing them. A car that drives off the stage stays in the
// fleet as a ghost until it is through the junction, since the car behind it still has to follow it.
#pragma once

#include "scenarios/traffic/dispatch/dispatcher.hpp"
#include "scenarios/traffic/methods/fleet.hpp"

namespace lodbench::traffic {

class Stage {
 public:
  /// Each `step` drives `step_ticks` ticks at once.
  Stage(const City& city, const Journeys& journeys, const Lanes& lanes, Dispatcher& dispatcher, Seed seed,
        Tick step_ticks);

  [[nodiscard]] const Fleet& fleet() const { return fleet_; }
  [[nodiscard]] bool drives(std::uint32_t lane) const { return is_driven_[lane] != 0; }

  /// Exposure. `wanted` has a motion for each of the lane's cars, from the front, and is made lawful.
  void take(std::uint32_t lane, std::span<Motion> wanted, Tick now);
  /// Hand-back.
  void release(std::uint32_t lane, Tick now);

  /// For tests: whether the fleet is sound, and has every car of the lanes that are driven.
  [[nodiscard]] bool validate() const;

  /// Worth calling once a frame; see `Fleet::close_up`.
  void close_up() { fleet_.close_up(); }

  /// Arrival and departure. Returns what is left of the forecast.
  Forecast on_move(const Move& move, const Forecast& forecast) {
    return (is_driven_[move.passage.lane] | is_driven_[move.onto.lane]) != 0 ? drive(move, forecast) : forecast;
  }
  /// Before the tick's events.
  void step(Tick tick);

 private:
  struct Crosser {
    std::uint32_t car = none;
    std::uint32_t from_lane = none;
    Choice onto;
  };

  Forecast drive(const Move& move, Forecast forecast);
  void bring_on(std::uint32_t car, std::uint32_t lane, Motion motion);
  void drop_ghost(std::uint32_t car);
  [[nodiscard]] Crosser last_through(std::uint32_t junction) const;
  void bring_on_crosser(std::uint32_t junction, std::uint32_t lane, Tick now);
  void space_out(std::uint32_t lane, std::span<Motion> wanted, std::uint32_t crosser) const;

  const City& city_;
  const Journeys& journeys_;
  const Lanes& lanes_;
  Dispatcher& dispatcher_;
  Seed seed_;
  Fleet fleet_;
  std::vector<std::uint8_t> is_driven_;
  /// The forecasts that are held back, by lane and by junction.
  std::vector<Tick> head_arrives_;
  std::vector<Tick> junction_clears_;
  ParallelFor serial_ = one_by_one;
};

}  // namespace lodbench::traffic
