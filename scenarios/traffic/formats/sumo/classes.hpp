// SUMO's vehicle classes: who may use a lane, and what a vehicle of each class is like unless its type says otherwise.
#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string_view>

#include "scenarios/traffic/town/town.hpp"

namespace lodbench::traffic::town {

/// Nothing if SUMO has no such class.
std::optional<VehicleType> usual_type_of(std::string_view vehicle_class);

/// From the attributes allow and disallow of a lane or a connection.
Classes allowed_classes(const pugi::xml_node& node);

}  // namespace lodbench::traffic::town
