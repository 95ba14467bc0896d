#include "scenarios/traffic/methods/traffic_simulation.hpp"

#include <algorithm>
#include <stdexcept>

#include "scenarios/traffic/driving/profile.hpp"
#include "scenarios/traffic/methods/fleet.hpp"

namespace lodbench::traffic {

TrafficSimulation::TrafficSimulation(const Setup& setup, std::span<const Start> starts, Seed seed)
    : setup_(setup), journeys_(*setup.city, starts, seed) {
  journeys_.start_measuring(0, setup.trip_roads, nullptr);
  if (!setup.viewing) return;
  audience_.emplace(*setup.viewing, seed);
  meter_.emplace(city().vehicle, setup.cars, setup.viewing->frame_ticks);
  next_frame_ = 0;
}

void TrafficSimulation::skip_metrics() {
  meter_.reset();
  journeys_.skip_tallies();
  if (!reacts_to_viewers()) next_frame_ = never;
}

void TrafficSimulation::advance_to(double time_s, const ParallelFor& parallel_for) {
  const Tick last = ticks_nearest(time_s);
  if (!is_measuring_ && last >= setup_.warmup_ticks) {
    advance_ticks(setup_.warmup_ticks, parallel_for);
    journeys_.start_measuring(now_, setup_.trip_roads, setup_.probes.get());
    if (meter_) meter_->start_measuring();
    if (logbook_) journeys_.report_to(*logbook_);
    work_ = {};
    is_measuring_ = true;
    count_entries();
  }
  while (!entries_.empty() && is_measuring_ && now_ < last) {
    advance_ticks(std::min(last, now_ + ticks_nearest(1)), parallel_for);
    count_entries();
  }
  advance_ticks(last, parallel_for);
}

void TrafficSimulation::advance_ticks(Tick last, const ParallelFor& parallel_for) {
  while (true) {
    if (now_ == next_frame_) show_frame();
    if (last <= now_) return;
    const Tick stop = std::min(last, next_frame_);
    const Work done = run_until(stop, parallel_for);
    work_ += done;
    frame_work_ += done;
    now_ = stop;
  }
}

bool TrafficSimulation::is_driven(std::uint32_t car, std::uint32_t lane) const {
  return fleet() != nullptr && fleet()->has(car) && fleet()->lane_of(car) == lane;
}

void TrafficSimulation::show_frame() {
  next_frame_ += setup_.viewing->frame_ticks;
  audience_->next_frame();
  const Work done = on_view(*audience_);
  work_ += done;
  if (!meter_) return;

  meter_->begin_frame(audience_->roads().size(), std::exchange(frame_work_, {}) += done);
  for (const std::uint32_t road : audience_->roads()) {
    setup_.viewing->streets.each_lane(road, [this](std::uint32_t lane) {
      lane_cars_.clear();
      seen_.clear();
      list_cars(lane, lane_cars_);
      for (const std::uint32_t car : lane_cars_) {
        const Whereabouts place{lane, static_cast<std::uint32_t>(seen_.size())};
        seen_.push_back(
            {car, journeys_[car].hops, is_driven(car, lane) ? fleet()->motion(car) : guess_motion(car, place)});
      }
      meter_->observe(seen_, now_);
    });
  }
}

std::vector<std::uint32_t> TrafficSimulation::lane_of_each_car() const {
  std::vector<std::uint32_t> lanes;
  for (const Whereabouts& place : whereabouts()) lanes.push_back(place.lane);
  return lanes;
}

Record TrafficSimulation::metrics() const {
  if (journeys_.probes_never_started() && !freezes_cars())
    throw std::runtime_error(
        "no car entered the probes' first road; raise duration_s or cars, or try another probes.route_seed");
  Record metrics = journeys_.metrics(now_, lane_of_each_car());
  metrics.append("gridlocked", gridlocked() ? 1 : 0);
  metrics.append("car_steps", work_.car_steps);
  metrics.append("events", work_.events);
  if (meter_) meter_->add_metrics(metrics);
  return metrics;
}

void TrafficSimulation::keep_records(std::string_view table) {
  if (!logbook_) logbook_.emplace(city(), setup_.cars, setup_.warmup_ticks);
  logbook_->keep(table);
}

RecordTable TrafficSimulation::records(std::string_view table) const {
  return logbook_ ? logbook_->records(table, journeys_, lane_of_each_car(), now_) : RecordTable();
}

std::uint64_t TrafficSimulation::state_hash() const {
  Hash hash;
  journeys_.add_to(hash);
  for (const Whereabouts& place : whereabouts()) hash.add(place.lane);
  if (fleet() != nullptr) fleet()->add_to(hash);
  return hash.value();
}

Motion TrafficSimulation::guess_motion(std::uint32_t car, Whereabouts place) const {
  const Journey& journey = journeys_[car];
  const Vehicle& vehicle = city().vehicle;
  const double speed_limit = city().details[place.lane].speed_limit;
  const double run_m = run_distance_m(vehicle, speed_limit, (journey.free_arrival - journey.entered) * tick_s);
  const Motion free = motion_in_run(vehicle, speed_limit, run_m, (now_ - journey.entered) * tick_s);
  const auto queue_m = static_cast<float>(place.cars_ahead * vehicle.spacing_m);
  return free.remaining_m > queue_m ? free : Motion{queue_m, 0};
}

}  // namespace lodbench::traffic
