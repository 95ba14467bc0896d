// What the methods share: the warm-up, the frame loop, the metrics, and a picture of cars that have no exact position.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "lodbench/scenario.hpp"
#include "scenarios/traffic/measure/meter.hpp"
#include "scenarios/traffic/rules/lanes.hpp"
#include "scenarios/traffic/view/audience.hpp"
#include "scenarios/traffic/view/view_meter.hpp"

namespace lodbench::traffic {

class Fleet;

struct Setup {
  std::shared_ptr<const City> city;
  std::uint32_t cars = 0;
  Tick warmup_ticks = 0;
  std::uint32_t trip_roads = 0;
  /// Null without viewers, and without probes.
  std::shared_ptr<const Viewing> viewing;
  std::shared_ptr<const ProbeRoute> probes;
  /// For `full` and `scalar`.
  Tick step_ticks = 1;
  /// For `sweep`: the parts that the city is cut into, or 0 for the usual number. It changes no result.
  std::uint32_t districts = 0;
};

std::unique_ptr<Simulation> start_full(const Setup& setup, Seed seed);
std::unique_ptr<Simulation> start_scalar(const Setup& setup, Seed seed);
std::unique_ptr<Simulation> start_proxy(const Setup& setup, Seed seed);
std::unique_ptr<Simulation> start_sweep(const Setup& setup, Seed seed);
std::unique_ptr<Simulation> start_paper_proxy(const Setup& setup, Seed seed);
std::unique_ptr<Simulation> start_no_queues(const Setup& setup, Seed seed);
/// Needs viewers.
std::unique_ptr<Simulation> start_bubble(const Setup& setup, Seed seed);

class TrafficSimulation : public Simulation {
 public:
  void skip_metrics() final;
  void advance_to(double time_s, const ParallelFor& parallel_for) final;
  [[nodiscard]] Record metrics() const final;
  [[nodiscard]] std::uint64_t state_hash() const final;
  [[nodiscard]] Record frame() const final;
  void keep_figures() final;
  [[nodiscard]] std::vector<Figure> figures() const final;
  [[nodiscard]] Scenery scenery() const final;
  void keep_records(std::string_view table) final;
  [[nodiscard]] RecordTable records(std::string_view table) const final;

  /// For tests: whether the method's queues and lists keep their invariants. It takes linear time.
  [[nodiscard]] virtual bool validate() const { return true; }

 protected:
  TrafficSimulation(const Setup& setup, std::span<const Start> starts, Seed seed);

  /// Runs the ticks after `now()`, up to and including `last`.
  virtual Work run_until(Tick last, const ParallelFor& parallel_for) = 0;
  /// At the start of each frame, before anything is shown.
  virtual Work on_view(const Audience& /*audience*/, const ParallelFor& /*parallel_for*/) { return {}; }
  /// For a method that lets the cars out of view lag behind: brings them up to `now()`, before anybody reads them.
  virtual void catch_up(const ParallelFor& /*parallel_for*/) {}
  [[nodiscard]] virtual bool reacts_to_viewers() const { return false; }
  /// If so, it is the method's own failing when no probe starts.
  [[nodiscard]] virtual bool freezes_cars() const { return false; }
  [[nodiscard]] virtual std::vector<Whereabouts> whereabouts() const = 0;
  /// Appends them, from the front.
  virtual void list_cars(std::uint32_t lane, std::vector<std::uint32_t>& cars) const = 0;
  [[nodiscard]] virtual bool gridlocked() const = 0;
  /// The cars whose motion is known exactly, if there are any.
  [[nodiscard]] virtual const Fleet* fleet() const { return nullptr; }
  /// For the others. The default goes by the car's free run and its place in the queue.
  [[nodiscard]] virtual Motion guess_motion(std::uint32_t car, Whereabouts place) const;

  [[nodiscard]] const City& city() const { return *setup_.city; }
  [[nodiscard]] Tick now() const { return now_; }
  [[nodiscard]] const Routes& routes() const { return routes_; }
  [[nodiscard]] Meter& meter() { return meter_; }
  [[nodiscard]] Journeys& journeys() { return journeys_; }
  [[nodiscard]] const Journeys& journeys() const { return journeys_; }

 private:
  void advance_ticks(Tick last, const ParallelFor& parallel_for);
  void show_frame(const ParallelFor& parallel_for);
  [[nodiscard]] bool is_driven(std::uint32_t car, std::uint32_t lane) const;
  [[nodiscard]] std::vector<Passage> passages_under_way() const;
  void add_view(Record& frame) const;
  void count_entries();

  Setup setup_;
  Routes routes_;
  Journeys journeys_;
  Meter meter_;
  Tick now_ = 0;
  bool is_measuring_ = false;
  Work work_;
  std::optional<Audience> audience_;
  std::optional<ViewMeter> view_meter_;
  Tick next_frame_ = never;
  Work frame_work_;
  std::vector<std::uint32_t> lane_cars_;
  std::vector<SeenCar> seen_;
  /// For the figure: by road, the cars that entered it, and by car, the roads that it had entered when last counted.
  std::vector<double> entries_;
  std::vector<std::uint32_t> hops_counted_;
  std::optional<Logbook> logbook_;
};

/// A method whose cars queue in lane lists.
class QueueingSimulation : public TrafficSimulation {
 public:
  [[nodiscard]] bool validate() const override { return lanes_.validate(); }

 protected:
  QueueingSimulation(const Setup& setup, std::span<const Start> starts, Seed seed)
      : TrafficSimulation(setup, starts, seed), lanes_(city(), starts, journeys(), routes()) {}

  [[nodiscard]] std::vector<Whereabouts> whereabouts() const final { return lanes_.whereabouts(); }
  void list_cars(std::uint32_t lane, std::vector<std::uint32_t>& cars) const final {
    for (std::uint32_t car = lanes_.head(lane); car != none; car = journeys()[car].follower) cars.push_back(car);
  }
  [[nodiscard]] bool gridlocked() const final { return lanes_.gridlocked(); }
  [[nodiscard]] Lanes& lanes() { return lanes_; }

 private:
  Lanes lanes_;
};

}  // namespace lodbench::traffic
