#include "scenarios/traffic/methods/traffic_simulation.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>

#include "scenarios/traffic/driving/profile.hpp"
#include "scenarios/traffic/methods/fleet.hpp"

namespace lodbench::traffic {

TrafficSimulation::TrafficSimulation(const Setup& setup, std::span<const Start> starts, Seed seed)
    : setup_(setup),
      routes_(city(), seed),
      journeys_(city(), starts, routes_),
      meter_(city(), setup.cars, setup.trip_roads) {
  assert(starts.size() == setup.cars && setup.step_ticks > 0);
  if (!setup.viewing) return;
  audience_.emplace(*setup.viewing, seed);
  view_meter_.emplace(city().vehicle, setup.cars, setup.viewing->frame_ticks);
  next_frame_ = 0;
}

void TrafficSimulation::skip_metrics() {
  view_meter_.reset();
  meter_.switch_off();
  if (!reacts_to_viewers()) next_frame_ = never;
}

void TrafficSimulation::advance_to(double time_s, const ParallelFor& parallel_for) {
  const Tick last = ticks_nearest(time_s);
  if (!is_measuring_ && last >= setup_.warmup_ticks) {
    advance_ticks(setup_.warmup_ticks, parallel_for);
    meter_.start(now_);
    if (setup_.probes) routes_.send_probes(*setup_.probes);
    if (view_meter_) view_meter_->start_measuring();
    if (logbook_) meter_.report_to(*logbook_);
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
    if (now_ == next_frame_) show_frame(parallel_for);
    if (last <= now_) break;
    const Tick stop = std::min(last, next_frame_);
    const Work done = run_until(stop, parallel_for);
    work_ += done;
    frame_work_ += done;
    now_ = stop;
  }
  catch_up(parallel_for);
}

bool TrafficSimulation::is_driven(std::uint32_t car, std::uint32_t lane) const {
  return fleet() != nullptr && fleet()->has(car) && fleet()->lane_of(car) == lane;
}

void TrafficSimulation::show_frame(const ParallelFor& parallel_for) {
  next_frame_ += setup_.viewing->frame_ticks;
  assert(next_frame_ > now_);
  audience_->next_frame();
  const Work done = on_view(*audience_, parallel_for);
  work_ += done;
  if (!view_meter_) return;

  view_meter_->begin_frame(audience_->roads().size(), std::exchange(frame_work_, {}) += done);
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
      view_meter_->observe(seen_, now_);
    });
  }
}

std::vector<Passage> TrafficSimulation::passages_under_way() const {
  const std::vector<Whereabouts> places = whereabouts();
  std::vector<Passage> passages;
  passages.reserve(places.size());
  for (std::uint32_t car = 0; car < places.size(); ++car)
    passages.push_back(journeys_.so_far(car, places[car].lane, now_));
  return passages;
}

Record TrafficSimulation::metrics() const {
  const std::optional<Probes>& probes = routes_.probes();
  if (probes && !probes->have_started() && !freezes_cars())
    throw std::runtime_error(
        "no car entered the probes' first road; raise duration_s or cars, or try another probes.route_seed");
  Record metrics = meter_.metrics(passages_under_way(), now_);
  if (probes) probes->add_metrics(metrics, now_ - meter_.measured_from());
  metrics.append("gridlocked", gridlocked() ? 1 : 0);
  metrics.append("car_steps", work_.car_steps);
  metrics.append("events", work_.events);
  if (view_meter_) view_meter_->add_metrics(metrics);
  return metrics;
}

void TrafficSimulation::keep_records(std::string_view table) {
  if (!logbook_) logbook_.emplace(city(), setup_.cars, setup_.trip_roads, setup_.warmup_ticks);
  logbook_->keep(table);
}

RecordTable TrafficSimulation::records(std::string_view table) const {
  return logbook_ ? logbook_->records(table, passages_under_way(), now_) : RecordTable();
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
