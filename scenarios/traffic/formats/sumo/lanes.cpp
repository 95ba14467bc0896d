#include "scenarios/traffic/formats/sumo/lanes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scenarios/traffic/formats/sumo/classes.hpp"
#include "scenarios/traffic/town/itinerary.hpp"

namespace lodbench::traffic::town {
namespace {

/// SUMO splits a path where vehicles wait within the junction. It never makes more pieces than this.
constexpr int most_pieces = 4;

class LaneReader {
 public:
  LaneReader(SumoFile& file, Network& network, SignalReader& signals, Omissions& omissions)
      : file_(file), network_(network), signals_(signals), omissions_(omissions) {}

  NetworkIds read() && {
    const pugi::xml_node net = file_.root();
    if (std::string_view(net.name()) != "net") {
      file_.complain(net, "this is not a SUMO network", "give a .net.xml file, as netconvert writes it");
      return {};
    }
    network_.drives_on_left = file_.is_set(net, "lefthand");
    for (const pugi::xml_node& edge : net.children("edge")) read_edge(edge);
    for (const pugi::xml_node& logic : net.children("tlLogic")) signals_.read_program(file_, logic, true);
    if (file_.complaints() > 0) return {};
    paths_from_.resize(network_.tracks.size());
    paths_onto_.resize(network_.tracks.size());
    for (const pugi::xml_node& link : net.children("connection")) join_pieces(link);
    for (const pugi::xml_node& link : net.children("connection")) read_connection(link);
    for (const pugi::xml_node& junction : net.children("junction")) read_junction(junction);
    for (const pugi::xml_node& type : net.children("type")) omissions_.other_children(type, "");
    // Who has priority at a roundabout is already in its junctions.
    omissions_.other_children(net, "location type edge tlLogic junction connection roundabout");
    network_.junctions = static_cast<Index>(ids_.junctions.size());
    if (file_.complaints() == 0) network_.finish();
    return std::move(ids_);
  }

 private:
  /// A lane within a junction, and the one that goes on from it, if any.
  struct Piece {
    pugi::xml_node lane;
    std::string_view next{};
    double sight_m = Track().sight_m;
    bool gives_way = true;
  };

  Index junction_at(const pugi::xml_node& edge, const char* end) {
    const std::string_view id = edge.attribute(end).value();
    if (id.empty()) file_.complain(edge, fmt::format("it has no \"{}\" junction", end));
    return ids_.junctions.try_emplace(std::string(id), static_cast<Index>(ids_.junctions.size())).first->second;
  }

  Track read_track(const pugi::xml_node& lane) {
    omissions_.other_attributes(lane, "index speed length shape allow disallow width customShape type");
    omissions_.other_children(lane, "param");
    return {.length_m = std::max(file_.number(lane, "length", 0, 1e6), shortest_track_m),
            .speed_limit = std::max(file_.number(lane, "speed", 0, 1e4), 0.2),
            .allowed = allowed_classes(lane),
            .shape = file_.shape(lane)};
  }

  void read_edge(const pugi::xml_node& edge) {
    const std::string_view id = edge.attribute("id").value();
    const std::string_view function = edge.attribute("function").value();
    if (is_among(function, "internal crossing walkingarea")) {
      if (function == "crossing") omissions_.count("elements that are not modelled", "pedestrian crossing");
      std::vector<std::string_view>& lanes = inner_edges_[id];
      for (const pugi::xml_node& lane : edge.children("lane")) {
        lanes.emplace_back(lane.attribute("id").value());
        pieces_.try_emplace(lanes.back(), Piece{lane});
      }
      return;
    }
    const auto number = static_cast<Index>(network_.roads.size());
    if (!ids_.roads.try_emplace(std::string(id), number).second)
      file_.complain(edge, "an earlier edge has the same id");
    Street road{.id = std::string(id),
                .from = junction_at(edge, "from"),
                .to = junction_at(edge, "to"),
                .first_lane = static_cast<Index>(network_.tracks.size())};
    for (const pugi::xml_node& lane : edge.children("lane")) {
      ids_.lanes.try_emplace(lane.attribute("id").value(), road.first_lane + road.lanes++);
      Track& track = network_.tracks.emplace_back(read_track(lane));
      track.road = number;
      track.length_m = network_.tracks[road.first_lane].length_m;
    }
    if (road.lanes == 0 || road.lanes > most_lanes_of_a_road)
      file_.complain(edge, fmt::format("it has {} lanes, not from 1 to {}", road.lanes, most_lanes_of_a_road));
    omissions_.other_attributes(edge, "from to function priority type shape length spreadType distance");
    omissions_.other_children(edge, "lane param");
    network_.roads.push_back(std::move(road));
  }

  void join_pieces(const pugi::xml_node& link) {
    const auto edge = inner_edges_.find(link.attribute("from").value());
    if (edge == inner_edges_.end() || edge->second.empty() || link.attribute("via").empty()) return;
    const double lane = file_.number(link, "fromLane", 0, static_cast<double>(edge->second.size() - 1));
    Piece& piece = pieces_.at(edge->second[static_cast<std::size_t>(lane)]);
    piece.next = link.attribute("via").value();
    piece.gives_way = std::string_view(link.attribute("state").value()) != "M";
    piece.sight_m = file_.number(link, "visibility", 0, 1e6, piece.sight_m);
  }

  /// Absent if that end is not on a road.
  Index lane_at(const pugi::xml_node& link, const char* end, const char* lane_key) {
    const char* id = link.attribute(end).value();
    const auto found = ids_.roads.find(id);
    if (found == ids_.roads.end()) {
      if (!inner_edges_.contains(id)) file_.complain(link, fmt::format("{}=\"{}\" names no edge", end, id));
      return absent;
    }
    const Street& road = network_.roads[found->second];
    return road.first_lane + static_cast<Index>(file_.number(link, lane_key, 0, road.lanes - 1));
  }

  /// Without lanes within the junction, vehicles jump across it.
  Track path_along(const pugi::xml_node& link, const Track& from, const Track& to) {
    Track path{.length_m = 0, .speed_limit = endless};
    path.sight_m = file_.number(link, "visibility", 0, 1e6, path.sight_m);
    std::string_view via = link.attribute("via").value();
    for (int count = 0; !via.empty(); ++count) {
      const auto piece = pieces_.find(via);
      if (piece == pieces_.end() || count == most_pieces) {
        file_.complain(link, fmt::format("its way through the junction breaks off at the lane \"{}\"", via));
        break;
      }
      const Track part = read_track(piece->second.lane);
      path.wait_m = path.length_m;
      path.length_m += part.length_m;
      path.speed_limit = std::min(path.speed_limit, part.speed_limit);
      path.allowed &= part.allowed;
      path.shape.insert(path.shape.end(), part.shape.begin(), part.shape.end());
      via = piece->second.next;
      path.sight_m = std::max(path.sight_m, via.empty() ? 0 : piece->second.sight_m);
      path.seeks_gap_within = path.seeks_gap_within && piece->second.gives_way;
    }
    if (!path.shape.empty()) return path;
    return {.speed_limit = to.speed_limit,
            .keeps_clear = false,
            .sight_m = path.sight_m,
            .shape = {from.shape.back(), to.shape.front()}};
  }

  void read_connection(const pugi::xml_node& link) {
    const Index from = lane_at(link, "from", "fromLane");
    const Index to = lane_at(link, "to", "toLane");
    if (from == absent || to == absent) return;
    if (paths_from_[from].size() == most_paths_of_a_lane || ++paths_onto_[to] > most_paths_of_a_lane) {
      file_.complain(link, fmt::format("with it a lane has over {} connections", most_paths_of_a_lane));
      return;
    }
    // netconvert has already worked most of these into the junction and its lanes.
    omissions_.other_attributes(
        link,
        "from to fromLane toLane via tl linkIndex linkIndex2 dir state allow disallow keepClear "
        "visibility contPos speed length shape uncontrolled pass type");
    const auto number = static_cast<Index>(network_.tracks.size());
    Track path = path_along(link, network_.tracks[from], network_.tracks[to]);
    path.from = from;
    path.to = to;
    path.road = network_.tracks[to].road;
    path.allowed &= allowed_classes(link);
    path.keeps_clear = path.keeps_clear && file_.is_set(link, "keepClear", true);
    path.rule = rule_without_signal(link.attribute("state").value());
    // netconvert marks a turn off the major road as a stop too, where SUMO's drivers draw up to their waiting place.
    if (path.rule == Rule::stop && path.wait_m > 0) path.rule = Rule::give_way;
    if (signals_.control(file_, link, number)) path.rule = Rule::red;
    network_.tracks.push_back(std::move(path));
    paths_from_[from].push_back(number);
  }

  /// A junction numbers its paths lane by lane. Each has a request, whose last letter is about the first path.
  void read_junction(const pugi::xml_node& junction) {
    const std::string_view kind = junction.attribute("type").value();
    if (kind == "internal") return;
    if (kind.starts_with("rail_")) omissions_.count("junctions that run without their signals", std::string(kind));
    std::vector<Index> paths;
    for (const std::string_view id : words_in(junction.attribute("incLanes").value())) {
      const auto lane = ids_.lanes.find(std::string(id));
      if (lane == ids_.lanes.end()) continue;
      // A lane ends at one junction, so its paths are handed out once.
      for (const Index path : std::exchange(paths_from_[lane->second], {})) paths.push_back(path);
    }
    if (paths.size() > most_paths_of_a_junction && !junction.child("request").empty()) {
      file_.complain(junction,
                     fmt::format("it has {} connections, and the limit is {}", paths.size(), most_paths_of_a_junction));
      return;
    }
    for (const pugi::xml_node& request : junction.children("request")) {
      const auto own = static_cast<std::size_t>(file_.number(request, "index", 0, 1e6));
      const std::string_view response = request.attribute("response").value();
      const std::string_view foes = request.attribute("foes").value();
      if (response.size() < paths.size() || foes.size() < paths.size()) {
        file_.complain(request, fmt::format("its response and foes do not cover the {} connections", paths.size()));
        return;
      }
      if (own >= paths.size()) continue;
      network_.tracks[paths[own]].conflicts.clear();
      for (std::size_t other = 0; other < paths.size(); ++other) {
        const bool yields = response[response.size() - 1 - other] == '1';
        if (yields || foes[foes.size() - 1 - other] == '1')
          network_.tracks[paths[own]].conflicts.push_back({.path = paths[other], .yields = yields});
      }
    }
  }

  SumoFile& file_;
  Network& network_;
  SignalReader& signals_;
  Omissions& omissions_;
  NetworkIds ids_;
  /// By lane, in the order of the file.
  std::vector<std::vector<Index>> paths_from_;
  std::vector<std::size_t> paths_onto_;
  // The keys point into the parsed file.
  std::unordered_map<std::string_view, std::vector<std::string_view>> inner_edges_;
  std::unordered_map<std::string_view, Piece> pieces_;
};

}  // namespace

NetworkIds read_lanes(SumoFile& file, Network& network, SignalReader& signals, Omissions& omissions) {
  return LaneReader(file, network, signals, omissions).read();
}

}  // namespace lodbench::traffic::town
