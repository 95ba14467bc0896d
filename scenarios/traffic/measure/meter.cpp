#include "scenarios/traffic/measure/meter.hpp"

#include <algorithm>

#include "scenarios/common/distribution.hpp"

namespace lodbench::traffic {

Meter::Meter(const City& city, std::uint32_t cars, std::uint32_t trip_roads)
    : city_(city), trip_roads_(trip_roads), roads_entered_(cars), tallies_(city.lanes.size()) {
  trip_times_.reserve(cars);
}

void Meter::start(Tick now) {
  measured_from_ = now;
  std::ranges::fill(roads_entered_, 0);
  std::ranges::fill(road_times_, 0);
  std::ranges::fill(tallies_, LaneTally{});
  trip_times_.clear();
}

void Meter::report_to(Logbook& logbook) {
  logbook_ = &logbook;
  is_on_ = true;
}

Record Meter::metrics(std::span<const Passage> under_way, Tick now) const {
  Record metrics;
  add_road_metrics(metrics, under_way, now);
  add_trip_metrics(metrics, now);
  add_queue_metrics(metrics, under_way, now);
  return metrics;
}

void Meter::add_road_metrics(Record& metrics, std::span<const Passage> under_way, Tick now) const {
  Distribution times_s;
  double entries = 0;
  for (std::size_t ticks = 0; ticks < road_times_.size(); ++ticks) {
    times_s.add(static_cast<double>(ticks) / ticks_per_second, road_times_[ticks]);
    entries += road_times_[ticks];
  }
  // A car that never got anywhere would otherwise improve the spread and the tail.
  double stuck = 0;
  for (const Passage& passage : under_way) {
    if (roads_entered_[passage.car] > 0) continue;
    times_s.add((now - passage.entered) / ticks_per_second);
    ++stuck;
  }
  metrics.append("road_time_mean_s", cars() * ((now - measured_from_) / ticks_per_second) / std::max(entries, 1.0));
  metrics.append("road_time_sd_s", times_s.standard_deviation());
  metrics.append("road_time_p95_s", times_s.percentile(0.95));
  metrics.append("moving_share", 1 - stuck / cars());
}

void Meter::add_trip_metrics(Record& metrics, Tick now) const {
  const auto finished = static_cast<double>(trip_times_.size());
  // The sums are rounded in the same way, in whatever order the passages came.
  std::vector<Tick> trip_times = trip_times_;
  std::ranges::sort(trip_times);
  Distribution times_s;
  for (const Tick ticks : trip_times) times_s.add(ticks / ticks_per_second);
  times_s.add((now - measured_from_) / ticks_per_second, cars() - finished);
  metrics.append("trip_time_mean_s", times_s.mean());
  metrics.append("trip_time_sd_s", times_s.standard_deviation());
  metrics.append("trip_time_p95_s", times_s.percentile(0.95));
  metrics.append("trip_finished_share", finished / cars());
}

void Meter::add_queue_metrics(Record& metrics, std::span<const Passage> under_way, Tick now) const {
  std::vector<LaneTally> tallies = tallies_;
  for (const Passage& passage : under_way) tallies[passage.lane].queued_ticks += passage.queued_ticks(measured_from_);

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

}  // namespace lodbench::traffic
