#include "scenarios/traffic/formats/osm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <span>
#include <unordered_map>

#include "core/support/portable_math.hpp"
#include "core/support/text/words.hpp"
#include "scenarios/traffic/formats/osm_extract.hpp"

namespace lodbench::traffic {
namespace {

constexpr double radians_per_unit = std::numbers::pi / 180 * 1e-7;

/// Metres east and north. Over a road's length this agrees with the great circle to well under a millimetre a metre.
Vec2 offset_m(const OsmNode& from, const OsmNode& to, double latitude) {
  const double east = std::remainder(static_cast<double>(to.longitude) - from.longitude, 360e7);
  const double north = static_cast<double>(to.latitude) - from.latitude;
  return (earth_radius_m * radians_per_unit) * Vec2{east * portable::cos(latitude * radians_per_unit), north};
}

class RoadCutter {
 public:
  explicit RoadCutter(const OsmExtract& extract) : extract_(extract) {}

  RoadMap cut() && {
    for (const OsmWay& way : extract_.ways) {
      for (const OsmId node : way.nodes) ++uses_[node];
    }
    for (const OsmWay& way : extract_.ways) cut_way(way);
    map_.junctions = static_cast<std::uint32_t>(junctions_.size());
    allow_all_turns(map_);
    for (const OsmRestriction& restriction : extract_.restrictions) apply(restriction);

    const auto note = [this](auto count, std::string_view noun, std::string_view what) {
      if (count > 0) map_.notes.push_back(fmt::format("{}: {}", what, counted(static_cast<std::size_t>(count), noun)));
    };
    note(ways_with_gaps_, "way", "cut where the file lacks a node");
    note(std::ranges::count_if(extract_.ways, [](const OsmWay& way) { return way.tags.speed_assumed; }), "way",
         "without a speed limit, and given the usual one for the class");
    note(extract_.restrictions_skipped, "turn restriction", "not through a single node, and not applied");
    return std::move(map_);
  }

 private:
  void cut_way(const OsmWay& way) {
    std::vector<OsmNode> piece;
    bool has_gap = false;
    for (const OsmId id : way.nodes) {
      const auto node = std::ranges::lower_bound(extract_.nodes, id, {}, &OsmNode::id);
      const bool known = node != extract_.nodes.end() && node->id == id;
      has_gap = has_gap || !known;
      if (known) piece.push_back(*node);
      if (!known || uses_[id] > 1) {
        add_street(way, piece);
        piece.clear();
        if (known) piece.push_back(*node);
      }
    }
    add_street(way, piece);
    if (has_gap) ++ways_with_gaps_;
  }

  void add_street(const OsmWay& way, std::vector<OsmNode> nodes) {
    if (nodes.size() < 2) return;
    if (map_.roads.empty()) origin_ = nodes.front();
    add_road(way, way.tags.forward, nodes);
    std::ranges::reverse(nodes);
    add_road(way, way.tags.backward, nodes);
  }

  void add_road(const OsmWay& way, const WayDirection& direction, std::span<const OsmNode> nodes) {
    if (direction.lanes == 0) return;
    double length_m = 0;
    std::vector<Vec2> centre_line;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      centre_line.push_back(offset_m(origin_, nodes[i], origin_.latitude));
      if (i > 0)
        length_m += length(offset_m(nodes[i - 1], nodes[i], nodes[i - 1].latitude / 2.0 + nodes[i].latitude / 2.0));
    }
    roads_of_way_[way.id].push_back(static_cast<std::uint32_t>(map_.roads.size()));
    way_of_road_.push_back(way.id);
    map_.roads.push_back(
        {.from = junction(nodes.front().id),
         .to = junction(nodes.back().id),
         .length_m = length_m,
         .speed_limit = direction.speed_limit,
         .lanes = direction.lanes,
         .closed = way.tags.closed,
         .shape = shape_along(centre_line, way.tags.forward.lanes > 0 && way.tags.backward.lanes > 0)});
  }

  std::uint32_t junction(OsmId node) {
    return junctions_.try_emplace(node, static_cast<std::uint32_t>(junctions_.size())).first->second;
  }

  void apply(const OsmRestriction& restriction) {
    const auto via = junctions_.find(restriction.via_node);
    if (via == junctions_.end()) return;
    for (const OsmId from_way : restriction.from_ways) {
      for (const std::uint32_t number : roads_of_way_[from_way]) {
        Road& road = map_.roads[number];
        const auto is_named = [&](const Exit& exit) {
          const OsmId way = way_of_road_[exit.road];
          // Where a way runs on through the junction, only the rule's name tells straight on from turning back.
          if (way == from_way && is_u_turn(road, map_.roads[exit.road]) != restriction.u_turn) return false;
          return std::ranges::find(restriction.to_ways, way) != restriction.to_ways.end();
        };
        if (road.to != via->second || std::ranges::none_of(road.exits, is_named)) continue;
        std::erase_if(road.exits, [&](const Exit& exit) { return is_named(exit) != restriction.only; });
      }
    }
  }

  const OsmExtract& extract_;
  RoadMap map_;
  OsmNode origin_;
  std::unordered_map<OsmId, std::uint32_t> uses_;
  std::unordered_map<OsmId, std::uint32_t> junctions_;
  std::unordered_map<OsmId, std::vector<std::uint32_t>> roads_of_way_;
  std::vector<OsmId> way_of_road_;
  std::size_t ways_with_gaps_ = 0;
};

}  // namespace

RoadMap read_osm(const std::string& path, const std::string& format) {
  const OsmExtract extract = extract_osm(path, format);
  return RoadCutter(extract).cut();
}

}  // namespace lodbench::traffic
