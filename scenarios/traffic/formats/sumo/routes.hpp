// SUMO's routes and stops, and the itineraries that follow from them for each class of vehicle.
#pragma once

#include <map>

#include "scenarios/traffic/formats/sumo/lanes.hpp"
#include "scenarios/traffic/formats/sumo/types.hpp"
#include "scenarios/traffic/town/router.hpp"

namespace lodbench::traffic::town {

class RouteReader {
 public:
  /// It adds to the town's itineraries and options. All three must outlive it. If it `ignores_errors`, a vehicle that
  /// cannot get through is counted as left out, and is no mistake.
  RouteReader(Town& town, const NetworkIds& ids, Omissions& omissions, bool ignores_errors);

  /// A busStop, a parkingArea or the like.
  void read_stopping_place(SumoFile& file, const pugi::xml_node& node);
  /// A taz: roads from which trips may start, and at which they may end.
  void read_district(SumoFile& file, const pugi::xml_node& node);
  /// A route or a routeDistribution that stands alone, with an id.
  void read_named_route(SumoFile& file, const pugi::xml_node& node);
  /// For a vehicle, trip or flow of these fleets: its entry in `Town::options`. Absent, with a complaint or a count, if
  /// it could not drive its route.
  Index read_options(SumoFile& file, const pugi::xml_node& vehicle, const std::vector<Weighted>& fleets);
  /// True once a limit has been passed, and reading on is of no use.
  [[nodiscard]] bool is_over_limit() const { return size_ > most_route_roads || router_.work() > most_routing_work; }

 private:
  struct Route {
    std::vector<Index> roads;
    /// Their hops are not yet known.
    std::vector<Stop> stops;
  };
  /// The roads that lead out of a district or a junction, and into it. Both are sorted.
  struct District {
    std::vector<Index> ways_out;
    std::vector<Index> ways_in;
  };
  /// A place that a trip must pass, on any one of these roads. `name` is for messages.
  struct Mark {
    std::vector<Index> roads;
    std::string name;
  };

  void grow(SumoFile& file, const pugi::xml_node& node, std::size_t roads);
  void refuse_route(SumoFile& file, const pugi::xml_node& node, const std::string& fault,
                    std::string_view remedy) const;
  void mark_roads(SumoFile& file, const pugi::xml_node& trip, const char* attribute, std::vector<Mark>& marks) const;
  void mark_districts(SumoFile& file, const pugi::xml_node& trip, const char* attribute,
                      std::vector<Mark>& marks) const;
  std::vector<Mark> marks_of(SumoFile& file, const pugi::xml_node& trip, std::span<const Stop> stops) const;
  std::vector<Index> roads_in(SumoFile& file, const pugi::xml_node& node, const char* attribute) const;
  Stop read_extent(SumoFile& file, const pugi::xml_node& node, bool is_place) const;
  std::vector<Stop> read_stops(SumoFile& file, const pugi::xml_node& parent);
  Weighted read_route(SumoFile& file, const pugi::xml_node& node);
  std::vector<Weighted> read_distribution(SumoFile& file, const pugi::xml_node& node);
  std::vector<Weighted> routes_of(SumoFile& file, const pugi::xml_node& vehicle);
  Route find_route(SumoFile& file, const pugi::xml_node& trip, const std::vector<Mark>& marks, Classes vehicle);
  Index itinerary_of(SumoFile& file, const pugi::xml_node& node, const std::vector<Index>& roads, Classes vehicle);
  Option make_option(SumoFile& file, const pugi::xml_node& vehicle, Index fleet, const Route& route,
                     std::span<const Stop> own_stops);

  Town& town_;
  const NetworkIds& ids_;
  Omissions& omissions_;
  bool ignores_errors_;
  Router router_;
  std::map<std::string, District, std::less<>> districts_;
  /// By their numbers.
  std::vector<District> junctions_;
  std::vector<Route> routes_;
  Distributions named_routes_;
  /// By the name of the element and its id, with a space between.
  std::map<std::string, Stop> places_;
  std::map<std::pair<Classes, std::vector<Index>>, Index> itineraries_;
  /// Most vehicles have the same type and route as an earlier one. The key is the text of both.
  std::unordered_map<std::string, Index> options_;
  /// The roads of all routes and options so far.
  std::size_t size_ = 0;
};

}  // namespace lodbench::traffic::town
