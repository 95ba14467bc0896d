#include "scenarios/traffic/formats/gmns/precedence.hpp"

#include <cmath>

#include "scenarios/traffic/formats/osm/car_way.hpp"

namespace lodbench::traffic {

Control control_of_type(std::string_view type) {
  const std::string word = lower_case(trimmed(type));
  if (word.starts_with("signal")) return Control::signal;
  if (is_one_of(word, {"4_stop", "stop_4_way", "all_way_stop"})) return Control::all_way_stop;
  if (is_one_of(word, {"stop", "stop_2_way"})) return Control::stop;
  return word == "yield" ? Control::give_way : Control::none;
}

Rank rank_of_facility(std::string_view type, const Road& road) {
  const std::string word = lower_case(trimmed(type));
  if (const std::optional<Rank> rank = rank_of_highway(word)) return *rank;
  if (is_one_of(word, {"freeway", "interstate", "expressway"})) return Rank::motorway;
  if (word.ends_with("ramp")) return Rank::ramp;
  if (word == "roundabout") return Rank::roundabout;
  if (word == "highway") return Rank::trunk;
  if (word.ends_with("arterial")) return Rank::primary;
  if (word.ends_with("collector")) return Rank::tertiary;
  const double kmh = std::isfinite(road.speed_limit) ? road.speed_limit * 3.6 : 0;
  if (kmh > 70) return Rank::primary;
  if (kmh > 55 || road.lanes > 1) return Rank::secondary;
  return kmh > 45 ? Rank::tertiary : Rank::street;
}

}  // namespace lodbench::traffic
