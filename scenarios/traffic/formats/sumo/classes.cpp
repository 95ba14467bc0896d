#include "scenarios/traffic/formats/sumo/classes.hpp"

#include <algorithm>
#include <array>

#include "scenarios/traffic/formats/sumo/file.hpp"

namespace lodbench::traffic::town {
namespace {

struct VehicleClass {
  /// Its name, and any that older files have for it.
  std::string_view names;
  double length_m = 5;
  double acceleration = 2.6;
  double braking = 4.5;
  double max_kmh = 200;
  double factor_sd = 0.1;
  double gap_m = 2.5;
  double dawdling = 0.5;
  double desired_kmh = endless;
};

/// A class's place here is its bit, so passenger cars come first.
constexpr auto vehicle_classes = std::to_array<VehicleClass>({
    {"passenger"},
    {"private"},
    {"hov"},
    {"vip"},
    {"evehicle"},
    {"authority public_authority"},
    {"army public_army"},
    {"custom1"},
    {"custom2"},
    {"taxi", 5, 2.6, 4.5, 200, 0.05},
    {"emergency public_emergency", 6.5, 2.6, 4.5, 200, 0},
    {"delivery", 6.5, 2.6, 4.5, 200, 0.05},
    {"truck transport", 7.1, 1.3, 4, 130, 0.05},
    {"trailer", 16.5, 1.1, 4, 130, 0.05},
    {"bus public_transport", 12, 1.2, 4, 100, 0},
    {"coach", 14, 2, 4, 100, 0.05},
    {"motorcycle", 2.2, 6, 10},
    {"moped", 2.1, 1.1, 7, 60},
    {"bicycle", 1.6, 1.2, 3, 50, 0.1, 0.5, 0.5, 20},
    {"scooter", 1.2, 1.2, 3, 25, 0.1, 0.5, 0.5, 20},
    {"pedestrian", 0.215, 1.5, 2, 37.6, 0.1, 0.25, 0.5, 5},
    {"tram lightrail", 22, 1, 3, 80, 0, 2.5, 0},
    {"rail_urban cityrail", 109.5, 1, 3, 100, 0, 5, 0},
    {"subway", 109.5, 1, 3, 100, 0, 5, 0},
    {"rail rail_slow", 135, 0.25, 1.3, 160, 0, 5, 0},
    {"rail_electric", 200, 0.5, 1.3, 220, 0, 5, 0},
    {"rail_fast", 200, 0.5, 1.3, 330, 0, 5, 0},
    {"ship", 17, 0.1, 0.15, 15, 0.1, 2.5, 0},
});

std::size_t place_of_class(std::string_view name) {
  const auto is_named = [name](const VehicleClass& one) { return is_among(name, one.names); };
  return static_cast<std::size_t>(std::ranges::find_if(vehicle_classes, is_named) - vehicle_classes.begin());
}

/// Names that are not known fall on a bit that no vehicle has.
Classes classes_in(std::string_view list) {
  Classes classes = 0;
  for (const std::string_view name : words_in(list))
    classes |= name == "all" ? every_class : Classes{1} << place_of_class(name);
  return classes;
}

}  // namespace

std::optional<VehicleType> usual_type_of(std::string_view vehicle_class) {
  if (vehicle_class == "ignoring") return VehicleType{.vehicle_class = 0};
  const std::size_t place = place_of_class(vehicle_class);
  if (place == vehicle_classes.size()) return std::nullopt;
  const VehicleClass& usual = vehicle_classes[place];
  return VehicleType{.vehicle_class = Classes{1} << place,
                     .length_m = usual.length_m,
                     .gap_m = usual.gap_m,
                     .acceleration = usual.acceleration,
                     .braking = usual.braking,
                     .max_speed = usual.max_kmh / 3.6,
                     .desired_speed = usual.desired_kmh / 3.6,
                     .dawdling = usual.dawdling,
                     .factor_sd = usual.factor_sd};
}

Classes allowed_classes(const pugi::xml_node& node) {
  const std::string_view allowed = node.attribute("allow").value();
  return allowed.empty() ? ~classes_in(node.attribute("disallow").value()) : classes_in(allowed);
}

}  // namespace lodbench::traffic::town
