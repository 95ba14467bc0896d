// The event-driven proxy. With viewers it follows the paper's frame loop: hand back the roads that are no longer seen,
// expose those that now are, and run the full model there and events elsewhere.
#include "scenarios/traffic/dispatch/event_dispatcher.hpp"
#include "scenarios/traffic/methods/staged_simulation.hpp"

namespace lodbench::traffic {
namespace {

class Proxy final : public QueueingSimulation {
 public:
  Proxy(const Setup& setup, std::span<const Start> starts, Seed seed)
      : QueueingSimulation(setup, starts, seed), dispatcher_(city(), lanes(), meter()), forecaster_(city(), lanes()) {
    dispatcher_.expect_heads(journeys());
  }

  [[nodiscard]] bool validate() const override { return dispatcher_.validate(); }

 private:
  Work run_until(Tick last, const ParallelFor& /*parallel_for*/) override {
    return {.events = dispatcher_.run_until(last, [this](const Move& move) { return forecaster_.forecast(move); })};
  }

  EventDispatcher dispatcher_;
  Forecaster forecaster_;
};

class ViewedProxy final : public StagedSimulation<EventDispatcher> {
 public:
  ViewedProxy(const Setup& setup, std::span<const Start> starts, Seed seed) : StagedSimulation(setup, starts, seed) {
    dispatcher_.expect_heads(journeys());
  }

 private:
  Work run_until(Tick last, const ParallelFor& /*parallel_for*/) override {
    return run_staged(last, [this](const Move& move) { return forecaster_.forecast(move); });
  }

  Work on_view(const Audience& audience, const ParallelFor& /*parallel_for*/) override {
    want_view(audience);
    return hand_over();
  }
};

}  // namespace

std::unique_ptr<Simulation> start_proxy(const Setup& setup, Seed seed) {
  const std::vector<Start> starts = scatter_cars(*setup.city, setup.cars, seed);
  if (setup.viewing) return std::make_unique<ViewedProxy>(setup, starts, seed);
  return std::make_unique<Proxy>(setup, starts, seed);
}

}  // namespace lodbench::traffic
