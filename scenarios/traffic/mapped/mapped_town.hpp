// The town of a config with "junctions": "mapped": its network's own rules, and generated trips.
#pragma once

#include <memory>

#include "lodbench/scenario.hpp"
#include "scenarios/traffic/town/town.hpp"

namespace lodbench::traffic::town {

std::vector<Parameter> mapped_parameters();
/// The defaults that the parameters of the vehicle then have: those of SUMO's passenger car.
Record usual_mapped_vehicle();

/// Null if there is a problem.
std::shared_ptr<const Town> make_mapped_town(const Record& params, SharedInputs& shared, Problems& problems);

}  // namespace lodbench::traffic::town
