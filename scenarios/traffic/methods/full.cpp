// The full model of Chenney, "Simulation Level-Of-Detail" (2001): every car is driven and posed at every tick.
#include "scenarios/traffic/methods/fleet.hpp"
#include "scenarios/traffic/methods/traffic_simulation.hpp"
#include "scenarios/traffic/rules/stop_signs.hpp"

namespace lodbench::traffic {
namespace {

class Full final : public QueueingSimulation {
 public:
  Full(const Setup& setup, std::span<const Start> starts, Seed seed, StepCars kernel)
      : QueueingSimulation(setup, starts, seed), signs_(city(), lanes()), fleet_(city(), setup.cars, kernel) {
    for (std::size_t i = 0; i < starts.size(); ++i) {
      fleet_.add(starts[i].car, starts[i].lane, {starts[i].remaining_m});
      if (i > 0 && starts[i - 1].lane == starts[i].lane) fleet_.follow(starts[i].car, starts[i - 1].car);
    }
  }

 private:
  Work run_until(Tick last, const ParallelFor& parallel_for) override {
    Work work{.car_steps = std::uint64_t{last - now()} * fleet_.size()};
    for (Tick tick = now() + 1; tick <= last; ++tick) {
      const auto cleared = [&](std::uint32_t /*car*/, std::uint32_t from_lane) {
        fleet_.follow_leaver(lanes().head(from_lane));
        signs_.clear(city().lanes[from_lane].to_junction, tick);
      };
      fleet_.step(parallel_for, cleared, [&](std::uint32_t lane) { signs_.arrive(lane, tick); });
      work.events += signs_.run_until(tick, [this](const Move& move) { return set_off(move); });
    }
    return work;
  }

  Forecast set_off(const Move& move) {
    fleet_.set_off(move.car, move.onto);
    fleet_.follow_leaver(lanes().head(move.from_lane));
    if (move.leader == none) {
      fleet_.follow_leaver(move.car);
    } else {
      fleet_.follow(move.car, move.leader);
    }
    return {};
  }

  [[nodiscard]] const Fleet* fleet() const override { return &fleet_; }

  StopSigns signs_;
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
