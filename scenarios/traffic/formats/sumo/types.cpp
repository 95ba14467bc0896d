#include "scenarios/traffic/formats/sumo/types.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/words.hpp"
#include "scenarios/traffic/formats/sumo/classes.hpp"

namespace lodbench::traffic::town {
namespace {

/// A number, norm(mean, sd) or normc(mean, sd, lowest, highest).
void read_speed_factor(SumoFile& file, const pugi::xml_node& node, VehicleType& type) {
  const std::string_view text = node.attribute("speedFactor").value();
  if (!text.starts_with("norm")) {
    type.factor_mean = file.number(node, "speedFactor", 0.01, 100, 1);
    type.factor_min = std::min(type.factor_min, type.factor_mean / 2);
    type.factor_max = std::max(type.factor_max, type.factor_mean * 1.5);
    return;
  }
  std::vector<double> numbers;
  for (const std::string_view word : words_in(text.substr(std::min(text.find('('), text.size())), "(), "))
    numbers.push_back(to_number(word).value_or(-1));
  if (numbers.size() == 2) numbers.insert(numbers.end(), {0, 100});
  if (numbers.size() != 4 || std::ranges::min(numbers) < 0 || std::ranges::max(numbers) > 100 ||
      numbers[2] > numbers[3] || numbers[3] < 0.01) {
    file.complain(node, fmt::format("speedFactor is \"{}\"", shortened(text, 60)),
                  "give a number, norm(mean,sd) or normc(mean,sd,lowest,highest)");
    return;
  }
  type.factor_mean = numbers[0];
  type.factor_sd = numbers[1];
  type.factor_min = std::max(numbers[2], 0.01);
  type.factor_max = numbers[3];
}

/// Older files have these in a child of the type.
void read_following(SumoFile& file, const pugi::xml_node& node, VehicleType& type) {
  type.acceleration = file.number(node, "accel", 0.01, 1000, type.acceleration);
  type.braking = file.number(node, "decel", 0.01, 1000, type.braking);
  type.dawdling = file.number(node, "sigma", 0, 1, type.dawdling);
  type.headway_s = file.number(node, "tau", 0, 100, type.headway_s);
}

}  // namespace

std::vector<Weighted> listed_members(SumoFile& file, const pugi::xml_node& node, const char* list,
                                     const Distributions& known) {
  const std::vector<std::string_view> ids = words_in(node.attribute(list).value());
  const std::vector<std::string_view> weights = words_in(node.attribute("probabilities").value());
  std::vector<Weighted> members;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const auto found = known.find(ids[i]);
    if (found == known.end() || found->second.size() != 1) {
      file.complain(node, fmt::format("{} names \"{}\", which is not defined before it", list, shortened(ids[i], 60)));
      continue;
    }
    Weighted& member = members.emplace_back(found->second[0]);
    if (i < weights.size()) member.weight = to_number(weights[i]).value_or(-1);
  }
  return members;
}

void define(SumoFile& file, const pugi::xml_node& node, std::vector<Weighted> members, Distributions& known) {
  const auto is_unsound = [](const Weighted& member) { return member.weight < 0 || member.weight > 1e12; };
  if (std::string_view(node.name()).ends_with("Distribution")) {
    std::erase_if(members, [](const Weighted& member) { return member.weight == 0; });
    if (members.empty() || std::ranges::any_of(members, is_unsound))
      file.complain(node, "nothing can be drawn from it", "give it members, with probabilities above 0");
  }
  if (node.attribute("id").empty()) {
    file.complain(node, "it has no id");
  } else if (!known.try_emplace(node.attribute("id").value(), std::move(members)).second) {
    file.complain(node, "an earlier one has the same id");
  }
}

TypeReader::TypeReader(Town& town, Omissions& omissions, std::optional<double> usual_factor_sd)
    : types_(town.types), fleets_(town.fleets), omissions_(omissions), usual_factor_sd_(usual_factor_sd) {
  for (const auto& [id, name] : {std::pair("DEFAULT_VEHTYPE", "passenger"),
                                 {"DEFAULT_BIKETYPE", "bicycle"},
                                 {"DEFAULT_TAXITYPE", "taxi"},
                                 {"DEFAULT_RAILTYPE", "rail"}}) {
    built_in_[id] = {{static_cast<Index>(types_.size())}};
    VehicleType& type = types_.emplace_back(usual_type_of(name).value_or(VehicleType()));
    type.factor_sd = usual_factor_sd_.value_or(type.factor_sd);
  }
}

Weighted TypeReader::read_type(SumoFile& file, const pugi::xml_node& node) {
  const std::string_view name = node.attribute("vClass").as_string("passenger");
  const std::optional<VehicleType> usual = usual_type_of(name);
  if (!usual)
    file.complain(node, fmt::format("vClass is \"{}\"", shortened(name, 60)), "give one such as passenger or bus");
  VehicleType type = usual.value_or(VehicleType());
  type.length_m = file.number(node, "length", 0.01, 2000, type.length_m);
  type.gap_m = file.number(node, "minGap", 0, 1000, type.gap_m);
  type.max_speed = file.number(node, "maxSpeed", 0.2, 1e4, type.max_speed);
  if (!node.attribute("maxSpeed").empty()) type.desired_speed = endless;
  type.desired_speed = file.number(node, "desiredMaxSpeed", 0.2, 1e5, type.desired_speed);
  const bool is_ever_patient = std::string_view(node.attribute("impatience").value()) == "off";
  type.impatience = is_ever_patient ? -endless : file.number(node, "impatience", -1e9, 1e9, 0);
  read_following(file, node, type);
  read_following(file, node.child("carFollowing-Krauss"), type);
  if (type.headway_s < shortest_headway_s)
    omissions_.count("values that are followed only roughly", fmt::format("tau below {} s", shortest_headway_s));
  type.headway_s = std::max(type.headway_s, shortest_headway_s);
  type.factor_sd = usual_factor_sd_.value_or(type.factor_sd);
  read_speed_factor(file, node, type);
  type.factor_sd = file.number(node, "speedDev", 0, 100, type.factor_sd);

  if (const std::string model = node.attribute("carFollowModel").as_string("Krauss"); model != "Krauss")
    omissions_.count("types that follow by Krauss's law instead of their own", model);
  omissions_.other_attributes(node,
                              "vClass length minGap maxSpeed desiredMaxSpeed impatience accel decel sigma tau "
                              "speedFactor speedDev probability carFollowModel");
  omissions_.other_attributes(node.child("carFollowing-Krauss"), "accel decel sigma tau");
  omissions_.other_children(node, "carFollowing-Krauss");
  const Weighted member{static_cast<Index>(types_.size()), file.number(node, "probability", 0, 1e12, 1)};
  types_.push_back(type);
  define(file, node, {member}, known_);
  return member;
}

void TypeReader::read_distribution(SumoFile& file, const pugi::xml_node& node) {
  std::vector<Weighted> members = listed_members(file, node, "vTypes", known_);
  for (const pugi::xml_node& type : node.children("vType")) members.push_back(read_type(file, type));
  omissions_.other_attributes(node, "vTypes probabilities");
  omissions_.other_children(node, "vType");
  define(file, node, std::move(members), known_);
}

std::vector<Weighted> TypeReader::make_fleets(const std::vector<Weighted>& types) {
  std::vector<Weighted> made;
  for (const Weighted& type : types) {
    const Classes vehicle_class = types_[type.number].vehicle_class;
    auto own = std::ranges::find(made, vehicle_class,
                                 [this](const Weighted& fleet) { return fleets_[fleet.number].vehicle_class; });
    if (own == made.end()) {
      own = made.insert(own, {static_cast<Index>(fleets_.size()), 0});
      fleets_.push_back({vehicle_class, {}, {}});
    }
    own->weight += type.weight;
    fleets_[own->number].types.push_back(type.number);
    fleets_[own->number].weights_so_far.push_back(own->weight);
  }
  return made;
}

const std::vector<Weighted>* TypeReader::fleets_of(SumoFile& file, const pugi::xml_node& vehicle) {
  const std::string_view id = vehicle.attribute("type").as_string("DEFAULT_VEHTYPE");
  for (const Distributions* among : {&known_, &built_in_}) {
    const auto found = among->find(id);
    if (found == among->end()) continue;
    const auto [fleets, is_new] = fleets_made_.try_emplace(&found->second);
    if (is_new) fleets->second = make_fleets(found->second);
    return &fleets->second;
  }
  file.complain(vehicle, fmt::format("the type \"{}\" is not known", shortened(id, 60)),
                "define it with a vType before this, or in an additional file");
  return nullptr;
}

}  // namespace lodbench::traffic::town
