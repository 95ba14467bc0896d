#include "scenarios/traffic/commute/spectators.hpp"

namespace lodbench::traffic::town {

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

std::uint32_t Spectators::observe(const Commute& commute, Index track, Tick now) {
  std::uint32_t cars = 0;
  double rear_m = endless;
  for (const Car* car = commute.occupancy().file(track).first; car != nullptr; car = car->behind, ++cars) {
    const Progress seen = commute.progress(*car);
    if (car->journey >= sightings_.size()) sightings_.resize(car->journey + std::size_t{1});
    const Sighting before = std::exchange(sightings_[car->journey], {now, seen.x});
    double jump_m = 0;
    if (before.tick != never) {
      const double time_s = static_cast<double>(now - before.tick) / ticks_a_second;
      const double top_speed = std::min(car->max_speed, highest_limit_ * car->speed_factor);
      jump_m = std::max(seen.x - before.x - top_speed * time_s, before.x - seen.x);
    }
    tally_.add_car(seen.speed, seen.x - car->track_start - rear_m, jump_m);
    rear_m = seen.x - car->track_start - car->length_m;
  }
  return cars;
}

void Spectators::measure(const Commute& commute, Tick now, const Work& work, Tick step_ticks) {
  double cars = 0;
  for (const std::uint32_t road : audience_.roads()) {
    const Street& street = network_.roads[road];
    for (Index lane = street.first_lane; lane < street.first_lane + street.lanes; ++lane) {
      cars += observe(commute, lane, now);
      for (const Index path : network_.tracks[lane].entries) cars += observe(commute, path, now);
    }
  }
  // A stride, with its look ahead, takes about as long as this many short steps.
  constexpr double steps_a_stride = 5;
  const auto steps = static_cast<double>(work.car_steps);
  tally_.add_frame(audience_.roads().size(), steps + steps_a_stride * static_cast<double>(work.events),
                   std::min(cars * viewing_.frame_ticks / step_ticks, steps));
}

}  // namespace lodbench::traffic::town
