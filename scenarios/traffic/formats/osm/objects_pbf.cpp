#include <filesystem>
#include <osmium/io/pbf_input.hpp>
#include <osmium/osm.hpp>

#include "scenarios/traffic/formats/osm/objects.hpp"

namespace lodbench::traffic {
namespace {

std::optional<OsmLocation> location_if_given(osmium::Location location) {
  if (location.is_undefined()) return std::nullopt;
  return OsmLocation{location.x(), location.y()};
}

OsmKind kind_of_item(osmium::item_type type) {
  if (type == osmium::item_type::node) return OsmKind::node;
  return type == osmium::item_type::way ? OsmKind::way : OsmKind::relation;
}

struct PbfTranslator {
  const OsmVisitor& visit;
  /// Kept from one object to the next, for the sake of its memory.
  OsmObject object;

  void operator()(const osmium::Node& node) {
    begin(node);
    object.location = location_if_given(node.location());
    visit(object);
  }

  void operator()(const osmium::Way& way) {
    begin(way);
    for (const osmium::NodeRef& node : way.nodes())
      object.parts.push_back({.id = node.ref(), .location = location_if_given(node.location())});
    visit(object);
  }

  void operator()(const osmium::Relation& relation) {
    begin(relation);
    for (const osmium::RelationMember& member : relation.members())
      object.parts.push_back({.kind = kind_of_item(member.type()), .id = member.ref(), .role = member.role()});
    visit(object);
  }

  void begin(const osmium::OSMObject& source) {
    object.kind = kind_of_item(source.type());
    object.id = source.id();
    object.version = source.version();
    object.is_deleted = !source.visible();
    object.has_tags = !source.tags().empty();
    object.tag = [&source](std::string_view key) {
      for (const osmium::Tag& tag : source.tags()) {
        if (tag.key() == key) return std::string_view(tag.value());
      }
      return std::string_view();
    };
    object.location.reset();
    object.parts.clear();
  }
};

}  // namespace

void visit_osm_pbf(const std::string& path, const OsmVisitor& visit) {
  // An absolute path cannot be taken for a URL, which libosmium would download.
  osmium::io::Reader reader(osmium::io::File(std::filesystem::absolute(path).string(), "pbf"),
                            osmium::osm_entity_bits::nwr);
  PbfTranslator translate{visit};
  while (const osmium::memory::Buffer buffer = reader.read()) {
    for (const osmium::Node& node : buffer.select<osmium::Node>()) translate(node);
    for (const osmium::Way& way : buffer.select<osmium::Way>()) translate(way);
    for (const osmium::Relation& relation : buffer.select<osmium::Relation>()) translate(relation);
  }
  reader.close();
}

}  // namespace lodbench::traffic
