#include "scenarios/traffic/formats/osm_tags.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <initializer_list>

#include "scenarios/traffic/network/road_map.hpp"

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

bool is_one_of(std::string_view value, std::initializer_list<std::string_view> options) {
  return std::ranges::find(options, value) != options.end();
}

std::string_view first_of(const TagLookup& tag, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (!tag(key).empty()) return tag(key);
  }
  return {};
}

/// The number that `text` starts with, if it is at least 1.
std::optional<double> leading_number(std::string_view text) {
  double value = 0;
  const std::errc error = std::from_chars(text.begin(), text.end(), value).ec;
  return error == std::errc() && value >= 1 && value < 1000 ? std::optional(value) : std::nullopt;
}

std::optional<double> speed_kmh(std::string_view text) {
  if (const std::optional<double> number = leading_number(text)) {
    return text.find("mph") != std::string_view::npos ? *number * 1.609344 : *number;
  }
  if (text == "none") return 180;
  if (text.ends_with("walk") || text.ends_with(":living_street")) return 7;
  if (text.ends_with(":urban")) return 50;
  if (text.ends_with(":rural")) return 90;
  if (const std::size_t zone = text.find(":zone"); zone != std::string_view::npos) {
    return leading_number(text.substr(std::min(text.find_first_of("123456789", zone), text.size())));
  }
  return std::nullopt;
}

std::uint32_t to_lanes(double lanes) {
  return static_cast<std::uint32_t>(std::clamp<double>(lanes, 1, most_lanes));
}

void read_lanes(const TagLookup& tag, CarWay& way) {
  const std::string_view oneway = tag("oneway");
  const bool implied = tag("highway") == "motorway" || is_one_of(tag("junction"), {"roundabout", "circular"});
  const std::optional<double> total = leading_number(tag("lanes"));
  if (is_one_of(oneway, {"-1", "reverse"})) {
    way.backward.lanes = to_lanes(total.value_or(1));
  } else if (is_one_of(oneway, {"yes", "true", "1"}) || (implied && !is_one_of(oneway, {"no", "false", "0"}))) {
    way.forward.lanes = to_lanes(total.value_or(1));
  } else {
    const std::optional<double> forward = leading_number(tag("lanes:forward"));
    const std::optional<double> backward = leading_number(tag("lanes:backward"));
    const double both = total.value_or(2) - leading_number(tag("lanes:both_ways")).value_or(0);
    way.forward.lanes = to_lanes(forward.value_or(both - backward.value_or(both / 2)));
    way.backward.lanes = to_lanes(backward.value_or(both - forward.value_or(both / 2)));
  }
}

}  // namespace

std::optional<CarWay> read_car_way(const TagLookup& tag) {
  const auto* const road_class = std::ranges::find(road_classes, tag("highway"), &RoadClass::highway);
  if (road_class == road_classes.end()) return std::nullopt;

  CarWay way;
  read_lanes(tag, way);
  const std::optional<double> forward_kmh = speed_kmh(first_of(tag, {"maxspeed:forward", "maxspeed"}));
  const std::optional<double> backward_kmh = speed_kmh(first_of(tag, {"maxspeed:backward", "maxspeed"}));
  way.forward.speed_limit = forward_kmh.value_or(road_class->usual_kmh) / 3.6;
  way.backward.speed_limit = backward_kmh.value_or(road_class->usual_kmh) / 3.6;
  way.speed_assumed = !forward_kmh && !backward_kmh;
  // The most specific access tag decides.
  way.closed = tag("area") == "yes" || is_one_of(first_of(tag, {"motorcar", "motor_vehicle", "vehicle", "access"}),
                                                 {"no", "private", "agricultural", "forestry", "emergency"});
  return way;
}

std::string_view read_car_restriction(const TagLookup& tag) {
  if (!tag("type").starts_with("restriction") || tag("except").find("motorcar") != std::string_view::npos) return {};
  const std::string_view rule = first_of(tag, {"restriction:motorcar", "restriction:motor_vehicle", "restriction"});
  return rule.starts_with("no_") || rule.starts_with("only_") ? rule : std::string_view();
}

}  // namespace lodbench::traffic
