// Reads a SUMO scenario as it is: its configuration, and the files that this names. It writes nothing.
#pragma once

#include <optional>
#include <string>

#include "lodbench/problems.hpp"
#include "scenarios/traffic/town/town.hpp"

namespace lodbench::traffic::town {

/// `path` is that of a .sumocfg, and absolute. Nothing is returned if any problem was found.
std::optional<Town> read_sumo_scenario(const std::string& path, Problems& problems);

/// The same for a .net.xml alone, which gives a town without demand.
std::optional<Town> read_sumo_town(const std::string& path, Problems& problems);

}  // namespace lodbench::traffic::town
