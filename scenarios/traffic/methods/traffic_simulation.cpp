#include "scenarios/traffic/methods/traffic_simulation.hpp"

#include <algorithm>

namespace lodbench::traffic {

TrafficSimulation::TrafficSimulation(const Setup& setup, std::span<const Start> starts, Seed seed)
    : setup_(setup), journeys_(*setup.city, starts, seed), start_remaining_m_(starts.size()) {
  for (const Start& start : starts) start_remaining_m_[start.car] = start.remaining_m;
  journeys_.start_measuring(0, setup.trip_roads);
}

void TrafficSimulation::advance_to(double time_s, const ParallelFor& parallel_for) {
  const Tick last = ticks_nearest(time_s);
  if (now_ < setup_.warmup_ticks && last >= setup_.warmup_ticks) {
    advance_ticks(setup_.warmup_ticks, parallel_for);
    journeys_.start_measuring(now_, setup_.trip_roads);
    work_ = {};
  }
  advance_ticks(last, parallel_for);
}

void TrafficSimulation::advance_ticks(Tick last, const ParallelFor& parallel_for) {
  if (last <= now_) return;
  const Work done = run_until(last, parallel_for);
  work_.car_steps += done.car_steps;
  work_.events += done.events;
  now_ = last;
}

Record TrafficSimulation::metrics() const {
  std::vector<std::uint32_t> lane_of_car;
  for (const Whereabouts& place : whereabouts()) lane_of_car.push_back(place.lane);
  Record metrics = journeys_.metrics(now_, lane_of_car);
  metrics.append("gridlocked", gridlocked() ? 1 : 0);
  metrics.append("car_steps", work_.car_steps);
  metrics.append("events", work_.events);
  return metrics;
}

std::uint64_t TrafficSimulation::state_hash() const {
  Hash hash;
  journeys_.add_to(hash);
  for (const Whereabouts& place : whereabouts()) hash.add(place.lane);
  hash_motion(hash);
  return hash.value();
}

Record TrafficSimulation::frame() const {
  const std::vector<Whereabouts> places = whereabouts();
  List entities;
  entities.reserve(places.size());
  for (std::uint32_t car = 0; car < places.size(); ++car) {
    const LaneDetail& lane = city().details[places[car].lane];
    Record entity{{"id", car}};
    draw(car, places[car], entity);
    entity.append("road", lane.road);
    entity.append("lane", lane.index);
    entity.append("roads_entered", journeys_[car].hops);
    entities.emplace_back(std::move(entity));
  }
  Record frame;
  frame.append("entities", std::move(entities));
  return frame;
}

void TrafficSimulation::draw(std::uint32_t car, Whereabouts place, Record& entity) const {
  const Journey& journey = journeys_[car];
  const double run_m = journey.hops == 0 ? start_remaining_m_[car] : city().details[place.lane].length_m;
  const double share_left = (journey.free_arrival - std::min(now_, journey.free_arrival)) /
                            std::max(1.0, 1.0 * (journey.free_arrival - journey.entered));
  const double remaining_m = std::max(run_m * share_left, place.cars_ahead * city().vehicle.spacing_m);
  const Vec2 position = city().position(place.lane, static_cast<float>(remaining_m));
  entity.append("position", List{position.x, position.y});
}

}  // namespace lodbench::traffic
