// Reads a SUMO network in full: every lane, the paths through junctions, who gives way to whom, and the signals.
#pragma once

#include <string>
#include <unordered_map>

#include "scenarios/traffic/formats/sumo/signals.hpp"

namespace lodbench::traffic::town {

/// From SUMO's ids to the numbers of the network's roads and junctions, and of the tracks that are lanes.
struct NetworkIds {
  std::unordered_map<std::string, Index> roads;
  std::unordered_map<std::string, Index> lanes;
  std::unordered_map<std::string, Index> junctions;
};

/// Fills `network`, which `signals` also writes to. It is finished and fit for use only if the file got no complaint.
NetworkIds read_lanes(SumoFile& file, Network& network, SignalReader& signals, Omissions& omissions);

}  // namespace lodbench::traffic::town
