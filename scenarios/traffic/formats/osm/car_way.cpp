#include "scenarios/traffic/formats/osm/car_way.hpp"

#include "scenarios/traffic/formats/osm/lane_counts.hpp"
#include "scenarios/traffic/formats/osm/speed_limits.hpp"

namespace lodbench::traffic {
namespace {

struct RoadClass {
  std::string_view highway;
  double usual_kmh;
  Rank rank;
};
constexpr std::array<RoadClass, 14> road_classes{{{"motorway", 120, Rank::motorway},
                                                  {"motorway_link", 60, Rank::ramp},
                                                  {"trunk", 90, Rank::trunk},
                                                  {"trunk_link", 50, Rank::secondary},
                                                  {"primary", 60, Rank::primary},
                                                  {"primary_link", 50, Rank::secondary},
                                                  {"secondary", 50, Rank::secondary},
                                                  {"secondary_link", 50, Rank::tertiary},
                                                  {"tertiary", 50, Rank::tertiary},
                                                  {"tertiary_link", 40, Rank::street},
                                                  {"unclassified", 50, Rank::street},
                                                  {"residential", 40, Rank::street},
                                                  {"living_street", 10, Rank::service},
                                                  {"service", 20, Rank::service}}};

bool has_conditional_tags(const TagLookup& tag) {
  const auto is_conditional = [&tag](std::string_view key) {
    return std::ranges::any_of(
        std::array{std::string(key), key_along(key, Along::forward), key_along(key, Along::backward)},
        [&tag](const std::string& plain) { return !tag(plain + ":conditional").empty(); });
  };
  return std::ranges::any_of(car_access_keys, is_conditional) ||
         std::ranges::any_of(std::array{"oneway", "maxspeed", "lanes", "lanes:bus", "lanes:psv"}, is_conditional);
}

}  // namespace

NodeControl read_node_control(const TagLookup& tag) {
  const std::string_view highway = tag("highway");
  if (highway.empty()) return {};
  NodeControl node;
  if (highway == "traffic_signals") node.control = Control::signal;
  if (highway == "stop") node.control = tag("stop") == "all" ? Control::all_way_stop : Control::stop;
  if (highway == "give_way") node.control = Control::give_way;
  if (highway == "mini_roundabout") node.control = Control::mini_roundabout;
  for (const std::string_view key : {"direction", "stop:direction", "traffic_signals:direction"}) {
    if (is_one_of(tag(key), {"forward", "backward"}))
      node.faces = tag(key) == "forward" ? Along::forward : Along::backward;
  }
  return node;
}

std::optional<Rank> rank_of_highway(std::string_view highway) {
  const auto road_class = std::ranges::find(road_classes, highway, &RoadClass::highway);
  return road_class == road_classes.end() ? std::nullopt : std::optional(road_class->rank);
}

std::optional<CarWay> read_car_way(const TagLookup& tag) {
  const auto road_class = std::ranges::find(road_classes, tag("highway"), &RoadClass::highway);
  if (road_class == road_classes.end()) return std::nullopt;

  const WayAccess access = read_way_access(tag);
  const CarLanes lanes = read_car_lanes(tag, access);
  const bool has_no_lanes = lanes.forward == 0 && lanes.backward == 0;
  CarWay way{.closed = access.closed || has_no_lanes,
             .rank = tag("junction") == "roundabout" ? Rank::roundabout : road_class->rank,
             .reversible = access.reversible,
             .has_reserved_lanes = lanes.some_reserved,
             .has_unknown_access = access.has_unknown_value,
             .has_conditions = has_conditional_tags(tag)};
  const auto direction = [&](Along along, bool is_allowed, std::uint32_t count) {
    // A closed way keeps its directions, so that its length is counted among what was dropped.
    if (has_no_lanes && is_allowed) count = 1;
    const std::optional<double> kmh = way_limit_kmh(tag, along);
    way.speed_assumed = way.speed_assumed || (count > 0 && !kmh);
    return WayDirection{count, kmh.value_or(road_class->usual_kmh) / 3.6};
  };
  way.forward = direction(Along::forward, access.forward, lanes.forward);
  way.backward = direction(Along::backward, access.backward, lanes.backward);
  return way;
}

}  // namespace lodbench::traffic
