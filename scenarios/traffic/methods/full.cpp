// The full model of Chenney, "Simulation Level-Of-Detail" (2001): every car is driven and posed at every step.
#include "scenarios/traffic/dispatch/event_dispatcher.hpp"
#include "scenarios/traffic/methods/fleet.hpp"
#include "scenarios/traffic/methods/traffic_simulation.hpp"

namespace lodbench::traffic {
namespace {

class Full final : public QueueingSimulation {
 public:
  Full(const Setup& setup, std::span<const Start> starts, Seed seed, StepCars kernel)
      : QueueingSimulation(setup, starts, seed),
        step_ticks_(setup.step_ticks),
        dispatcher_(city(), lanes(), meter()),
        fleet_(city(), setup.cars, kernel, setup.step_ticks) {
    for (std::size_t i = 0; i < starts.size(); ++i) {
      fleet_.add(starts[i].car, starts[i].lane, {starts[i].remaining_m});
      if (i > 0 && starts[i - 1].lane == starts[i].lane) fleet_.follow(starts[i].car, starts[i - 1].car);
    }
  }

  [[nodiscard]] bool validate() const override { return dispatcher_.validate() && fleet_.validate(); }

 private:
  Work run_until(Tick last, const ParallelFor& parallel_for) override {
    Work work;
    // Each pass runs the events up to the next step. Between steps there are only cars for which a road has opened.
    for (Tick tick = now(); tick < last;) {
      if (++tick % step_ticks_ == 0) {
        step(tick, parallel_for);
        work.car_steps += fleet_.size();
      }
      tick = std::min(last, tick + (step_ticks_ - 1 - tick % step_ticks_));
      work.events += dispatcher_.run_until(tick, [this](const Move& move) { return set_off(move); });
    }
    return work;
  }

  void step(Tick tick, const ParallelFor& parallel_for) {
    const auto cleared = [&](std::uint32_t /*car*/, std::uint32_t from_lane) {
      fleet_.follow_leaver(lanes().head(from_lane));
      dispatcher_.clear(city().lanes[from_lane].to_junction, tick);
    };
    fleet_.step(parallel_for, cleared, [&](std::uint32_t lane) { dispatcher_.arrive(lane, tick); });
  }

  Forecast set_off(const Move& move) {
    fleet_.set_off(move.passage.car, move.onto);
    fleet_.follow_leaver(lanes().head(move.passage.lane));
    if (move.leader == none) {
      fleet_.follow_leaver(move.passage.car);
    } else {
      fleet_.follow(move.passage.car, move.leader);
    }
    return {};
  }

  [[nodiscard]] const Fleet* fleet() const override { return &fleet_; }

  Tick step_ticks_;
  EventDispatcher dispatcher_;
  Fleet fleet_;
};

}  // namespace

std::unique_ptr<Simulation> start_full(const Setup& setup, Seed seed) {
  return std::make_unique<Full>(setup, scatter_cars(*setup.city, setup.cars, seed), seed, step_cars);
}

std::unique_ptr<Simulation> start_scalar(const Setup& setup, Seed seed) {
  return std::make_unique<Full>(setup, scatter_cars(*setup.city, setup.cars, seed), seed, step_cars_scalar);
}

}  // namespace lodbench::traffic
