// A method that drives some roads and not others, as the viewers move.
#pragma once

#include "scenarios/traffic/methods/stage.hpp"
#include "scenarios/traffic/methods/traffic_simulation.hpp"

namespace lodbench::traffic {

class StagedSimulation : public QueueingSimulation {
 protected:
  StagedSimulation(const Setup& setup, std::span<const Start> starts, Seed seed)
      : QueueingSimulation(setup, starts, seed),
        streets_(setup.viewing->streets),
        signs_(city(), lanes()),
        forecaster_(city(), journeys(), lanes()),
        stage_(city(), journeys(), lanes(), forecaster_, signs_, seed),
        wanted_until_(streets_.roads.size(), never) {}

  /// Keeps a road on the stage until `until`.
  void want(std::uint32_t road, Tick until) {
    if (std::exchange(wanted_until_[road], until) == never) new_roads_.push_back(road);
  }

  /// Calls `release(lane)` for the roads that are no longer wanted, and then `take(lane)` for the new ones.
  template <typename Release, typename Take>
  void change_stage(const Release& release, const Take& take) {
    std::erase_if(staged_roads_, [&](std::uint32_t road) {
      if (wanted_until_[road] >= now()) return false;
      wanted_until_[road] = never;
      streets_.each_lane(road, release);
      return true;
    });
    for (const std::uint32_t road : new_roads_) streets_.each_lane(road, take);
    staged_roads_.insert(staged_roads_.end(), new_roads_.begin(), new_roads_.end());
    new_roads_.clear();
  }

  /// The stage advances in whole ticks, as the full model does, and not from one event to the next.
  template <typename ForecastOf>
  Work run_staged(Tick last, const ForecastOf& forecast_of) {
    const auto set_off = [&](const Move& move) { return stage_.on_move(move, forecast_of(move)); };
    Work work;
    for (Tick tick = now() + 1; tick <= last; ++tick) {
      work.car_steps += stage_.fleet().size();
      stage_.step(tick);
      work.events +=
          signs_.run_until(tick, set_off, [this](std::uint32_t lane) { prefetch(forecaster_.departures(lane)); });
    }
    return work;
  }

  [[nodiscard]] bool reacts_to_viewers() const final { return true; }
  [[nodiscard]] const Fleet* fleet() const final { return &stage_.fleet(); }

  const Streets& streets_;
  StopSigns signs_;
  Forecaster forecaster_;
  Stage stage_;
  /// Scratch space for the cars of a lane.
  std::vector<Motion> motions_;

 private:
  /// By road; `never` off the stage.
  std::vector<Tick> wanted_until_;
  std::vector<std::uint32_t> staged_roads_;
  std::vector<std::uint32_t> new_roads_;
};

}  // namespace lodbench::traffic
