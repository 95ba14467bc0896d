// Cars that follow a fixed route, and are timed at its way-points. The first cars to enter the route's first road in
// the measured time become the probes, so the city is the same with them and without.
#pragma once

#include <array>
#include <vector>

#include "lodbench/scenario.hpp"
#include "scenarios/traffic/rules/city.hpp"

namespace lodbench::traffic {

inline constexpr std::uint32_t waypoints = 10;

struct ProbeRoute {
  /// A road, by its first lane, and the random bits that make a car on it take the next one.
  struct Leg {
    std::uint32_t first_lane;
    std::uint32_t turn_bits;
  };

  std::uint32_t cars = 0;
  /// A probe passes a way-point as it enters every so many roads.
  std::uint32_t roads_between = 1;
  std::vector<Leg> legs;
};

ProbeRoute draw_route(const City& city, std::uint32_t cars, std::uint32_t roads_between, std::uint64_t route_seed);
std::vector<Metric> probe_metrics();

class Probes {
 public:
  explicit Probes(const ProbeRoute& route) : route_(route) {}

  /// Returns the bits for the car's next turn: its own, unless it is a probe.
  std::uint32_t on_entry(std::uint32_t car, const Turn& turn, std::uint32_t own_bits, Tick now);
  /// A probe waits for its road where another car would take any that is open.
  [[nodiscard]] bool is_on_route(std::uint32_t car) const;
  [[nodiscard]] bool have_started() const { return !probes_.empty(); }
  /// A way-point that is not reached counts as taking all of the measured time.
  void add_metrics(Record& metrics, Tick measured) const;

 private:
  struct Probe {
    /// `none` once it has finished or strayed.
    std::uint32_t car;
    Tick started;
    std::uint32_t leg = 0;
    std::vector<Tick> passed;
  };

  const ProbeRoute& route_;
  std::vector<Probe> probes_;
};

}  // namespace lodbench::traffic
