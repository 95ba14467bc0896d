#include "scenarios/traffic/formats/osm_extract.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <osmium/handler.hpp>
#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>
#include <osmium/visitor.hpp>
#include <stdexcept>

namespace lodbench::traffic {
namespace {

TagLookup tags_of(const osmium::OSMObject& object) {
  return [&object](const char* key) { return std::string_view(object.tags().get_value_by_key(key, "")); };
}

struct Collector : osmium::handler::Handler {
  OsmExtract extract;

  void node(const osmium::Node& node) {
    if (!node.visible() || node.location().is_undefined()) return;
    if (!node.location().valid()) {
      throw std::runtime_error(fmt::format("node {} lies outside the range of longitudes and latitudes", node.id()));
    }
    extract.nodes.push_back({node.id(), node.location().x(), node.location().y()});
  }

  void way(const osmium::Way& way) {
    const std::optional<CarWay> tags = read_car_way(tags_of(way));
    if (!tags || !way.visible()) return;
    OsmWay& kept = extract.ways.emplace_back(OsmWay{.id = way.id(), .tags = *tags});
    for (const osmium::NodeRef& node : way.nodes()) {
      if (kept.nodes.empty() || kept.nodes.back() != node.ref()) kept.nodes.push_back(node.ref());
      // Overpass and osmium can put the coordinates on the way itself.
      if (node.location().valid()) extract.nodes.push_back({node.ref(), node.x(), node.y()});
    }
  }

  void relation(const osmium::Relation& relation) {
    const std::string_view rule = read_car_restriction(tags_of(relation));
    if (rule.empty() || !relation.visible()) return;
    OsmRestriction restriction{.only = rule.starts_with("only_"), .u_turn = rule.ends_with("u_turn")};
    for (const osmium::RelationMember& member : relation.members()) {
      const std::string_view role = member.role();
      if (role == "from" && member.type() == osmium::item_type::way) restriction.from_ways.push_back(member.ref());
      if (role == "to" && member.type() == osmium::item_type::way) restriction.to_ways.push_back(member.ref());
      if (role == "via" && member.type() == osmium::item_type::node) restriction.via_node = member.ref();
    }
    if (restriction.from_ways.empty() || restriction.to_ways.empty() || restriction.via_node == 0) {
      ++extract.restrictions_skipped;
    } else {
      extract.restrictions.push_back(std::move(restriction));
    }
  }
};

/// Downloads that were joined together repeat objects, and editors write them in any order.
template <typename Object>
void sort_by_id(std::vector<Object>& objects) {
  if (!std::ranges::is_sorted(objects, {}, &Object::id)) std::ranges::stable_sort(objects, {}, &Object::id);
  objects.erase(std::ranges::unique(objects, {}, &Object::id).begin(), objects.end());
}

/// Whether an attribute such as lat="1e99" starts at `at`.
bool has_exponent(std::string_view text, std::size_t at) {
  const std::size_t quote = text.find_first_not_of(" \t\r\n=", at + 3);
  if (quote == std::string_view::npos || quote == at + 3 || (text[quote] != '"' && text[quote] != '\'')) return false;
  const std::size_t letter = text.find_first_not_of("-0123456789.", quote + 1);
  return letter < text.size() - 1 && letter > quote + 1 && (text[letter] == 'e' || text[letter] == 'E') &&
         text[letter + 1] != '-';
}

/// libosmium overflows on a coordinate with a large exponent, and then reads it as 0.
void refuse_exponents(const osmium::io::File& file) {
  constexpr std::size_t longest_attribute = 100;
  const auto source = osmium::io::CompressionFactory::instance().create_decompressor(
      file.compression(), osmium::io::detail::open_for_reading(file.filename()));
  std::string text;
  for (std::string more = source->read(); !more.empty(); more = source->read()) {
    std::erase(more, '\0');  // Enough of a decoding of UTF-16.
    text = text.substr(text.size() - std::min(text.size(), longest_attribute)).append(more);
    for (const char* name : {"lat", "lon"}) {
      for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
        if (has_exponent(text, at)) throw std::runtime_error(fmt::format("a {} has an exponent", name));
      }
    }
  }
}

}  // namespace

OsmExtract extract_osm(const std::string& path, const std::string& format) {
  Collector collector;
  try {
    // An absolute path cannot be taken for a URL, which libosmium would download.
    const osmium::io::File file(std::filesystem::absolute(path).string(), format);
    if (file.format() == osmium::io::file_format::xml) refuse_exponents(file);
    osmium::io::Reader reader(file, osmium::osm_entity_bits::nwr);
    osmium::apply(reader, collector);
    reader.close();
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("not readable as OpenStreetMap data ({}); export it again", error.what()));
  }
  sort_by_id(collector.extract.nodes);
  sort_by_id(collector.extract.ways);
  return std::move(collector.extract);
}

}  // namespace lodbench::traffic
