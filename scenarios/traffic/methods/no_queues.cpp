// The control: each car stops at every line, but drives as if it were alone in the city. Gates must fail it.
#include "scenarios/traffic/methods/traffic_simulation.hpp"

namespace lodbench::traffic {
namespace {

class NoQueues final : public TrafficSimulation {
 public:
  NoQueues(const Setup& setup, std::span<const Start> starts, Seed seed)
      : TrafficSimulation(setup, starts, seed), places_(starts.size()), arrivals_(setup.cars) {
    for (const Start& start : starts) {
      places_[start.car].lane = start.lane;
      arrivals_.schedule(start.car, journeys()[start.car].free_arrival);
    }
  }

 private:
  Work run_until(Tick last, const ParallelFor& /*parallel_for*/) override {
    Work work;
    arrivals_.run_until(last, [&](std::uint32_t car) {
      const Lane& lane = city().lanes[places_[car].lane];
      const Turn& turn = city().turns[Routes::wanted_turn(lane, journeys()[car].intent)];
      meter().note(journeys().enter_road(car, places_[car].lane, turn, arrivals_.now()), turn.first_lane);
      places_[car].lane = turn.first_lane;
      arrivals_.schedule(car, journeys()[car].free_arrival);
      ++work.events;
    });
    return work;
  }

  [[nodiscard]] std::vector<Whereabouts> whereabouts() const override { return places_; }
  void list_cars(std::uint32_t lane, std::vector<std::uint32_t>& cars) const override {
    for (std::uint32_t car = 0; car < places_.size(); ++car) {
      if (places_[car].lane == lane) cars.push_back(car);
    }
    std::ranges::stable_sort(cars, {}, [this](std::uint32_t car) { return journeys()[car].free_arrival; });
  }
  /// Cars that never wait cannot block each other.
  [[nodiscard]] bool gridlocked() const override { return false; }

  std::vector<Whereabouts> places_;
  EventQueue arrivals_;
};

}  // namespace

std::unique_ptr<Simulation> start_no_queues(const Setup& setup, Seed seed) {
  return std::make_unique<NoQueues>(setup, scatter_cars(*setup.city, setup.cars, seed), seed);
}

}  // namespace lodbench::traffic
