#include "scenarios/traffic/rules/journeys.hpp"

#include <cmath>

#include "scenarios/common/distribution.hpp"
#include "scenarios/traffic/driving/profile.hpp"

namespace lodbench::traffic {
Journeys::Journeys(const City& city, std::span<const Start> starts, Seed seed)
    : city_(city),
      seed_(seed),
      size_(static_cast<std::uint32_t>(starts.size())),
      cars_(starts.size()),
      tallies_(city.lanes.size()) {
  for (const Start& start : starts) {
    const double run_s = run_time_s(city.vehicle, city.details[start.lane].speed_limit, start.remaining_m);
    cars_[start.car] = {.free_arrival = ticks_up(run_s), .turn_bits = turn_bits(start.car, 0)};
  }
  trip_times_.reserve(cars_.size());
}

void Journeys::start_measuring(Tick now, std::uint32_t trip_roads, const ProbeRoute* route) {
  if (route != nullptr) probes_.emplace(*route);
  measured_from_ = now;
  trip_roads_ = trip_roads;
  std::ranges::fill(road_times_, 0);
  std::ranges::fill(tallies_, LaneTally{});
  trip_times_.clear();
  for (Journey& journey : cars_) journey.last_trip_hop = journey.hops + trip_roads;
}

Record Journeys::metrics(Tick now, std::span<const std::uint32_t> lane_of_car) const {
  Record metrics;
  add_road_metrics(metrics, now);
  add_trip_metrics(metrics, now);
  add_queue_metrics(metrics, now, lane_of_car);
  if (probes_) probes_->add_metrics(metrics, now - measured_from_);
  return metrics;
}

void Journeys::add_road_metrics(Record& metrics, Tick now) const {
  Distribution times_s;
  double entries = 0;
  for (std::size_t ticks = 0; ticks < road_times_.size(); ++ticks) {
    times_s.add(static_cast<double>(ticks) / ticks_per_second, road_times_[ticks]);
    entries += road_times_[ticks];
  }
  // A car that never got anywhere would otherwise improve the spread and the tail.
  double stuck = 0;
  for (std::uint32_t car = 0; car < size(); ++car) {
    if (!is_stuck(car)) continue;
    times_s.add((now - cars_[car].entered) / ticks_per_second);
    ++stuck;
  }
  metrics.append("road_time_mean_s", size() * ((now - measured_from_) / ticks_per_second) / std::max(entries, 1.0));
  metrics.append("road_time_sd_s", times_s.standard_deviation());
  metrics.append("road_time_p95_s", times_s.percentile(0.95));
  metrics.append("moving_share", 1 - stuck / size());
}

void Journeys::add_trip_metrics(Record& metrics, Tick now) const {
  const auto finished = static_cast<double>(trip_times_.size());
  Distribution times_s;
  for (const Tick ticks : trip_times_) times_s.add(ticks / ticks_per_second);
  times_s.add((now - measured_from_) / ticks_per_second, size() - finished);
  metrics.append("trip_time_mean_s", times_s.mean());
  metrics.append("trip_time_sd_s", times_s.standard_deviation());
  metrics.append("trip_time_p95_s", times_s.percentile(0.95));
  metrics.append("trip_finished_share", finished / size());
}

void Journeys::add_queue_metrics(Record& metrics, Tick now, std::span<const std::uint32_t> lane_of_car) const {
  std::vector<LaneTally> tallies = tallies_;
  for (std::uint32_t car = 0; car < size(); ++car)
    tallies[lane_of_car[car]].queued_ticks += cars_[car].queued_ticks(measured_from_, now);

  const double window = std::max<Tick>(now - measured_from_, 1);
  Distribution lane_queues;
  Distribution junction_queues;
  Distribution junction_flows;
  for (std::uint32_t junction = 0; junction < city_.junctions(); ++junction) {
    double queue = 0;
    double flow = 0;
    for (std::uint32_t lane = city_.first_lanes[junction]; lane < city_.first_lanes[junction + 1]; ++lane) {
      const double lane_queue = static_cast<double>(tallies[lane].queued_ticks) / window;
      lane_queues.add(lane_queue);
      queue += lane_queue;
      flow += static_cast<double>(tallies[lane].passed);
    }
    junction_queues.add(queue);
    junction_flows.add(flow);
  }
  metrics.append("queue_mean_cars", lane_queues.mean());
  metrics.append("queue_p95_cars", lane_queues.percentile(0.95));
  metrics.append("queue_max_cars", lane_queues.percentile(1));
  metrics.append("junction_queue_cv", junction_queues.coefficient_of_variation());
  metrics.append("junction_flow_cv", junction_flows.coefficient_of_variation());
}

void Journeys::add_to(Hash& hash) const {
  for (const Journey& journey : cars_) hash.add(journey.entered, journey.free_arrival, journey.hops, journey.follower);
}

}  // namespace lodbench::traffic
