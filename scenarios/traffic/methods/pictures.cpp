// What a traffic simulation shows of itself: frames, the roads, and the map of Chenney's Figure 2.
#include "core/support/portable_math.hpp"
#include "scenarios/traffic/methods/fleet.hpp"
#include "scenarios/traffic/methods/traffic_simulation.hpp"

namespace lodbench::traffic {
namespace {

template <typename Visit>
void each_segment(const City& city, const Visit& visit) {
  for (std::uint32_t road = 0; road + 1 < city.first_points.size(); ++road) {
    for (std::uint32_t point = city.first_points[road] + 1; point < city.first_points[road + 1]; ++point) {
      const Vec2 from = city.points[point - 1].position;
      const Vec2 to = city.points[point].position;
      visit(road, Segment{from.x, from.y, to.x, to.y});
    }
  }
}

}  // namespace

Record TrafficSimulation::frame() const {
  const std::vector<Whereabouts> places = whereabouts();
  List entities;
  entities.reserve(places.size());
  for (std::uint32_t car = 0; car < places.size(); ++car) {
    const LaneDetail& lane = city().details[places[car].lane];
    Record entity{{"id", car}};
    if (is_driven(car, places[car].lane)) {
      fleet()->draw(car, entity);
    } else {
      const Vec2 position = city().position(places[car].lane, guess_motion(car, places[car]).remaining_m);
      entity.append("position", List{position.x, position.y});
    }
    entity.append("detail", is_driven(car, places[car].lane) ? 0 : 1);
    entity.append("road", lane.road);
    entity.append("lane", lane.index);
    entity.append("roads_entered", journeys_[car].hops);
    entities.emplace_back(std::move(entity));
  }
  Record frame;
  frame.append("entities", std::move(entities));
  add_view(frame);
  return frame;
}

void TrafficSimulation::add_view(Record& frame) const {
  if (!audience_) return;
  List viewers;
  for (const Eye& eye : audience_->eyes()) {
    viewers.emplace_back(Record{{"position", List{eye.position.x, eye.position.y}},
                                {"facing", List{eye.facing.x, eye.facing.y}},
                                {"range", setup_.viewing->range_m},
                                {"half_angle_cosine", portable::cos(setup_.viewing->angle_rad / 2)}});
  }
  frame.append("viewers", std::move(viewers));
  frame.append("visible_roads", to_list(audience_->roads()));
}

Scenery TrafficSimulation::scenery() const {
  Scenery scenery{.detail_names = {"driven", "not driven, and placed by a guess"}};
  each_segment(city(), [&scenery](std::uint32_t /*road*/, Segment segment) { scenery.roads.push_back(segment); });
  return scenery;
}

void TrafficSimulation::keep_figures() {
  entries_.resize(city().first_points.size() - 1);
}

/// Once a second, which no road is crossed in.
void TrafficSimulation::count_entries() {
  if (entries_.empty()) return;
  const std::vector<Whereabouts> places = whereabouts();
  const bool is_first = hops_counted_.empty();
  hops_counted_.resize(places.size());
  for (std::uint32_t car = 0; car < places.size(); ++car) {
    if (std::exchange(hops_counted_[car], journeys_[car].hops) != journeys_[car].hops && !is_first)
      ++entries_[city().details[places[car].lane].road];
  }
}

std::vector<Figure> TrafficSimulation::figures() const {
  if (entries_.empty() || now_ <= setup_.warmup_ticks) return {};
  Figure map{.kind = Figure::Kind::map, .title = "Cars entering each road, an event each", .unit = "Per minute"};
  map.key_column = "road";
  each_segment(city(), [&](std::uint32_t road, Segment segment) {
    map.segments.push_back(segment);
    map.keys.push_back(road);
    map.values.push_back(std::round(6000 * entries_[road] / ((now_ - setup_.warmup_ticks) * tick_s)) / 100);
  });
  return {map};
}

}  // namespace lodbench::traffic
