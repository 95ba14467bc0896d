#include "scenarios/traffic/formats/osm/car_way.hpp"

#include "scenarios/traffic/formats/osm/lane_counts.hpp"
#include "scenarios/traffic/formats/osm/speed_limits.hpp"

namespace lodbench::traffic {
namespace {

struct RoadClass {
  std::string_view highway;
  double usual_kmh;
};
constexpr std::array<RoadClass, 14> road_classes{{{"motorway", 120},
                                                  {"motorway_link", 60},
                                                  {"trunk", 90},
                                                  {"trunk_link", 50},
                                                  {"primary", 60},
                                                  {"primary_link", 50},
                                                  {"secondary", 50},
                                                  {"secondary_link", 50},
                                                  {"tertiary", 50},
                                                  {"tertiary_link", 40},
                                                  {"unclassified", 50},
                                                  {"residential", 40},
                                                  {"living_street", 10},
                                                  {"service", 20}}};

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

std::optional<CarWay> read_car_way(const TagLookup& tag) {
  const auto road_class = std::ranges::find(road_classes, tag("highway"), &RoadClass::highway);
  if (road_class == road_classes.end()) return std::nullopt;

  const WayAccess access = read_way_access(tag);
  const CarLanes lanes = read_car_lanes(tag, access);
  const bool has_no_lanes = lanes.forward == 0 && lanes.backward == 0;
  CarWay way{.closed = access.closed || has_no_lanes,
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
