// The event-driven proxy. With viewers it follows the paper's frame loop: hand back the roads that are no longer seen,
// expose those that now are, and run the full model there and events elsewhere.
#include "scenarios/traffic/methods/exposure.hpp"
#include "scenarios/traffic/methods/staged_simulation.hpp"

namespace lodbench::traffic {
namespace {

void forecast_first_arrivals(std::span<const Start> starts, const Lanes& lanes, const Journeys& journeys,
                             StopSigns& signs) {
  for (const Start& start : starts) {
    if (lanes.head(start.lane) == start.car) signs.arrive(start.lane, journeys[start.car].free_arrival);
  }
}

class Proxy final : public QueueingSimulation {
 public:
  Proxy(const Setup& setup, std::span<const Start> starts, Seed seed)
      : QueueingSimulation(setup, starts, seed), signs_(city(), lanes()), forecaster_(city(), journeys(), lanes()) {
    forecast_first_arrivals(starts, lanes(), journeys(), signs_);
  }

 private:
  Work run_until(Tick last, const ParallelFor& /*parallel_for*/) override {
    const auto set_off = [this](const Move& move) { return forecaster_.forecast(move); };
    return {.events = signs_.run_until(last, set_off,
                                       [this](std::uint32_t lane) { prefetch(forecaster_.departures(lane)); })};
  }

  StopSigns signs_;
  Forecaster forecaster_;
};

class ViewedProxy final : public StagedSimulation {
 public:
  ViewedProxy(const Setup& setup, std::span<const Start> starts, Seed seed)
      : StagedSimulation(setup, starts, seed), viewing_(*setup.viewing) {
    forecast_first_arrivals(starts, lanes(), journeys(), signs_);
  }

 private:
  Work run_until(Tick last, const ParallelFor& /*parallel_for*/) override {
    return run_staged(last, [this](const Move& move) { return forecaster_.forecast(move); });
  }

  Work on_view(const Audience& audience) override {
    const Tick until = now() + viewing_.linger_ticks;
    for (const std::uint32_t road : audience.roads()) want(road, until);
    // A car in a junction belongs to the road that it is turning onto.
    for (const std::uint32_t junction : audience.junctions()) {
      for (const Mouth& mouth : streets_.mouths_of(junction)) {
        if (streets_.road_from(mouth) != none) want(streets_.road_from(mouth), until);
      }
    }
    Work work;
    const auto expose = [&](std::uint32_t lane) {
      const Exposure exposure{city(), journeys(), lanes(), lane, now()};
      if (viewing_.replays) {
        work.car_steps += replay_cars(exposure, motions_);
      } else {
        place_cars(exposure, forecaster_.departures(lane), motions_);
        work.car_steps += motions_.size();
      }
      stage_.take(lane, motions_, now());
    };
    change_stage([this](std::uint32_t lane) { stage_.release(lane, now()); }, expose);
    return work;
  }

  const Viewing& viewing_;
};

}  // namespace

std::unique_ptr<Simulation> start_proxy(const Setup& setup, Seed seed) {
  const std::vector<Start> starts = scatter_cars(*setup.city, setup.cars, seed);
  if (setup.viewing) return std::make_unique<ViewedProxy>(setup, starts, seed);
  return std::make_unique<Proxy>(setup, starts, seed);
}

}  // namespace lodbench::traffic
