// The parts of an OpenStreetMap file that matter to cars.
#pragma once

#include <string>
#include <vector>

#include "scenarios/traffic/formats/osm/access.hpp"
#include "scenarios/traffic/formats/osm/car_way.hpp"
#include "scenarios/traffic/formats/osm/objects.hpp"

namespace lodbench::traffic {

struct OsmNode {
  OsmId id = 0;
  /// In units of 1e-7 degrees.
  std::int32_t longitude = 0;
  std::int32_t latitude = 0;
  Barrier barrier = Barrier::passable;
  NodeControl control{};
};

struct OsmWay {
  OsmId id = 0;
  CarWay tags;
  std::vector<OsmId> nodes;
};

struct OsmRestriction {
  TurnRule rule;
  std::vector<OsmId> from_ways;
  /// Nothing if the turn passes along a way rather than through one node.
  std::optional<OsmId> via_node;
  std::vector<OsmId> to_ways;
};

/// Each list is sorted by id. Where the file has an object several times, only its newest version is here, and not
/// even that if it is a deletion.
struct OsmExtract {
  std::vector<OsmNode> nodes;
  /// Those in a class of road for cars, and the restrictions that bind cars.
  std::vector<OsmWay> ways;
  std::vector<OsmRestriction> restrictions;
  /// Objects of any kind that were left out as deleted, and older versions that were passed over.
  std::size_t deleted = 0;
  std::size_t outdated = 0;
};

/// `format` is "osm", "osm.gz", "osm.bz2" or "pbf". Throws std::runtime_error, with a message for the user.
OsmExtract extract_osm(const std::string& path, const std::string& format);

}  // namespace lodbench::traffic
