// SUMO's vehicles, trips and flows: when they leave, and how they enter the network.
#pragma once

#include <unordered_set>

#include "scenarios/traffic/formats/sumo/routes.hpp"

namespace lodbench::traffic::town {

class VehicleReader {
 public:
  /// It adds to the town's sources, and reads its `begin_s` and `end_s`. All four must outlive it.
  VehicleReader(Town& town, TypeReader& types, RouteReader& routes, Omissions& omissions)
      : town_(town), types_(types), routes_(routes), omissions_(omissions) {}

  /// A vehicle, a trip or a flow.
  void read(SumoFile& file, const pugi::xml_node& node);
  /// True once a limit has been passed, and reading on is of no use.
  [[nodiscard]] bool is_over_limit() const {
    return vehicles_ > most_vehicles || flows_ > most_flows || routes_.is_over_limit();
  }

 private:
  bool is_left_out(const pugi::xml_node& node);
  void read_flow_times(SumoFile& file, const pugi::xml_node& node, Source& flow) const;
  void read_picks(SumoFile& file, const pugi::xml_node& node, Source& source);
  void check_lane(SumoFile& file, const pugi::xml_node& node, const Source& source) const;

  Town& town_;
  TypeReader& types_;
  RouteReader& routes_;
  Omissions& omissions_;
  std::unordered_set<std::string> ids_;
  double vehicles_ = 0;
  std::size_t flows_ = 0;
};

}  // namespace lodbench::traffic::town
