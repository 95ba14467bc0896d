#include "scenarios/traffic/formats/osm.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "core/support/portable_math.hpp"
#include "scenarios/traffic/formats/osm/extract.hpp"

namespace lodbench::traffic {
namespace {

constexpr double radians_per_unit = std::numbers::pi / 180 * 1e-7;

/// Metres east and north. Over a road's length this agrees with the great circle to well under a millimetre a metre.
Vec2 offset_m(const OsmNode& from, const OsmNode& to, double latitude) {
  const double east = std::remainder(static_cast<double>(to.longitude) - from.longitude, 360e7);
  const double north = static_cast<double>(to.latitude) - from.latitude;
  return (earth_radius_m * radians_per_unit) * Vec2{east * portable::cos(latitude * radians_per_unit), north};
}

/// A sign that does not say which way it faces is for the nearer end of a two-way street.
Precedence precedence_along(const OsmWay& way, Along along, std::span<const OsmNode> nodes,
                            std::span<const Vec2> centre_line, bool is_two_way) {
  Precedence precedence{.rank = way.tags.rank, .is_drawn_aside = is_two_way};
  const double whole_m = drawn_length_m(centre_line);
  double left_m = whole_m;
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    left_m -= length(centre_line[i] - centre_line[i - 1]);
    const NodeControl& node = nodes[i].control;
    if (node.control == Control::none || node.faces.value_or(along) != along) continue;
    if (i + 1 == nodes.size() && !node.faces) {
      precedence.junction_control = node.control;
    } else if (node.faces || !is_two_way || left_m <= whole_m / 2) {
      precedence.control = node.control;
      precedence.control_m = static_cast<float>(left_m);
    }
  }
  return precedence;
}

class RoadCutter {
 public:
  explicit RoadCutter(const OsmExtract& extract) : extract_(extract) {}

  RoadMap cut() && {
    for (const OsmWay& way : extract_.ways) {
      for (const OsmId node : way.nodes) ++uses_[node];
    }
    for (const OsmWay& way : extract_.ways) cut_way(way);
    allow_all_turns(map_);
    for (const OsmRestriction& restriction : extract_.restrictions) apply(restriction);
    add_notes();
    return std::move(map_);
  }

 private:
  void add_notes() {
    const auto note_ways = [this](bool CarWay::* flag, std::string_view what) {
      const auto count = std::ranges::count(extract_.ways, true, [flag](const OsmWay& way) { return way.tags.*flag; });
      map_.note(what, static_cast<std::size_t>(count), "way");
    };
    map_.note("marked as deleted, and not read", extract_.deleted, "object");
    map_.note("replaced by a later version, and not read", extract_.outdated, "object");
    map_.note("cut where the file lacks a node", ways_with_gaps_, "way");
    map_.note("closed to cars, which turn back there", blocking_barriers_.size(), "barrier");
    map_.note("without access tags, and taken to be open", untagged_gates_.size(), "gate");
    note_ways(&CarWay::reversible, "reversible, and so taken to be barred");
    note_ways(&CarWay::has_unknown_access, "with an access value that is not known, and was passed over");
    note_ways(&CarWay::has_reserved_lanes, "with lanes for buses or others, which are left out");
    note_ways(&CarWay::speed_assumed, "without a speed limit, and given the usual one for the class");
    note_ways(&CarWay::has_conditions, "with conditional tags, which are not applied");
    map_.note("conditional, and not applied", conditional_restrictions_, "turn restriction");
    map_.note("not through a single node, and not applied", restrictions_along_ways_, "turn restriction");
    map_.note("about no turn between the roads that were read", restrictions_without_a_turn_, "turn restriction");
  }

  void cut_way(const OsmWay& way) {
    std::vector<OsmNode> piece;
    bool has_gap = false;
    for (const OsmId id : way.nodes) {
      const auto node = std::ranges::lower_bound(extract_.nodes, id, {}, &OsmNode::id);
      const bool known = node != extract_.nodes.end() && node->id == id;
      has_gap = has_gap || !known;
      if (known) piece.push_back(*node);
      const Barrier barrier = known ? node->barrier : Barrier::passable;
      if (barrier != Barrier::passable && !way.tags.closed)
        (barrier == Barrier::blocking ? blocking_barriers_ : untagged_gates_).insert(id);
      if (!known || uses_[id] > 1 || barrier == Barrier::blocking) {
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
    const std::uint32_t first = junction(nodes.front());
    const std::uint32_t last = junction(nodes.back());
    add_road(way, Along::forward, nodes, first, last);
    std::ranges::reverse(nodes);
    add_road(way, Along::backward, nodes, last, first);
  }

  void add_road(const OsmWay& way, Along along, std::span<const OsmNode> nodes, std::uint32_t from, std::uint32_t to) {
    const WayDirection& direction = along == Along::forward ? way.tags.forward : way.tags.backward;
    if (direction.lanes == 0) return;
    const bool is_two_way = way.tags.forward.lanes > 0 && way.tags.backward.lanes > 0;
    double length_m = 0;
    std::vector<Vec2> centre_line;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      centre_line.push_back(offset_m(origin_, nodes[i], origin_.latitude));
      if (i > 0)
        length_m += length(offset_m(nodes[i - 1], nodes[i], nodes[i - 1].latitude / 2.0 + nodes[i].latitude / 2.0));
    }
    roads_of_way_[way.id].push_back(static_cast<std::uint32_t>(map_.roads.size()));
    way_of_road_.push_back(way.id);
    map_.roads.push_back({.from = from,
                          .to = to,
                          .length_m = length_m,
                          .speed_limit = direction.speed_limit,
                          .lanes = direction.lanes,
                          .closed = way.tags.closed,
                          .shape = shape_along(centre_line, is_two_way),
                          .precedence = precedence_along(way, along, nodes, centre_line, is_two_way)});
  }

  /// Each street that ends at a barrier gets a junction of its own there, and so is a dead end.
  std::uint32_t junction(const OsmNode& node) {
    if (node.barrier == Barrier::blocking) return map_.junctions++;
    const auto [entry, is_new] = junctions_.try_emplace(node.id, map_.junctions);
    if (is_new) ++map_.junctions;
    return entry->second;
  }

  void apply(const OsmRestriction& restriction) {
    if (restriction.rule.conditional) {
      ++conditional_restrictions_;
    } else if (!restriction.via_node) {
      ++restrictions_along_ways_;
    } else if (!restrict_turns(restriction)) {
      ++restrictions_without_a_turn_;
    }
  }

  /// False if it names no turn that is still there.
  bool restrict_turns(const OsmRestriction& restriction) {
    const auto via = junctions_.find(*restriction.via_node);
    if (via == junctions_.end()) return false;
    bool found = false;
    for (const OsmId from_way : restriction.from_ways) {
      for (const std::uint32_t number : roads_of_way_[from_way]) {
        Road& road = map_.roads[number];
        const auto is_named = [&](const Exit& exit) {
          const OsmId way = way_of_road_[exit.road];
          // Where a way runs on through the junction, only the rule's name tells straight on from turning back.
          if (way == from_way && is_u_turn(road, map_.roads[exit.road]) != restriction.rule.u_turn) return false;
          return std::ranges::find(restriction.to_ways, way) != restriction.to_ways.end();
        };
        if (road.to != via->second || std::ranges::none_of(road.exits, is_named)) continue;
        std::erase_if(road.exits, [&](const Exit& exit) { return is_named(exit) != restriction.rule.only; });
        found = true;
      }
    }
    return found;
  }

  const OsmExtract& extract_;
  RoadMap map_;
  OsmNode origin_;
  std::unordered_map<OsmId, std::uint32_t> uses_;
  std::unordered_map<OsmId, std::uint32_t> junctions_;
  std::unordered_map<OsmId, std::vector<std::uint32_t>> roads_of_way_;
  std::vector<OsmId> way_of_road_;
  // For the notes.
  std::unordered_set<OsmId> blocking_barriers_;
  std::unordered_set<OsmId> untagged_gates_;
  std::size_t ways_with_gaps_ = 0;
  std::size_t conditional_restrictions_ = 0;
  std::size_t restrictions_along_ways_ = 0;
  std::size_t restrictions_without_a_turn_ = 0;
};

}  // namespace

RoadMap read_osm(const std::string& path, const std::string& format) {
  const OsmExtract extract = extract_osm(path, format);
  return RoadCutter(extract).cut();
}

}  // namespace lodbench::traffic
