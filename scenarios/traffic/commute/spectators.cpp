#include "scenarios/traffic/commute/spectators.hpp"

namespace lodbench::traffic::town {
namespace {

// As for the closed city.
constexpr double queued_below_speed = 1;
constexpr double least_noticed_m = 0.1;

}  // namespace

City city_to_view(const Network& network) {
  const Vehicle vehicle;
  RoadMap map{.junctions = network.junctions, .drives_on_left = network.drives_on_left};
  for (Index road = 0; road < network.roads.size(); ++road) {
    const Street& street = network.roads[road];
    map.roads.push_back({.from = street.from,
                         .to = street.to,
                         .length_m = std::max(network.length_m(road), vehicle.spacing_m),
                         .lanes = street.lanes,
                         .shape = network.lanes_of(road).back().shape});
  }
  return {map, vehicle, 1};
}

Spectators::Spectators(const Network& network, const Viewing& viewing, Seed seed)
    : network_(network), viewing_(viewing), audience_(viewing, seed), driven_until_s_(network.roads.size()) {
  for (const Track& track : network.tracks) highest_limit_ = std::max(highest_limit_, track.speed_limit);
}

void Spectators::next_frame(Tick now) {
  audience_.next_frame();
  const std::uint32_t until_s = (now + std::max(viewing_.linger_ticks, viewing_.frame_ticks)) / ticks_a_second + 1;
  for (const std::uint32_t road : audience_.roads()) driven_until_s_[road] = until_s;
  // A vehicle in a junction belongs to the road that it is turning onto.
  for (const std::uint32_t junction : audience_.junctions()) {
    for (const Mouth& mouth : viewing_.streets.mouths_of(junction)) {
      if (const std::uint32_t road = viewing_.streets.road_from(mouth); road != none) driven_until_s_[road] = until_s;
    }
  }
}

void Spectators::observe(const Commute& commute, Index track, Tick now) {
  double rear_m = endless;
  for (const Car* car = commute.occupancy().file(track).first; car != nullptr; car = car->behind) {
    const Progress seen = commute.progress(*car);
    sums_.cars += 1;
    sums_.speed += seen.speed;
    sums_.queued += seen.speed < queued_below_speed ? 1 : 0;
    sums_.overlaps += seen.x - car->track_start > rear_m + least_noticed_m ? 1 : 0;
    rear_m = seen.x - car->track_start - car->length_m;

    if (car->journey >= sightings_.size()) sightings_.resize(car->journey + std::size_t{1});
    const Sighting before = std::exchange(sightings_[car->journey], {now, seen.x});
    if (before.tick == never) continue;
    const double time_s = static_cast<double>(now - before.tick) / ticks_a_second;
    const double top_speed = std::min(car->max_speed, highest_limit_ * car->speed_factor);
    const double jumped_m = std::max(seen.x - before.x - top_speed * time_s, before.x - seen.x);
    if (jumped_m <= least_noticed_m) continue;
    sums_.jumps += 1;
    sums_.longest_jump_m = std::max(sums_.longest_jump_m, jumped_m);
  }
}

void Spectators::measure(const Commute& commute, Tick now, const Work& work, Tick step_ticks) {
  const double cars_before = sums_.cars;
  for (const std::uint32_t road : audience_.roads()) {
    const Street& street = network_.roads[road];
    for (Index lane = street.first_lane; lane < street.first_lane + street.lanes; ++lane) {
      observe(commute, lane, now);
      for (const Index path : network_.tracks[lane].entries) observe(commute, path, now);
    }
  }
  // A stride, with its look ahead, takes about as long as this many short steps.
  constexpr double steps_a_stride = 5;
  const auto steps = static_cast<double>(work.car_steps);
  const double all = steps + steps_a_stride * static_cast<double>(work.events);
  sums_.frames += 1;
  sums_.roads += static_cast<double>(audience_.roads().size());
  sums_.work += all;
  sums_.visible_work += std::min((sums_.cars - cars_before) * viewing_.frame_ticks / step_ticks, steps);
  sums_.worst_frame_work = std::max(sums_.worst_frame_work, all);
}

void Spectators::add_metrics(Record& metrics) const {
  const double frames = std::max(sums_.frames, 1.0);
  for (const auto& [name, value] : {std::pair("view_roads", sums_.roads / frames),
                                    {"view_cars", sums_.cars / frames},
                                    {"view_speed_mean", sums_.speed / std::max(sums_.cars, 1.0)},
                                    {"view_queued_cars", sums_.queued / frames},
                                    {"view_overlaps", sums_.overlaps},
                                    {"view_jumps", sums_.jumps},
                                    {"view_jump_max_m", sums_.longest_jump_m},
                                    {"visible_work_share", sums_.visible_work / std::max(sums_.work, 1.0)},
                                    {"worst_frame_work", sums_.worst_frame_work}})
    metrics.append(name, value);
}

}  // namespace lodbench::traffic::town
