#include "scenarios/traffic/formats/sumo.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <pugixml.hpp>
#include <unordered_map>

#include "core/support/text/numbers.hpp"
#include "core/support/text/words.hpp"

namespace lodbench::traffic {
namespace {

constexpr std::string_view remedy = "correct it, or build the network again with netconvert";

std::vector<std::string_view> words_in(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, at);
    parts.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return parts;
}

std::optional<double> to_number(std::string_view text) {
  const std::optional<double> value = parse_number(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

bool takes_cars(const pugi::xml_node& lane) {
  const auto lists_cars = [](const char* classes) {
    return std::ranges::any_of(words_in(classes, " \t\r\n"),
                               [](std::string_view name) { return name == "passenger" || name == "all"; });
  };
  const char* allowed = lane.attribute("allow").value();
  return *allowed != '\0' ? lists_cars(allowed) : !lists_cars(lane.attribute("disallow").value());
}

class SumoReader {
 public:
  SumoReader(const std::string& path, std::string_view xml, Problems& problems)
      : path_(path), xml_(xml), problems_(problems) {}

  RoadMap read() && {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(xml_.data(), xml_.size());
    has_byte_offsets_ = parsed.encoding == pugi::encoding_utf8;
    if (!parsed) {
      problems_.add({path_, line_at(parsed.offset),
                     fmt::format("not valid XML ({}); the file may be cut short", parsed.description())});
      return {};
    }
    for (const pugi::xml_node& edge : document.child("net").children("edge")) read_edge(edge);
    for (const pugi::xml_node& link : document.child("net").children("connection")) read_connection(link);
    map_.junctions = static_cast<std::uint32_t>(junctions_.size());
    if (edges_without_cars_ > 0) {
      map_.notes.push_back("not for passenger cars, and not read: " + counted(edges_without_cars_, "edge"));
    }
    return std::move(map_);
  }

 private:
  struct Edge {
    std::optional<std::uint32_t> road;
    std::vector<bool> lane_takes_cars;
  };

  // Problems come in the order of the file, so counting on from the last one keeps this linear.
  std::string line_at(std::ptrdiff_t offset) {
    if (!has_byte_offsets_) return {};
    const std::size_t end = std::min(static_cast<std::size_t>(offset), xml_.size());
    if (end < counted_bytes_) counted_bytes_ = counted_lines_ = 0;
    counted_lines_ += static_cast<std::size_t>(std::count(xml_.begin() + counted_bytes_, xml_.begin() + end, '\n'));
    counted_bytes_ = end;
    return fmt::format("line {}", counted_lines_ + 1);
  }

  void complain(const pugi::xml_node& node, const std::string& fault) {
    std::string place = line_at(node.offset_debug());
    place += fmt::format("{}{}", place.empty() ? "" : ", ", node.name());
    if (!node.attribute("id").empty()) place += fmt::format(" \"{}\"", node.attribute("id").value());
    problems_.add({path_, place, fmt::format("{}; {}", fault, remedy)});
  }

  double number(const pugi::xml_node& node, const char* name, double lowest, double highest) {
    const std::optional<double> value = to_number(node.attribute(name).value());
    if (value && *value >= lowest && *value <= highest) return *value;
    complain(node, fmt::format("{} is \"{}\", not a number from {} to {}", name, node.attribute(name).value(), lowest,
                               highest));
    return highest;
  }

  std::uint32_t junction(const pugi::xml_node& edge, const char* end) {
    const std::string_view id = edge.attribute(end).value();
    if (id.empty()) complain(edge, fmt::format("it has no \"{}\" junction", end));
    return junctions_.try_emplace(id, static_cast<std::uint32_t>(junctions_.size())).first->second;
  }

  std::vector<Vec2> shape(const pugi::xml_node& lane) {
    std::vector<Vec2> points;
    for (const std::string_view point : words_in(lane.attribute("shape").value(), " \t\r\n")) {
      const std::vector<std::string_view> axes = words_in(point, ",");
      const auto x = axes.size() >= 2 ? to_number(axes[0]) : std::nullopt;
      const auto y = axes.size() >= 2 ? to_number(axes[1]) : std::nullopt;
      if (!x || !y || std::abs(*x) + std::abs(*y) > 1e9) {
        complain(lane, fmt::format("its shape has the point \"{}\", not x,y in metres", point));
        return {};
      }
      points.push_back({*x, *y});
    }
    if (points.empty()) complain(lane, "it has no shape");
    if (points.size() == 1) points.push_back(points.front());
    return points;
  }

  void read_edge(const pugi::xml_node& node) {
    const auto [entry, is_new] = edges_.try_emplace(node.attribute("id").value());
    if (!is_new) complain(node, "an earlier edge has the same id");
    const std::string_view function = node.attribute("function").value();
    if (!is_new || (!function.empty() && function != "normal")) return;
    if (!node.child("lane")) complain(node, "it has no lanes");

    Road road{.from = junction(node, "from"), .to = junction(node, "to"), .speed_limit = 0, .lanes = 0};
    for (const pugi::xml_node& lane : node.children("lane")) {
      entry->second.lane_takes_cars.push_back(takes_cars(lane));
      if (!takes_cars(lane)) continue;
      road.lanes = std::min(road.lanes + 1, most_lanes);
      road.speed_limit = std::max(road.speed_limit, number(lane, "speed", 0.1, 1e4));
      road.length_m = std::max(road.length_m, number(lane, "length", 0, 1e6));
      road.shape = shape(lane);  // SUMO lists the leftmost lane last.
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
      complain(link, fmt::format("{}=\"{}\" names no edge", end, link.attribute(end).value()));
      return std::nullopt;
    }
    const Edge& edge = found->second;
    if (!edge.road) return std::nullopt;
    const double lane = number(link, lane_key, 0, static_cast<double>(edge.lane_takes_cars.size() - 1));
    return edge.lane_takes_cars[static_cast<std::size_t>(lane)] ? edge.road : std::nullopt;
  }

  void read_connection(const pugi::xml_node& link) {
    const std::optional<std::uint32_t> from = car_road(link, "from", "fromLane");
    const std::optional<std::uint32_t> to = car_road(link, "to", "toLane");
    if (!from || !to || !takes_cars(link)) return;
    Road& road = map_.roads[*from];
    if (road.to != map_.roads[*to].from) {
      complain(link, fmt::format(R"(the edges "{}" and "{}" do not meet at a junction)", link.attribute("from").value(),
                                 link.attribute("to").value()));
    } else if (std::ranges::find(road.exits, *to, &Exit::road) == road.exits.end()) {
      road.exits.push_back({*to});
    }
  }

  const std::string& path_;
  std::string_view xml_;
  Problems& problems_;
  bool has_byte_offsets_ = true;
  std::size_t counted_bytes_ = 0;
  std::size_t counted_lines_ = 0;
  RoadMap map_;
  std::size_t edges_without_cars_ = 0;
  // The keys point into the parsed document.
  std::unordered_map<std::string_view, Edge> edges_;
  std::unordered_map<std::string_view, std::uint32_t> junctions_;
};

}  // namespace

RoadMap read_sumo(const std::string& path, std::string_view xml, Problems& problems) {
  return SumoReader(path, xml, problems).read();
}

}  // namespace lodbench::traffic
