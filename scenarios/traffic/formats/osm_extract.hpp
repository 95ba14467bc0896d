// The parts of an OpenStreetMap file that matter to cars. libosmium stays behind this header.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "scenarios/traffic/formats/osm_tags.hpp"

namespace lodbench::traffic {

using OsmId = std::int64_t;

struct OsmNode {
  OsmId id = 0;
  /// In units of 1e-7 degrees.
  std::int32_t longitude = 0;
  std::int32_t latitude = 0;
};

struct OsmWay {
  OsmId id = 0;
  CarWay tags;
  std::vector<OsmId> nodes;
};

struct OsmRestriction {
  std::vector<OsmId> from_ways;
  OsmId via_node = 0;
  std::vector<OsmId> to_ways;
  /// The turn is the only one allowed, rather than forbidden.
  bool only = false;
  bool u_turn = false;
};

struct OsmExtract {
  /// Both are sorted by id, and hold each id once.
  std::vector<OsmNode> nodes;
  std::vector<OsmWay> ways;
  std::vector<OsmRestriction> restrictions;
  /// Those that pass along a way rather than through one node, or lack a member.
  std::size_t restrictions_skipped = 0;
};

/// Throws std::runtime_error, with a message for the user.
OsmExtract extract_osm(const std::string& path, const std::string& format);

}  // namespace lodbench::traffic
