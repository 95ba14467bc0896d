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
  explicit Probes(const ProbeRoute& route) : route_(route), probes_(route.cars) {}

  /// For a car that enters a road by `turn`. Returns the bits for its next turn: its own, unless it is a probe.
  /// `number` is the car's among the probes, or `none`, and changes as it joins or leaves the route.
  std::uint32_t on_entry(std::uint32_t& number, const Turn& turn, std::uint32_t own_bits, Tick now);
  [[nodiscard]] bool have_started() const { return started_ > 0; }
  /// A way-point that is not reached counts as taking all of the measured time.
  void add_metrics(Record& metrics, Tick measured) const;

 private:
  struct Probe {
    Tick started = 0;
    std::uint32_t leg = 0;
    std::vector<Tick> passed;
  };

  const ProbeRoute& route_;
  std::vector<Probe> probes_;
  /// Only the junction at the start of the route touches this, so junctions can run at once.
  std::uint32_t started_ = 0;
};

}  // namespace lodbench::traffic
