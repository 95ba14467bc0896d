// A method that drives some roads and not others, as the viewers move.
#pragma once

#include "scenarios/traffic/dispatch/forecaster.hpp"
#include "scenarios/traffic/methods/exposure.hpp"
#include "scenarios/traffic/methods/stage.hpp"
#include "scenarios/traffic/methods/traffic_simulation.hpp"

namespace lodbench::traffic {

/// `SomeDispatcher` is the kind of `Dispatcher` that runs its junctions.
template <typename SomeDispatcher>
class StagedSimulation : public QueueingSimulation {
 public:
  [[nodiscard]] bool validate() const final { return dispatcher_.validate() && stage_.validate(); }

 protected:
  /// `step_ticks` is for the stage, and the `options` are for the dispatcher.
  template <typename... Options>
  StagedSimulation(const Setup& setup, std::span<const Start> starts, Seed seed, Tick step_ticks = 1,
                   Options... options)
      : QueueingSimulation(setup, starts, seed),
        viewing_(*setup.viewing),
        streets_(viewing_.streets),
        dispatcher_(city(), lanes(), meter(), options...),
        forecaster_(city(), lanes()),
        stage_(city(), journeys(), lanes(), dispatcher_, seed, step_ticks),
        wanted_until_(streets_.roads.size(), never) {}

  /// Keeps a road on the stage until `until`.
  void want(std::uint32_t road, Tick until) {
    if (std::exchange(wanted_until_[road], until) == never) new_roads_.push_back(road);
  }

  /// Wants what the viewers see, until they have not seen it for a while.
  void want_view(const Audience& audience) {
    const Tick until = now() + viewing_.linger_ticks;
    for (const std::uint32_t road : audience.roads()) want(road, until);
    // A car in a junction belongs to the road that it is turning onto.
    for (const std::uint32_t junction : audience.junctions()) {
      for (const Mouth& mouth : streets_.mouths_of(junction)) {
        if (streets_.road_from(mouth) != none) want(streets_.road_from(mouth), until);
      }
    }
  }

  [[nodiscard]] bool wants_new_roads() const { return !new_roads_.empty(); }
  [[nodiscard]] std::span<const std::uint32_t> staged_roads() const { return staged_roads_; }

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
    stage_.close_up();
  }

  /// The paper's frame loop: hands back the roads that are no longer wanted, and exposes the new ones.
  Work hand_over() {
    Work work;
    const auto expose = [&](std::uint32_t lane) {
      const Exposure exposure{city(), journeys(), lanes(), lane, now()};
      if (viewing_.replays) {
        work.car_steps += replay_cars(exposure, motions_);
      } else {
        place_cars(exposure, motions_);
        work.car_steps += motions_.size();
      }
      stage_.take(lane, motions_, now());
    };
    change_stage([this](std::uint32_t lane) { stage_.release(lane, now()); }, expose);
    return work;
  }

  /// For an `EventDispatcher`. The stage advances in whole ticks, as the full model does, and not from one event to the
  /// next.
  template <typename ForecastOf>
  Work run_staged(Tick last, const ForecastOf& forecast_of) {
    const auto set_off = [&](const Move& move) { return stage_.on_move(move, forecast_of(move)); };
    Work work;
    for (Tick tick = now() + 1; tick <= last; ++tick) {
      work.car_steps += stage_.fleet().size();
      stage_.step(tick);
      work.events += dispatcher_.run_until(tick, set_off);
    }
    return work;
  }

  [[nodiscard]] bool reacts_to_viewers() const final { return true; }
  [[nodiscard]] const Fleet* fleet() const final { return &stage_.fleet(); }

  const Viewing& viewing_;
  const Streets& streets_;
  SomeDispatcher dispatcher_;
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
