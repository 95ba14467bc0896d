#include "scenarios/traffic/commute/pictures.hpp"

namespace lodbench::traffic::town {
namespace {

/// A light is drawn this far into its path, so that those of one lane stand apart.
constexpr double light_inset_m = 2.5;

const char* colour_of(Rule rule) {
  if (rule == Rule::red || rule == Rule::stop) return "red";
  return rule == Rule::yellow || rule == Rule::yellow_give_way ? "yellow" : "green";
}

Record entity_of(const Town& town, const Journal& journal, const Commute& commute, const Car& car) {
  const Network& network = town.network;
  const Progress seen = commute.progress(car);
  Course course = Course::of(car);
  for (bool goes_on = true; goes_on;) {
    const double length_m = network.tracks[course.track].length_m;
    goes_on = seen.x > course.start + length_m && course.advance(length_m);
  }
  const Track& track = network.tracks[course.track];
  const Vec2 position = track.point_at(seen.x - course.start);
  return {{"id", car.journey},
          {"position", List{position.x, position.y}},
          {"detail", commute.drives(car) ? 0 : 1},
          {"vehicle", id_of(town, journal.timetable()[car.journey])},
          {"speed", seen.speed},
          {"road", track.road},
          {"lane", (track.is_path() ? track.to : course.track) - network.roads[track.road].first_lane},
          {"in_junction", track.is_path()}};
}

template <typename Visit>
void each_stretch(const Network& network, const Visit& visit) {
  for (Index road = 0; road < network.roads.size(); ++road) {
    const std::vector<Vec2>& shape = network.lanes_of(road)[network.roads[road].lanes / 2].shape;
    for (std::size_t point = 1; point < shape.size(); ++point)
      visit(road, Segment{shape[point - 1].x, shape[point - 1].y, shape[point].x, shape[point].y});
  }
}

}  // namespace

Record picture_of(const Town& town, const Journal& journal, const Commute& commute) {
  List entities;
  commute.occupancy().each_occupied([&](Index track) {
    for (const Car* car = commute.occupancy().file(track).first; car != nullptr; car = car->behind)
      entities.emplace_back(entity_of(town, journal, commute, *car));
  });
  List signals;
  for (const Signal& signal : town.network.signals) {
    for (const Signal::Head& head : signal.heads) {
      const Vec2 position = town.network.tracks[head.path].point_at(light_inset_m);
      signals.emplace_back(Record{{"position", List{position.x, position.y}},
                                  {"colour", colour_of(commute.junctions().rule(head.path))}});
    }
  }
  Record frame;
  frame.append("entities", std::move(entities));
  frame.append("signals", std::move(signals));
  return frame;
}

Scenery scenery_of(const Network& network) {
  Scenery scenery{.detail_names = {"driven in short steps", "moved a second at a time"}};
  each_stretch(network, [&scenery](Index /*road*/, Segment segment) { scenery.roads.push_back(segment); });
  return scenery;
}

Figure map_of_entries(const Network& network, const Journal& journal) {
  Figure map{.kind = Figure::Kind::map, .title = "Vehicles entering each road", .unit = "Vehicles"};
  const bool has_numbers = network.roads[0].id.empty();
  if (has_numbers) map.key_column = "road";
  each_stretch(network, [&](Index road, Segment segment) {
    map.segments.push_back(segment);
    map.values.push_back(journal.entries()[road]);
    if (has_numbers) map.keys.push_back(road);
  });
  return map;
}

}  // namespace lodbench::traffic::town
