// The proxy as published in Chenney, "Simulation Level-Of-Detail" (2001): an Enter and an Exit event for each car and
// road, timed by the acceleration profile alone. The four repairs, without which it stalls, are marked.
#include <algorithm>
#include <cassert>
#include <functional>
#include <optional>
#include <queue>
#include <utility>

#include "scenarios/traffic/driving/profile.hpp"
#include "scenarios/traffic/methods/traffic_simulation.hpp"

namespace lodbench::traffic {
namespace {

class PaperProxy final : public QueueingSimulation {
 public:
  PaperProxy(const Setup& setup, std::span<const Start> starts, Seed seed)
      : QueueingSimulation(setup, starts, seed), cars_(starts.size()), junctions_(city().junctions()) {
    for (const Start& start : starts) {
      cars_[start.car].lane = start.lane;
      schedule(start.car, run_time_s(city().vehicle, city().details[start.lane].speed_limit, start.remaining_m));
    }
  }

 private:
  struct Car {
    std::uint32_t lane = 0;
    bool has_event = false;
    /// Set while it crosses a junction, which makes its event an Exit.
    std::optional<double> end_of_road_s;
  };
  struct Junction {
    bool busy = false;
    /// The lanes whose heads are at the line, in the order of their arrival.
    std::vector<std::uint32_t> waiting;
  };
  using Event = std::pair<double, std::uint32_t>;

  Work run_until(Tick last, const ParallelFor& /*parallel_for*/) override {
    Work work;
    for (; !events_.empty() && ticks_nearest(events_.top().first) <= last; ++work.events) {
      const auto [time_s, number] = events_.top();
      events_.pop();
      now_s_ = time_s;
      cars_[number].has_event = false;
      if (const std::optional<double> end_of_road_s = std::exchange(cars_[number].end_of_road_s, std::nullopt)) {
        exit(number, *end_of_road_s);
      } else {
        enter(number);
      }
      admit_all();
    }
    return work;
  }

  void schedule(std::uint32_t car, double time_s) {
    assert(!cars_[car].has_event && time_s >= now_s_);
    cars_[car].has_event = true;
    events_.emplace(time_s, car);
  }

  void enter(std::uint32_t car) {
    const std::uint32_t lane = cars_[car].lane;
    if (lanes().head(lane) != car) return;
    // Repair: the paper does nothing when the junction is taken, and the car is then never considered again.
    junctions_[city().lanes[lane].to_junction].waiting.push_back(lane);
    to_check_.push_back(city().lanes[lane].to_junction);
  }

  void exit(std::uint32_t car, double end_of_road_s) {
    schedule(car, end_of_road_s);
    const std::uint32_t junction = city().lanes[cars_[car].lane].from_junction;
    assert(junctions_[junction].busy);
    junctions_[junction].busy = false;
    to_check_.push_back(junction);
  }

  void admit_all() {
    while (!to_check_.empty()) {
      Junction& junction = junctions_[to_check_.back()];
      to_check_.pop_back();
      if (junction.busy) continue;
      // Repair: a car that finds every road packed waits and lets others pass, where the paper overfills a road.
      const auto first =
          std::ranges::find_if(junction.waiting, [this](std::uint32_t lane) { return lanes().choose(lane).exists(); });
      if (first == junction.waiting.end()) continue;
      const std::uint32_t lane = *first;
      junction.waiting.erase(first);
      junction.busy = true;
      set_off(lanes().move(lane, lanes().choose(lane), ticks_nearest(now_s_)));
    }
  }

  void set_off(const Move& move) {
    meter().note(move.passage, move.onto.lane);
    const Vehicle& vehicle = city().vehicle;
    const LaneDetail& onto = city().details[move.onto.lane];
    const double crossing_m = city().crossings[move.onto.turn].length_m;
    const double run_m = crossing_m + onto.length_m;
    cars_[move.passage.car].lane = move.onto.lane;
    cars_[move.passage.car].end_of_road_s = now_s_ + run_time_s(vehicle, onto.speed_limit, run_m);
    schedule(move.passage.car, now_s_ + time_to_pass_s(vehicle, onto.speed_limit, crossing_m, run_m, 0));

    // Repair: the paper wakes the follower only when its leader was let in by an Exit, not when it drove straight in.
    if (move.left.follower != none && !cars_[move.left.follower].has_event) {
      schedule(move.left.follower,
               now_s_ + run_time_s(vehicle, city().details[move.passage.lane].speed_limit, vehicle.spacing_m));
    }
    // Repair: cars that wait for a packed road are woken when it has room.
    if (move.left.made_room) to_check_.push_back(city().lanes[move.passage.lane].from_junction);
  }

  std::vector<Car> cars_;
  std::vector<Junction> junctions_;
  std::vector<std::uint32_t> to_check_;
  std::priority_queue<Event, std::vector<Event>, std::greater<>> events_;
  double now_s_ = 0;
};

}  // namespace

std::unique_ptr<Simulation> start_paper_proxy(const Setup& setup, Seed seed) {
  return std::make_unique<PaperProxy>(setup, scatter_cars(*setup.city, setup.cars, seed), seed);
}

}  // namespace lodbench::traffic
