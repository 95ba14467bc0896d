// What the methods share: the warm-up, the metrics, and a picture of cars that have no exact position.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "lodbench/scenario.hpp"
#include "scenarios/traffic/rules/lanes.hpp"

namespace lodbench::traffic {

struct Setup {
  std::shared_ptr<const City> city;
  std::uint32_t cars = 0;
  Tick warmup_ticks = 0;
  std::uint32_t trip_roads = 0;
};

std::unique_ptr<Simulation> start_full(const Setup& setup, Seed seed);
std::unique_ptr<Simulation> start_scalar(const Setup& setup, Seed seed);
std::unique_ptr<Simulation> start_proxy(const Setup& setup, Seed seed);
std::unique_ptr<Simulation> start_paper_proxy(const Setup& setup, Seed seed);
std::unique_ptr<Simulation> start_no_queues(const Setup& setup, Seed seed);

class TrafficSimulation : public Simulation {
 public:
  void advance_to(double time_s, const ParallelFor& parallel_for) final;
  [[nodiscard]] Record metrics() const final;
  [[nodiscard]] std::uint64_t state_hash() const final;
  [[nodiscard]] Record frame() const final;

 protected:
  struct Work {
    std::uint64_t car_steps = 0;
    std::uint64_t events = 0;
  };

  TrafficSimulation(const Setup& setup, std::span<const Start> starts, Seed seed);

  /// Runs the ticks after `now()`, up to and including `last`.
  virtual Work run_until(Tick last, const ParallelFor& parallel_for) = 0;
  [[nodiscard]] virtual std::vector<Whereabouts> whereabouts() const = 0;
  [[nodiscard]] virtual bool gridlocked() const = 0;
  /// Adds at least a `position`. The default guesses it from the car's free run and its place in the queue.
  virtual void draw(std::uint32_t car, Whereabouts place, Record& entity) const;
  virtual void hash_motion(Hash& /*hash*/) const {}

  [[nodiscard]] const City& city() const { return *setup_.city; }
  [[nodiscard]] Tick now() const { return now_; }
  [[nodiscard]] Journeys& journeys() { return journeys_; }
  [[nodiscard]] const Journeys& journeys() const { return journeys_; }

 private:
  void advance_ticks(Tick last, const ParallelFor& parallel_for);

  Setup setup_;
  Journeys journeys_;
  /// By car. Only pictures need them.
  std::vector<float> start_remaining_m_;
  Tick now_ = 0;
  Work work_;
};

/// A method whose cars queue in lane lists.
class QueueingSimulation : public TrafficSimulation {
 protected:
  QueueingSimulation(const Setup& setup, std::span<const Start> starts, Seed seed)
      : TrafficSimulation(setup, starts, seed), lanes_(city(), starts, journeys()) {}

  [[nodiscard]] std::vector<Whereabouts> whereabouts() const final { return lanes_.whereabouts(); }
  [[nodiscard]] bool gridlocked() const final { return lanes_.gridlocked(); }
  [[nodiscard]] Lanes& lanes() { return lanes_; }

 private:
  Lanes lanes_;
};

}  // namespace lodbench::traffic
