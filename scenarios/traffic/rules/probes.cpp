#include "scenarios/traffic/rules/probes.hpp"

#include <algorithm>
#include <cassert>
#include <string>

#include "core/support/random.hpp"
#include "scenarios/traffic/draws.hpp"

namespace lodbench::traffic {
namespace {

std::string metric_of(std::uint32_t waypoint) {
  return "waypoint_" + std::to_string(waypoint + 1) + "_s";
}

}  // namespace

ProbeRoute draw_route(const City& city, std::uint32_t cars, std::uint32_t roads_between, std::uint64_t route_seed) {
  assert(cars > 0 && roads_between > 0);
  const auto bits = [route_seed](std::uint64_t counter) {
    return static_cast<std::uint32_t>(random_bits(route_seed, 0, draw::probe_route, counter));
  };
  ProbeRoute route{cars, roads_between};
  std::uint32_t turn = pick_below(bits(0), static_cast<std::uint32_t>(city.turns.size()));
  for (std::uint32_t leg = 0; leg <= waypoints * roads_between; ++leg) {
    route.legs.push_back({city.turns[turn].first_lane, bits(leg + 1)});
    const Lane& lane = city.lanes[route.legs.back().first_lane];
    turn = lane.first_turn + pick_below(route.legs.back().turn_bits, lane.turn_count);
  }
  return route;
}

std::vector<Metric> probe_metrics() {
  std::vector<Metric> metrics;
  metrics.reserve(waypoints + 1);
  for (std::uint32_t waypoint = 0; waypoint < waypoints; ++waypoint)
    metrics.push_back(
        {metric_of(waypoint),
         waypoint == 0 ? "Mean time from a probe's start to its first way-point, or duration_s if it never got there"
                       : "The same, further on"});
  metrics.back().finished_share = "probes_finished_share";
  metrics.push_back({"probes_finished_share", "Share of the probes that passed every way-point"});
  return metrics;
}

std::uint32_t Probes::on_entry(std::uint32_t& number, const Turn& turn, std::uint32_t own_bits, Tick now) {
  if (number == none) {
    if (turn.first_lane != route_.legs[0].first_lane || started_ == route_.cars) return own_bits;
    number = started_++;
    probes_[number].started = now;
    return route_.legs[0].turn_bits;
  }
  Probe& probe = probes_[number];
  assert(probe.leg + 1 < route_.legs.size() && now >= probe.started);
  const ProbeRoute::Leg& leg = route_.legs[++probe.leg];
  const bool has_strayed = turn.first_lane != leg.first_lane;
  if (!has_strayed && probe.leg % route_.roads_between == 0) probe.passed.push_back(now);
  if (!has_strayed && probe.passed.size() < waypoints) return leg.turn_bits;
  number = none;
  return own_bits;
}

void Probes::add_metrics(Record& metrics, Tick measured) const {
  for (std::uint32_t waypoint = 0; waypoint < waypoints; ++waypoint) {
    double ticks = 0;
    for (const Probe& probe : probes_)
      ticks += waypoint < probe.passed.size() ? probe.passed[waypoint] - probe.started : measured;
    metrics.append(metric_of(waypoint), ticks / ticks_per_second / route_.cars);
  }
  const auto finished =
      std::ranges::count_if(probes_, [](const Probe& probe) { return probe.passed.size() == waypoints; });
  metrics.append("probes_finished_share", static_cast<double>(finished) / route_.cars);
}

}  // namespace lodbench::traffic
