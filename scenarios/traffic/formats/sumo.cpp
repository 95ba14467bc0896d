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

/// pugixml gives offsets into the text as it would be in UTF-8. This is a stand-in for that text, in which ASCII
/// stands at those offsets, and other letters are spaces. Empty for UTF-32.
std::string ascii_at_utf8_offsets(std::string_view xml, pugi::xml_encoding encoding) {
  const bool is_utf16 = encoding == pugi::encoding_utf16_le || encoding == pugi::encoding_utf16_be;
  if (!is_utf16 && encoding != pugi::encoding_latin1) return {};
  const auto byte = [xml](std::size_t at) { return static_cast<unsigned>(static_cast<unsigned char>(xml[at])); };
  const std::size_t width = is_utf16 ? 2 : 1;
  const std::size_t low = encoding == pugi::encoding_utf16_be ? 1 : 0;
  std::string text;
  for (std::size_t at = 0; at + width <= xml.size(); at += width) {
    const unsigned unit = byte(at + low) + (is_utf16 ? 256 * byte(at + 1 - low) : 0);
    const bool is_half_a_pair = unit >= 0xd800 && unit < 0xe000;
    if (unit < 0x80) {
      text += static_cast<char>(unit);
    } else {
      text.append(unit < 0x800 || is_half_a_pair ? 2 : 3, ' ');
    }
  }
  return text;
}

class SumoReader {
 public:
  SumoReader(const std::string& path, std::string_view xml, Problems& problems)
      : path_(path), xml_(xml), problems_(problems) {}

  RoadMap read() && {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(xml_.data(), xml_.size());
    if (parsed.encoding != pugi::encoding_utf8) xml_ = stand_in_ = ascii_at_utf8_offsets(xml_, parsed.encoding);
    if (!parsed) {
      const bool is_cut_short = !xml_.empty() && xml_.rfind("</net>") == std::string_view::npos;
      problems_.add({path_, line_at(parsed.offset),
                     fmt::format("not valid XML ({}); {}", parsed.description(),
                                 is_cut_short ? "the file is cut short, so fetch or build it again" : remedy)});
      return {};
    }
    map_.drives_on_left = is_set(document.child("net"), "lefthand");
    for (const pugi::xml_node& edge : document.child("net").children("edge")) read_edge(edge);
    for (const pugi::xml_node& link : document.child("net").children("connection")) read_connection(link);
    map_.junctions = static_cast<std::uint32_t>(junctions_.size());
    map_.note("not for passenger cars, and not read", edges_without_cars_, "edge");
    return std::move(map_);
  }

 private:
  struct Edge {
    std::optional<std::uint32_t> road;
    std::vector<bool> lane_takes_cars;
  };

  // Problems come in the order of the file, so counting on from the last one keeps this linear.
  std::string line_at(std::ptrdiff_t offset) {
    if (xml_.empty()) return {};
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

  /// With the words that SUMO takes for true and false.
  bool is_set(const pugi::xml_node& node, const char* name) {
    const std::string value = lower_case(node.attribute(name).as_string("false"));
    const auto is_among = [&value](const Words& words) { return std::ranges::find(words, value) != words.end(); };
    if (is_among({"true", "1", "yes", "on", "x", "t"})) return true;
    if (!is_among({"false", "0", "no", "off", "-", "f"}))
      complain(node, fmt::format("{} is \"{}\", not true or false", name, shortened(value, 60)));
    return false;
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
      road.shape = shape(lane);  // SUMO lists the lane at the kerb first.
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
  /// What `xml_` shows once a file that is not in UTF-8 has been parsed.
  std::string stand_in_;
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
