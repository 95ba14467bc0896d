#include "scenarios/traffic/commute/pictures.hpp"

namespace lodbench::traffic::town {
namespace {

/// A light is drawn this far into its path, so that those of one lane stand apart.
constexpr double light_inset_m = 2.5;

const char* colour_of(Rule rule) {
  if (rule == Rule::red || rule == Rule::stop) return "red";
  return rule == Rule::yellow || rule == Rule::yellow_give_way ? "yellow" : "green";
}

/// Where a vehicle is drawn.
struct Pose {
  Index track;
  double along_m;
  double speed;
};

Pose pose_of(const Network& network, const Commute& commute, const Car& car) {
  const Progress seen = commute.progress(car);
  Course course = Course::of(car);
  for (bool goes_on = true; goes_on;) {
    const double length_m = network.tracks[course.track].length_m;
    goes_on = seen.x > course.start + length_m && course.advance(length_m);
  }
  return {course.track, seen.x - course.start, seen.speed};
}

Record entity_of(const Town& town, const Journal& journal, Index journey, const Pose& pose, int detail) {
  const Track& track = town.network.tracks[pose.track];
  const Vec2 position = track.point_at(pose.along_m);
  return {{"id", journey},
          {"position", List{position.x, position.y}},
          {"detail", detail},
          {"vehicle", id_of(town, journal.timetable()[journey])},
          {"speed", pose.speed},
          {"road", track.road},
          {"lane", (track.is_path() ? track.to : pose.track) - town.network.roads[track.road].first_lane},
          {"in_junction", track.is_path()}};
}

Record frame_of(const Town& town, List entities, const Lights& lights) {
  List signals;
  for (const Signal& signal : town.network.signals) {
    for (const Signal::Head& head : signal.heads) {
      const Vec2 position = town.network.tracks[head.path].point_at(light_inset_m);
      signals.emplace_back(
          Record{{"position", List{position.x, position.y}}, {"colour", colour_of(lights.rule(head.path))}});
    }
  }
  Record frame;
  frame.append("entities", std::move(entities));
  frame.append("signals", std::move(signals));
  return frame;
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
      entities.emplace_back(
          entity_of(town, journal, car->journey, pose_of(town.network, commute, *car), commute.drives(*car) ? 0 : 1));
  });
  return frame_of(town, std::move(entities), commute.junctions().lights());
}

Record picture_of(const Town& town, const Journal& journal, const Queues& queues, double time_s) {
  List entities;
  for (Index number = 0; number < queues.lines().size(); ++number) {
    const Track& track = town.network.tracks[number];
    double farthest_m = track.is_path() ? track.wait_m : track.length_m;
    for (const Rider* rider = queues.lines()[number].queue.first(); rider != nullptr; rider = rider->behind) {
      const double speed = rider->top_speed_on(track);
      const double free_m = (time_s - rider->started_s) * speed;
      const Pose pose{number, std::min(free_m, farthest_m), free_m < farthest_m ? speed : 0};
      entities.emplace_back(entity_of(town, journal, rider->journey, pose, 1));
      farthest_m = pose.along_m - rider->spacing_m();
    }
  }
  return frame_of(town, std::move(entities), queues.lights());
}

Scenery scenery_of(const Network& network) {
  Scenery scenery{.detail_names = {"driven in short steps", "moved in strides, or from line to line"}};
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
