// SUMO's vehicle types, and distributions of them.
#pragma once

#include <map>
#include <optional>

#include "scenarios/traffic/formats/sumo/omissions.hpp"
#include "scenarios/traffic/town/town.hpp"

namespace lodbench::traffic::town {

/// A member of a distribution of types or routes. A lone one is a distribution with a single member.
struct Weighted {
  Index number = 0;
  double weight = 1;
};
using Distributions = std::map<std::string, std::vector<Weighted>, std::less<>>;

/// The members that a distribution names in its attribute `list`, with the weights of its attribute probabilities.
std::vector<Weighted> listed_members(SumoFile& file, const pugi::xml_node& node, const char* list,
                                     const Distributions& known);
/// Complains if the id is taken, or if nothing could be drawn.
void define(SumoFile& file, const pugi::xml_node& node, std::vector<Weighted> members, Distributions& known);

class TypeReader {
 public:
  /// It adds to the town's types and fleets. `usual_factor_sd` replaces each class's own spread of speeds.
  TypeReader(Town& town, Omissions& omissions, std::optional<double> usual_factor_sd);

  Weighted read_type(SumoFile& file, const pugi::xml_node& node);
  void read_distribution(SumoFile& file, const pugi::xml_node& node);
  /// What the attribute type of a vehicle names, as a fleet for each class. Null, with a complaint, if that has not
  /// been defined.
  const std::vector<Weighted>* fleets_of(SumoFile& file, const pugi::xml_node& vehicle);

 private:
  std::vector<Weighted> make_fleets(const std::vector<Weighted>& types);

  std::vector<VehicleType>& types_;
  std::vector<Fleet>& fleets_;
  Omissions& omissions_;
  std::optional<double> usual_factor_sd_;
  Distributions known_;
  /// SUMO's own types, which a file may define anew.
  Distributions built_in_;
  /// For those of both that are in use.
  std::map<const std::vector<Weighted>*, std::vector<Weighted>> fleets_made_;
};

}  // namespace lodbench::traffic::town
