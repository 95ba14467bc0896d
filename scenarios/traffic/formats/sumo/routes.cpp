#include "scenarios/traffic/formats/sumo/routes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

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
  for (const char* name :
       {"type", "route", "from", "to", "via", "fromTaz", "toTaz", "fromJunction", "toJunction", "viaJunctions"})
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

RouteReader::RouteReader(Town& town, const NetworkIds& ids, Omissions& omissions, bool ignores_errors)
    : town_(town),
      ids_(ids),
      omissions_(omissions),
      ignores_errors_(ignores_errors),
      router_(town.network),
      junctions_(town.network.junctions) {
  for (Index road = 0; road < town.network.roads.size(); ++road) {
    junctions_[town.network.roads[road].from].ways_out.push_back(road);
    junctions_[town.network.roads[road].to].ways_in.push_back(road);
  }
}

void RouteReader::grow(SumoFile& file, const pugi::xml_node& node, std::size_t roads) {
  size_ += roads;
  if (size_ > most_route_roads)
    file.complain(node, fmt::format("with it the routes have over {} roads in all", most_route_roads), "use fewer");
}

void RouteReader::refuse_route(SumoFile& file, const pugi::xml_node& node, const std::string& fault,
                               std::string_view remedy) const {
  if (!ignores_errors_) file.complain(node, fault, remedy);
}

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

void RouteReader::read_district(SumoFile& file, const pugi::xml_node& node) {
  const std::vector<Index> both = roads_in(file, node, "edges");
  District district{both, both};
  for (const auto& [name, roads] : {std::pair("tazSource", &district.ways_out), {"tazSink", &district.ways_in}}) {
    for (const pugi::xml_node& end : node.children(name)) {
      for (const Index road : roads_in(file, end, "id")) roads->push_back(road);
    }
    std::ranges::sort(*roads);
  }
  omissions_.other_children(node, "tazSource tazSink");
  if (!districts_.try_emplace(node.attribute("id").value(), std::move(district)).second)
    file.complain(node, "an earlier one has the same id");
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
    const bool parks_if_need_be = std::string_view(node.attribute("parking").value()) == "opportunistic";
    stop.parks = stop.parks || parks_if_need_be || file.is_set(node, "parking");
    stop.is_passed = file.number(node, "speed", 0, 1e4, 0) > 0;
    omissions_.other_children(node, "");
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
  grow(file, node, repeats * (once.roads.size() + once.stops.size()));
  // The stops of a vehicle's own route are the vehicle's, and are made once.
  const bool is_own = is_among(node.parent().name(), "vehicle flow");
  for (std::size_t lap = 1; lap <= repeats && size_ <= most_route_roads; ++lap) {
    route.roads.insert(route.roads.end(), once.roads.begin(), once.roads.end());
    if (is_own) continue;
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
  omissions_.other_attributes(node, "routes probabilities");
  omissions_.other_children(node, "route");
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

void RouteReader::mark_roads(SumoFile& file, const pugi::xml_node& trip, const char* attribute,
                             std::vector<Mark>& marks) const {
  for (const Index road : roads_in(file, trip, attribute)) marks.push_back({{road}, town_.network.roads[road].id});
}

/// The first mark of a trip is where it leaves the district, and any other is where it gets there.
void RouteReader::mark_districts(SumoFile& file, const pugi::xml_node& trip, const char* attribute,
                                 std::vector<Mark>& marks) const {
  for (const std::string_view id : words_in(trip.attribute(attribute).value())) {
    const auto own = districts_.find(id);
    const auto junction = ids_.junctions.find(std::string(id));
    if (own == districts_.end() && junction == ids_.junctions.end()) {
      file.complain(trip, fmt::format("{} names \"{}\", which is no taz and no junction", attribute, shortened(id, 60)),
                    "correct it, or define the taz in an additional file");
      continue;
    }
    const District& district = own != districts_.end() ? own->second : junctions_[junction->second];
    marks.push_back({marks.empty() ? district.ways_out : district.ways_in, std::string(id)});
  }
}

std::vector<RouteReader::Mark> RouteReader::marks_of(SumoFile& file, const pugi::xml_node& trip,
                                                     std::span<const Stop> stops) const {
  const auto has = [&trip](const char* name) { return !trip.attribute(name).empty(); };
  std::vector<Mark> marks;
  // od2trips names both the edges and the districts that it drew them from.
  mark_roads(file, trip, "from", marks);
  if (!has("from")) mark_districts(file, trip, has("fromTaz") ? "fromTaz" : "fromJunction", marks);
  mark_roads(file, trip, "via", marks);
  mark_districts(file, trip, "viaJunctions", marks);
  for (const Stop& stop : has("via") || has("viaJunctions") ? stops.first(0) : stops) {
    const Index road = town_.network.tracks[stop.lane].road;
    marks.push_back({{road}, town_.network.roads[road].id});
  }
  mark_roads(file, trip, "to", marks);
  if (!has("to")) mark_districts(file, trip, has("toTaz") ? "toTaz" : "toJunction", marks);
  return marks;
}

/// It has no roads if there is none.
RouteReader::Route RouteReader::find_route(SumoFile& file, const pugi::xml_node& trip, const std::vector<Mark>& marks,
                                           Classes vehicle) {
  assert(!marks.empty());
  Route route;
  for (std::size_t mark = std::min<std::size_t>(1, marks.size() - 1); mark < marks.size(); ++mark) {
    const Mark& last = marks[mark == 0 ? 0 : mark - 1];
    const std::vector<Index> leg =
        router_.route(route.roads.empty() ? last.roads : std::vector{route.roads.back()}, marks[mark].roads, vehicle);
    if (router_.work() > most_routing_work || route.roads.size() > most_route_roads) {
      file.complain(trip, "there are too many trips to find routes for", "find them first with duarouter");
      return {};
    }
    if (leg.empty()) {
      refuse_route(file, trip,
                   fmt::format(R"(no route that is open to its class leads from "{}" to "{}")",
                               shortened(last.name, 60), shortened(marks[mark].name, 60)),
                   "correct the trip, or set ignore-route-errors to leave it out");
      return {};
    }
    route.roads.insert(route.roads.end(), leg.begin() + (route.roads.empty() ? 0 : 1), leg.end());
  }
  return route;
}

Index RouteReader::itinerary_of(SumoFile& file, const pugi::xml_node& node, const std::vector<Index>& roads,
                                Classes vehicle) {
  if (const auto found = itineraries_.find({vehicle, roads}); found != itineraries_.end()) return found->second;
  if (const Index hop = first_break(town_.network, roads, vehicle); hop != absent) {
    const std::string& id = town_.network.roads[roads[hop]].id;
    refuse_route(file, node,
                 town_.network.admits(roads[hop], vehicle)
                     ? fmt::format(R"(no connection that is open to its class leads from the edge "{}" to "{}")",
                                   town_.network.roads[roads[hop - 1]].id, id)
                     : fmt::format("the edge \"{}\" has no lane that is open to its class", id),
                 "correct the route");
    return absent;
  }
  grow(file, node, roads.size());
  town_.itineraries.emplace_back(town_.network, roads, vehicle);
  return itineraries_[{vehicle, roads}] = static_cast<Index>(town_.itineraries.size() - 1);
}

Option RouteReader::make_option(SumoFile& file, const pugi::xml_node& vehicle, Index fleet, const Route& route,
                                std::span<const Stop> own_stops) {
  const Classes vehicle_class = town_.fleets[fleet].vehicle_class;
  Option option{
      .fleet = fleet, .itinerary = itinerary_of(file, vehicle, route.roads, vehicle_class), .stops = route.stops};
  if (option.itinerary == absent) return option;
  option.stops.insert(option.stops.end(), own_stops.begin(), own_stops.end());
  if (!place_on_route(town_.network, route.roads, option.stops))
    file.complain(vehicle, "one of its stops is not on its route", "list the stops in the order of the route");
  std::erase_if(option.stops, [](const Stop& stop) { return stop.is_passed; });
  for (Stop& stop : option.stops) {
    // A stop that names only its edge is on the first lane that the vehicle may use.
    const Street& road = town_.network.roads[town_.network.tracks[stop.lane].road];
    while (!town_.network.tracks[stop.lane].admits(vehicle_class) && stop.lane + 1 < road.first_lane + road.lanes)
      ++stop.lane;
    if (!town_.network.tracks[stop.lane].admits(vehicle_class))
      file.complain(vehicle, fmt::format("its stop on the edge \"{}\" is on a lane that it may not use", road.id));
  }
  grow(file, vehicle, 1 + option.stops.size());
  return option;
}

Index RouteReader::read_options(SumoFile& file, const pugi::xml_node& vehicle, const std::vector<Weighted>& fleets) {
  std::string key = sharing_key(vehicle);
  if (const auto found = options_.find(key); found != options_.end()) return found->second;
  const std::size_t earlier = file.complaints();
  const std::vector<Stop> stops = read_stops(file, vehicle);
  const std::vector<Weighted> routes = routes_of(file, vehicle);
  const std::vector<Mark> marks = routes.empty() ? marks_of(file, vehicle, stops) : std::vector<Mark>();
  if (routes.empty() && marks.empty() && file.complaints() == earlier)
    file.complain(vehicle, "it has no route", "give it one, or the edges from and to");
  std::vector<Option> options;
  double weight = 0;
  const auto add = [&](const Weighted& fleet, const Route& route, double route_weight) {
    if (file.complaints() != earlier || route.roads.empty()) return;
    Option option = make_option(file, vehicle, fleet.number, route, stops);
    if (option.itinerary != absent)
      options.emplace_back(std::move(option)).weight_so_far = weight += fleet.weight * route_weight;
  };
  for (const Weighted& fleet : fleets) {
    if (routes.empty() && file.complaints() == earlier)
      add(fleet, find_route(file, vehicle, marks, town_.fleets[fleet.number].vehicle_class), 1);
    for (const Weighted& route : routes) add(fleet, routes_[route.number], route.weight);
  }
  if (file.complaints() != earlier) return absent;
  if (options.size() < fleets.size() * std::max<std::size_t>(routes.size(), 1) && ignores_errors_) {
    omissions_.count(options.empty() ? "left out by ignore-route-errors, as they cannot get through"
                                     : "kept by ignore-route-errors to the types and routes that can get through",
                     vehicle.name());
  }
  if (options.empty()) return absent;
  town_.options.push_back(std::move(options));
  const auto number = static_cast<Index>(town_.options.size() - 1);
  if (!key.empty()) options_.emplace(std::move(key), number);
  return number;
}

}  // namespace lodbench::traffic::town
