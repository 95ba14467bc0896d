// OpenStreetMap: the ways that cars use, cut into roads wherever they meet, with their turn restrictions.
#pragma once

#include <string>

#include "scenarios/traffic/network/road_map.hpp"

namespace lodbench::traffic {

/// `format` is "osm", "osm.gz", "osm.bz2" or "pbf". Throws std::runtime_error, with a message for the user.
RoadMap read_osm(const std::string& path, const std::string& format);

}  // namespace lodbench::traffic
