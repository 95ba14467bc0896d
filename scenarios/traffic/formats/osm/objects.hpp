// The nodes, ways and relations of an OpenStreetMap file, one at a time and in the same form from XML and from PBF.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "scenarios/traffic/formats/osm/tags.hpp"

namespace lodbench::traffic {

using OsmId = std::int64_t;

/// In units of 1e-7 degrees. It may lie outside the range of longitudes and latitudes.
struct OsmLocation {
  std::int32_t longitude = 0;
  std::int32_t latitude = 0;
};

enum class OsmKind : std::uint8_t { node, way, relation };

/// A node of a way, or a member of a relation.
struct OsmPart {
  OsmKind kind = OsmKind::node;
  OsmId id = 0;
  std::string role;
  /// Overpass and osmium can put a node's coordinates on the way itself.
  std::optional<OsmLocation> location;
};

struct OsmObject {
  OsmKind kind = OsmKind::node;
  OsmId id = 0;
  /// Zero if the file gives none.
  std::uint32_t version = 0;
  bool is_deleted = false;
  /// Changed in an editor since that version was downloaded.
  bool is_edited = false;
  bool has_tags = false;
  TagLookup tag;
  std::optional<OsmLocation> location;
  std::vector<OsmPart> parts;
};

/// The object and its tags last only for the call.
using OsmVisitor = std::function<void(const OsmObject&)>;

/// Both call `visit` for each object, those of one kind in the order of the file, and throw a std::exception that says
/// what is wrong. `format` is "osm", "osm.gz" or "osm.bz2".
void visit_osm_xml(const std::string& path, const std::string& format, const OsmVisitor& visit);
void visit_osm_pbf(const std::string& path, const OsmVisitor& visit);

}  // namespace lodbench::traffic
