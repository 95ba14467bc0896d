#include "scenarios/traffic/formats/osm/extract.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <stdexcept>
#include <tuple>

namespace lodbench::traffic {
namespace {

/// Keeps the newest copy of each object. History files hold every version, downloads that were joined together repeat
/// objects, and editors write them in any order.
template <typename Kept>
class NewestCopies {
 public:
  /// `kept` is nothing for an object that does not matter to cars. It still replaces an older version that did.
  void add(const OsmObject& object, std::optional<Kept> kept) {
    // Overpass repeats an object without its tags or its parts where a query reaches it twice.
    const bool is_whole = object.has_tags && (object.kind == OsmKind::node || !object.parts.empty());
    copies_.push_back(
        {object.id, object.version, object.is_deleted, object.is_edited, is_whole, kept.has_value(), values_.size()});
    if (kept) values_.push_back(std::move(*kept));
  }

  /// For what another object says about this one. It ranks as a copy without a version or tags.
  void add_mention(OsmId id, Kept kept) {
    copies_.push_back({.id = id, .is_kept = true, .value = values_.size()});
    values_.push_back(std::move(kept));
  }

  /// Sorted by id. What is left out is added to the counts of `extract`.
  std::vector<Kept> take(OsmExtract& extract) {
    const auto comes_first = [](const Copy& a, const Copy& b) {
      return a.id != b.id ? a.id < b.id : a.rank() > b.rank();
    };
    if (!std::ranges::is_sorted(copies_, comes_first)) std::ranges::stable_sort(copies_, comes_first);
    std::vector<Kept> newest;
    newest.reserve(values_.size());
    for (std::size_t i = 0; i < copies_.size(); ++i) {
      const Copy& copy = copies_[i];
      if (i > 0 && copies_[i - 1].id == copy.id) {
        if (copy.version > 0 && copy.version < copies_[i - 1].version) ++extract.outdated;
      } else if (copy.is_deleted) {
        ++extract.deleted;
      } else if (copy.is_kept) {
        newest.push_back(std::move(values_[copy.value]));
      }
    }
    return newest;
  }

 private:
  struct Copy {
    OsmId id = 0;
    std::uint32_t version = 0;
    bool is_deleted = false;
    bool is_edited = false;
    bool is_whole = false;
    bool is_kept = false;
    /// Its place in `values_`, if it is kept.
    std::size_t value = 0;

    [[nodiscard]] auto rank() const { return std::tuple(version, is_deleted, is_edited, is_whole, is_kept); }
  };

  std::vector<Copy> copies_;
  std::vector<Kept> values_;
};

bool is_on_the_globe(OsmLocation location) {
  return std::abs(std::int64_t{location.longitude}) <= 1'800'000'000 &&
         std::abs(std::int64_t{location.latitude}) <= 900'000'000;
}

class OsmCollector {
 public:
  void add(const OsmObject& object) {
    if (object.kind == OsmKind::node) add_node(object);
    if (object.kind == OsmKind::way) ways_.add(object, way_of(object));
    if (object.kind == OsmKind::relation) restrictions_.add(object, restriction_of(object));
  }

  OsmExtract take() {
    OsmExtract extract;
    extract.nodes = nodes_.take(extract);
    extract.ways = ways_.take(extract);
    extract.restrictions = restrictions_.take(extract);
    return extract;
  }

 private:
  void add_node(const OsmObject& node) {
    if (node.is_deleted) {
      nodes_.add(node, std::nullopt);
    } else if (node.location) {
      if (!is_on_the_globe(*node.location))
        throw std::runtime_error(fmt::format("node {} lies outside the range of longitudes and latitudes", node.id));
      nodes_.add(node, OsmNode{node.id, node.location->longitude, node.location->latitude, read_barrier(node.tag),
                               read_node_control(node.tag)});
    }
  }

  std::optional<OsmWay> way_of(const OsmObject& object) {
    const std::optional<CarWay> tags = object.is_deleted ? std::nullopt : read_car_way(object.tag);
    if (!tags) return std::nullopt;
    OsmWay way{.id = object.id, .tags = *tags};
    for (const OsmPart& node : object.parts) {
      if (way.nodes.empty() || way.nodes.back() != node.id) way.nodes.push_back(node.id);
      if (node.location && is_on_the_globe(*node.location))
        nodes_.add_mention(node.id, {node.id, node.location->longitude, node.location->latitude});
    }
    return way;
  }

  static std::optional<OsmRestriction> restriction_of(const OsmObject& relation) {
    const std::optional<TurnRule> rule = read_turn_rule(relation.tag);
    if (!rule) return std::nullopt;
    OsmRestriction restriction{.rule = *rule};
    for (const OsmPart& member : relation.parts) {
      if (member.role == "from" && member.kind == OsmKind::way) restriction.from_ways.push_back(member.id);
      if (member.role == "to" && member.kind == OsmKind::way) restriction.to_ways.push_back(member.id);
      if (member.role == "via" && member.kind == OsmKind::node) restriction.via_node = member.id;
    }
    return restriction;
  }

  NewestCopies<OsmNode> nodes_;
  NewestCopies<OsmWay> ways_;
  NewestCopies<OsmRestriction> restrictions_;
};

}  // namespace

OsmExtract extract_osm(const std::string& path, const std::string& format) {
  OsmCollector collector;
  const OsmVisitor collect = [&collector](const OsmObject& object) { collector.add(object); };
  try {
    if (format == "pbf") {
      visit_osm_pbf(path, collect);
    } else {
      visit_osm_xml(path, format, collect);
    }
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("not readable as OpenStreetMap data ({}); export it again", error.what()));
  }
  return collector.take();
}

}  // namespace lodbench::traffic
