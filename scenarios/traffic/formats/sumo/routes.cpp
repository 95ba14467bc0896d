#include "scenarios/traffic/formats/sumo/routes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/words.hpp"

namespace lodbench::traffic::town {
namespace {

/// Empty for a vehicle with parts of its own other than a plain route, which then shares nothing.
std::string sharing_key(const pugi::xml_node& vehicle) {
  const pugi::xml_node route = vehicle.child("route");
  if (!vehicle.child("stop").empty() || !vehicle.child("routeDistribution").empty() || !route.first_child().empty() ||
      route.first_attribute() != route.last_attribute())
    return {};
  std::string key = route.attribute("edges").value();
  for (const char* name : {"type", "route", "from", "to", "via"})
    key.append("\n").append(vehicle.attribute(name).value());
  return key;
}

/// Gives each stop the first hop on its road that is not before the stop ahead of it. False if there is none.
bool place_on_route(const Network& network, const std::vector<Index>& roads, std::vector<Stop>& stops) {
  Index hop = 0;
  double passed_m = 0;
  for (Stop& stop : stops) {
    while (hop < roads.size() && (roads[hop] != network.tracks[stop.lane].road || stop.end_m < passed_m)) {
      ++hop;
      passed_m = 0;
    }
    if (hop == roads.size()) return false;
    stop.hop = hop;
    passed_m = stop.end_m;
  }
  return true;
}

}  // namespace

std::vector<Index> RouteReader::roads_in(SumoFile& file, const pugi::xml_node& node, const char* attribute) const {
  std::vector<Index> roads;
  for (const std::string_view id : words_in(node.attribute(attribute).value())) {
    if (const auto found = ids_.roads.find(std::string(id)); found != ids_.roads.end()) {
      roads.push_back(found->second);
    } else {
      // A vehicle's own route has no id to be found by.
      file.complain(node.attribute("id").empty() ? node.parent() : node,
                    fmt::format("the network has no edge \"{}\"", shortened(id, 60)), "correct the route");
    }
  }
  return roads;
}

Stop RouteReader::read_extent(SumoFile& file, const pugi::xml_node& node, bool is_place) const {
  const std::string id = node.attribute("lane").empty() ? node.attribute("edge").value() + std::string("_0")
                                                        : node.attribute("lane").value();
  const auto lane = ids_.lanes.find(id);
  if (lane == ids_.lanes.end()) {
    file.complain(node, fmt::format("the network has no lane \"{}\"", shortened(id, 60)));
    return {};
  }
  const double length_m = town_.network.tracks[lane->second].length_m;
  const auto along = [&](const char* name, double usual_m) {
    const double given_m = file.number(node, name, -1e6, 1e6, usual_m);
    return std::clamp(given_m < 0 ? length_m + given_m : given_m, 0.0, length_m);
  };
  const double end_m = along("endPos", length_m);
  return {.lane = lane->second, .start_m = std::min(along("startPos", is_place ? 0 : end_m), end_m), .end_m = end_m};
}

void RouteReader::read_stopping_place(SumoFile& file, const pugi::xml_node& node) {
  const std::string_view kind = std::string_view(node.name()) == "trainStop" ? "busStop" : node.name();
  Stop place = read_extent(file, node, true);
  place.parks = kind == "parkingArea";
  places_[fmt::format("{} {}", kind, node.attribute("id").value())] = place;
  omissions_.other_attributes(node, "lane startPos endPos friendlyPos lines");
  omissions_.other_children(node, "");
}

std::vector<Stop> RouteReader::read_stops(SumoFile& file, const pugi::xml_node& parent) {
  std::vector<Stop> stops;
  for (const pugi::xml_node& node : parent.children("stop")) {
    std::string place;
    for (const std::string_view kind : {"busStop", "trainStop", "containerStop", "chargingStation", "parkingArea"}) {
      if (const pugi::xml_attribute id = node.attribute(std::string(kind).c_str()))
        place = fmt::format("{} {}", kind == "trainStop" ? "busStop" : kind, id.value());
    }
    if (!place.empty() && !places_.contains(place)) {
      file.complain(node, fmt::format("the {} is not known", shortened(place, 80)), "define it in an additional file");
      continue;
    }
    Stop stop = place.empty() ? read_extent(file, node, false) : places_.at(place);
    stop.duration_s = file.seconds(node, "duration", -1, latest_clock_s, 0);
    stop.until_s = file.seconds(node, "until", -1, latest_clock_s, 0);
    stop.parks = stop.parks || file.is_set(node, "parking");
    omissions_.other_attributes(node,
                                "busStop trainStop containerStop chargingStation parkingArea lane edge startPos endPos "
                                "friendlyPos duration until parking");
    if (stop.lane != absent) stops.push_back(stop);
  }
  return stops;
}

Weighted RouteReader::read_route(SumoFile& file, const pugi::xml_node& node) {
  const Route once{roads_in(file, node, "edges"), read_stops(file, node)};
  if (words_in(node.attribute("edges").value()).empty()) file.complain(node, "it has no edges");
  const auto repeats = static_cast<std::size_t>(file.number(node, "repeat", 0, 1e6, 0));
  const double cycle_s = file.seconds(node, "cycleTime", 0, latest_clock_s, 0);
  Route& route = routes_.emplace_back(once);
  size_ += repeats * (once.roads.size() + once.stops.size());
  if (size_ > most_route_roads)
    file.complain(node, fmt::format("with it the routes have over {} roads in all", most_route_roads), "use fewer");
  for (std::size_t lap = 1; lap <= repeats && size_ <= most_route_roads; ++lap) {
    route.roads.insert(route.roads.end(), once.roads.begin(), once.roads.end());
    for (const Stop& stop : once.stops) route.stops.emplace_back(stop).until_s += static_cast<double>(lap) * cycle_s;
  }
  omissions_.other_attributes(node, "edges repeat cycleTime probability cost exitTimes");
  omissions_.other_children(node, "stop");
  return {static_cast<Index>(routes_.size() - 1), file.number(node, "probability", 0, 1e12, 1)};
}

std::vector<Weighted> RouteReader::read_distribution(SumoFile& file, const pugi::xml_node& node) {
  std::vector<Weighted> members = listed_members(file, node, "routes", named_routes_);
  for (const pugi::xml_node& route : node.children("route")) {
    if (route.attribute("refId").empty()) {
      members.push_back(read_route(file, route));
      if (!route.attribute("id").empty()) named_routes_.try_emplace(route.attribute("id").value(), 1, members.back());
      continue;
    }
    for (const Weighted& named : listed_members(file, route, "refId", named_routes_))
      members.push_back({named.number, file.number(route, "probability", 0, 1e12, 1)});
  }
  return members;
}

void RouteReader::read_named_route(SumoFile& file, const pugi::xml_node& node) {
  const bool is_single = std::string_view(node.name()) == "route";
  define(file, node, is_single ? std::vector{read_route(file, node)} : read_distribution(file, node), named_routes_);
}

/// Empty for a trip, whose route is yet to be found.
std::vector<Weighted> RouteReader::routes_of(SumoFile& file, const pugi::xml_node& vehicle) {
  if (const pugi::xml_node route = vehicle.child("route")) return {read_route(file, route)};
  if (const pugi::xml_node routes = vehicle.child("routeDistribution")) return read_distribution(file, routes);
  if (vehicle.attribute("route").empty()) return {};
  const std::string_view id = vehicle.attribute("route").value();
  if (const auto found = named_routes_.find(id); found != named_routes_.end()) return found->second;
  file.complain(vehicle, fmt::format("the route \"{}\" is not known", shortened(id, 60)), "define it before this");
  return {};
}

RouteReader::Route RouteReader::find_route(SumoFile& file, const pugi::xml_node& trip, std::span<const Stop> stops,
                                           Classes vehicle) {
  std::vector<Index> marks = roads_in(file, trip, "from");
  for (const Index road : roads_in(file, trip, "via")) marks.push_back(road);
  for (const Stop& stop : trip.attribute("via").empty() ? stops : stops.first(0))
    marks.push_back(town_.network.tracks[stop.lane].road);
  for (const Index road : roads_in(file, trip, "to")) marks.push_back(road);
  if (marks.empty()) {
    file.complain(trip, "it has no route", "give it one, or the edges from and to");
    return {};
  }
  if (router_.work() > most_routing_work) {
    file.complain(trip, "there are too many trips to find routes for", "find them first with duarouter");
    return {};
  }
  Route route{.roads = {marks[0]}};
  for (std::size_t mark = 1; mark < marks.size(); ++mark) {
    const std::vector<Index> leg = router_.route(marks[mark - 1], marks[mark], vehicle);
    if (leg.empty()) {
      file.complain(trip,
                    fmt::format(R"(no route that is open to its class leads from the edge "{}" to "{}")",
                                town_.network.roads[marks[mark - 1]].id, town_.network.roads[marks[mark]].id),
                    "correct the trip, or leave it out");
      return {};
    }
    route.roads.insert(route.roads.end(), leg.begin() + 1, leg.end());
  }
  return route;
}

Index RouteReader::itinerary_of(SumoFile& file, const pugi::xml_node& node, const std::vector<Index>& roads,
                                Classes vehicle) {
  if (const auto found = itineraries_.find({vehicle, roads}); found != itineraries_.end()) return found->second;
  if (const Index hop = first_break(town_.network, roads, vehicle); hop != absent) {
    const std::string& id = town_.network.roads[roads[hop]].id;
    file.complain(node,
                  town_.network.admits(roads[hop], vehicle)
                      ? fmt::format(R"(no connection that is open to its class leads from the edge "{}" to "{}")",
                                    town_.network.roads[roads[hop - 1]].id, id)
                      : fmt::format("the edge \"{}\" has no lane that is open to its class", id),
                  "correct the route");
    return absent;
  }
  size_ += roads.size();
  town_.itineraries.emplace_back(town_.network, roads, vehicle);
  return itineraries_[{vehicle, roads}] = static_cast<Index>(town_.itineraries.size() - 1);
}

Option RouteReader::make_option(SumoFile& file, const pugi::xml_node& vehicle, Index type, const Route& route,
                                std::span<const Stop> own_stops) {
  const Classes vehicle_class = town_.types[type].vehicle_class;
  Option option{
      .type = type, .itinerary = itinerary_of(file, vehicle, route.roads, vehicle_class), .stops = route.stops};
  option.stops.insert(option.stops.end(), own_stops.begin(), own_stops.end());
  if (!place_on_route(town_.network, route.roads, option.stops))
    file.complain(vehicle, "one of its stops is not on its route", "list the stops in the order of the route");
  for (Stop& stop : option.stops) {
    // A stop that names only its edge is on the first lane that the vehicle may use.
    const Street& road = town_.network.roads[town_.network.tracks[stop.lane].road];
    while (!town_.network.tracks[stop.lane].admits(vehicle_class) && stop.lane + 1 < road.first_lane + road.lanes)
      ++stop.lane;
    if (!town_.network.tracks[stop.lane].admits(vehicle_class))
      file.complain(vehicle, fmt::format("its stop on the edge \"{}\" is on a lane that it may not use", road.id));
  }
  size_ += 1 + option.stops.size();
  if (size_ > most_route_roads)
    file.complain(vehicle, fmt::format("with it the routes have over {} roads in all", most_route_roads), "use fewer");
  return option;
}

Index RouteReader::read_options(SumoFile& file, const pugi::xml_node& vehicle, const std::vector<Weighted>& types) {
  std::string key = sharing_key(vehicle);
  if (const auto found = options_.find(key); found != options_.end()) return found->second;
  const std::size_t earlier = file.complaints();
  const std::vector<Stop> stops = read_stops(file, vehicle);
  const std::vector<Weighted> routes = routes_of(file, vehicle);
  std::vector<Option> options;
  double weight = 0;
  const auto add = [&](const Weighted& type, const Route& route, double route_weight) {
    if (file.complaints() != earlier || route.roads.empty()) return;
    options.push_back(make_option(file, vehicle, type.number, route, stops));
    options.back().weight_so_far = weight += type.weight * route_weight;
  };
  for (const Weighted& type : types) {
    if (routes.empty() && file.complaints() == earlier)
      add(type, find_route(file, vehicle, stops, town_.types[type.number].vehicle_class), 1);
    for (const Weighted& route : routes) add(type, routes_[route.number], route.weight);
  }
  if (file.complaints() != earlier || options.empty()) return absent;
  town_.options.push_back(std::move(options));
  const auto number = static_cast<Index>(town_.options.size() - 1);
  if (!key.empty()) options_.emplace(std::move(key), number);
  return number;
}

}  // namespace lodbench::traffic::town
