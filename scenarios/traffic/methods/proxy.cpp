// The event-driven proxy. It keeps the full model's rules, and predicts from the driving law what the full model finds
// out by stepping: when a car clears a junction, and when the head of a lane reaches its line.
#include <array>
#include <cmath>

#include "scenarios/traffic/driving/profile.hpp"
#include "scenarios/traffic/methods/traffic_simulation.hpp"
#include "scenarios/traffic/rules/stop_signs.hpp"

namespace lodbench::traffic {
namespace {

class Proxy final : public QueueingSimulation {
 public:
  Proxy(const Setup& setup, std::span<const Start> starts, Seed seed)
      : QueueingSimulation(setup, starts, seed), signs_(city(), lanes()), departures_(city().lanes.size()) {
    for (const Start& start : starts) {
      if (lanes().head(start.lane) == start.car) signs_.arrive(start.lane, journeys()[start.car].free_arrival);
    }
  }

 private:
  /// The latest first, and 0 where there has been none.
  using Departures = std::array<Tick, waves_followed>;

  Work run_until(Tick last, const ParallelFor& /*parallel_for*/) override {
    const auto set_off = [this](const Move& move) { return forecast(move); };
    return {.events = signs_.run_until(last, set_off, [this](std::uint32_t lane) { prefetch(departures_[lane]); })};
  }

  Forecast forecast(const Move& move) {
    Departures& departures = departures_[move.from_lane];
    departures = {move.now, departures[0], departures[1], departures[2]};

    const Turn& turn = city().turns[move.onto.turn];
    Forecast forecast{.clears_junction = move.now + turn.crossing_ticks, .car_arrives = move.now + turn.run_ticks};
    if (move.cars_ahead >= turn.hindered_from) [[unlikely]] {
      forecast.clears_junction = hindered_clearing(move, turn);
    }
    // Whether there is a follower cannot be predicted, so it is cheaper to compute for any car and mask the result.
    const Journey& follower = journeys()[std::min(move.follower, journeys().size() - 1)];
    const MoveUp& move_up = city().move_ups[lanes().links(move.from_lane).move_up];
    forecast.follower_arrives = move_up.arrival(follower.free_arrival, move.now) | all_ones_if(move.follower == none);
    return forecast;
  }

  /// The car brakes inside the junction for the tail of the queue ahead. That tail is one place further back for each
  /// car that has left the front so lately that the start-up wave, at a reaction time a car, has not yet reached it.
  /// The car clears the junction either short of such a tail, or by following it once a wave has arrived.
  [[nodiscard]] Tick hindered_clearing(const Move& move, const Turn& turn) const {
    const Vehicle& vehicle = city().vehicle;
    const LaneDetail& lane = city().details[move.onto.lane];
    const Crossing crossing = city().crossings[move.onto.turn];
    const Departures& departures = departures_[move.onto.lane];
    const double wave_s = (move.cars_ahead + 1) * vehicle.reaction_time_s;

    Tick earliest = never;
    for (std::uint32_t waves = 0;; ++waves) {
      const double room_m = lane.length_m - (move.cars_ahead + waves) * vehicle.spacing_m;
      if (room_m <= 0 && waves > 0) return earliest;
      Tick braked = move.now + turn.crossing_ticks;
      if (room_m < crossing.free_room_m) {
        const double stop_m = crossing.length_m + room_m;
        braked = std::max(braked, move.now + ticks_up(time_to_pass_s(vehicle, lane.speed_limit, crossing.length_m,
                                                                     stop_m, vehicle.reaction_time_s)));
      }
      if (waves == waves_followed || departures[waves] == 0) return std::min(earliest, braked);

      const double creep_m = vehicle.spacing_m - room_m;
      const Tick released =
          departures[waves] + ticks_up(creep_m > 0 ? wave_s + std::sqrt(2 * creep_m / vehicle.acceleration) : wave_s);
      if (released <= braked) return std::min(earliest, braked);
      earliest = std::min(earliest, released);
    }
  }

  StopSigns signs_;
  std::vector<Departures> departures_;
};

}  // namespace

std::unique_ptr<Simulation> start_proxy(const Setup& setup, Seed seed) {
  return std::make_unique<Proxy>(setup, scatter_cars(*setup.city, setup.cars, seed), seed);
}

}  // namespace lodbench::traffic
