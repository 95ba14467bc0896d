#include "scenarios/traffic/formats/sumo.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "scenarios/traffic/formats/sumo/file.hpp"

namespace lodbench::traffic {
namespace {

bool takes_cars(const pugi::xml_node& lane) {
  const auto lists_cars = [](const char* classes) {
    return std::ranges::any_of(words_in(classes),
                               [](std::string_view name) { return name == "passenger" || name == "all"; });
  };
  const char* allowed = lane.attribute("allow").value();
  return *allowed != '\0' ? lists_cars(allowed) : !lists_cars(lane.attribute("disallow").value());
}

class SumoReader {
 public:
  explicit SumoReader(SumoFile& file) : file_(file) {}

  RoadMap read() && {
    map_.drives_on_left = file_.is_set(file_.root(), "lefthand");
    for (const pugi::xml_node& edge : file_.root().children("edge")) read_edge(edge);
    for (const pugi::xml_node& link : file_.root().children("connection")) read_connection(link);
    map_.junctions = static_cast<std::uint32_t>(junctions_.size());
    map_.note("not for passenger cars, and not read", edges_without_cars_, "edge");
    return std::move(map_);
  }

 private:
  struct Edge {
    std::optional<std::uint32_t> road;
    std::vector<bool> lane_takes_cars;
  };

  std::uint32_t junction(const pugi::xml_node& edge, const char* end) {
    const std::string_view id = edge.attribute(end).value();
    if (id.empty()) file_.complain(edge, fmt::format("it has no \"{}\" junction", end));
    return junctions_.try_emplace(id, static_cast<std::uint32_t>(junctions_.size())).first->second;
  }

  void read_edge(const pugi::xml_node& node) {
    const auto [entry, is_new] = edges_.try_emplace(node.attribute("id").value());
    if (!is_new) file_.complain(node, "an earlier edge has the same id");
    const std::string_view function = node.attribute("function").value();
    if (!is_new || (!function.empty() && function != "normal")) return;
    if (!node.child("lane")) file_.complain(node, "it has no lanes");

    Road road{.from = junction(node, "from"), .to = junction(node, "to"), .speed_limit = 0, .lanes = 0};
    for (const pugi::xml_node& lane : node.children("lane")) {
      entry->second.lane_takes_cars.push_back(takes_cars(lane));
      if (!takes_cars(lane)) continue;
      road.lanes = std::min(road.lanes + 1, most_lanes);
      road.speed_limit = std::max(road.speed_limit, file_.number(lane, "speed", 0.1, 1e4));
      road.length_m = std::max(road.length_m, file_.number(lane, "length", 0, 1e6));
      road.shape = file_.shape(lane);  // SUMO lists the lane at the kerb first.
    }
    if (road.lanes == 0) {
      ++edges_without_cars_;
      return;
    }
    entry->second.road = static_cast<std::uint32_t>(map_.roads.size());
    map_.roads.push_back(std::move(road));
  }

  /// The road at one end of a connection, if cars may use that lane of it.
  std::optional<std::uint32_t> car_road(const pugi::xml_node& link, const char* end, const char* lane_key) {
    const auto found = edges_.find(link.attribute(end).value());
    if (found == edges_.end()) {
      file_.complain(link, fmt::format("{}=\"{}\" names no edge", end, link.attribute(end).value()));
      return std::nullopt;
    }
    const Edge& edge = found->second;
    if (!edge.road) return std::nullopt;
    const double lane = file_.number(link, lane_key, 0, static_cast<double>(edge.lane_takes_cars.size() - 1));
    return edge.lane_takes_cars[static_cast<std::size_t>(lane)] ? edge.road : std::nullopt;
  }

  void read_connection(const pugi::xml_node& link) {
    const std::optional<std::uint32_t> from = car_road(link, "from", "fromLane");
    const std::optional<std::uint32_t> to = car_road(link, "to", "toLane");
    if (!from || !to || !takes_cars(link)) return;
    Road& road = map_.roads[*from];
    if (road.to != map_.roads[*to].from) {
      file_.complain(link, fmt::format(R"(the edges "{}" and "{}" do not meet at a junction)",
                                       link.attribute("from").value(), link.attribute("to").value()));
    } else if (std::ranges::find(road.exits, *to, &Exit::road) == road.exits.end()) {
      road.exits.push_back({*to});
    }
  }

  SumoFile& file_;
  RoadMap map_;
  std::size_t edges_without_cars_ = 0;
  // The keys point into the parsed document.
  std::unordered_map<std::string_view, Edge> edges_;
  std::unordered_map<std::string_view, std::uint32_t> junctions_;
};

}  // namespace

RoadMap read_sumo(const std::string& path, std::string xml, Problems& problems) {
  SumoFile file(path, std::move(xml), network_remedy, problems);
  return file.is_parsed() ? SumoReader(file).read() : RoadMap();
}

}  // namespace lodbench::traffic
