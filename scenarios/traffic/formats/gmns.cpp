#include "scenarios/traffic/formats/gmns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <unordered_map>

#include "core/support/text/numbers.hpp"
#include "scenarios/traffic/formats/gmns_units.hpp"

namespace lodbench::traffic {
namespace {

constexpr double largest_coordinate = 1e9;
constexpr double longest_road_m = 1e6;
constexpr double farthest_geometry_m = 200;

/// The path of the folder's file of this name, in any letter case.
std::optional<std::string> find_gmns_file(const std::string& folder, const std::string& name) {
  const std::filesystem::path exact = std::filesystem::path(folder) / name;
  if (std::filesystem::exists(exact)) return exact.string();
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (lower_case(entry.path().filename().string()) == name) return entry.path().string();
  }
  return {};
}

bool takes_cars(std::string uses) {
  std::ranges::replace_if(uses, [](char letter) { return letter == ';' || letter == '|' || letter == ' '; }, ',');
  const Words for_cars{"all", "auto", "car", "cars", "motor", "sov", "hov2", "hov3+", "passenger", "vehicle", "drive"};
  return uses.empty() || std::ranges::any_of(split(lower_case(uses), ','), [&](const std::string& use) {
           return std::ranges::find(for_cars, use) != for_cars.end();
         });
}

/// The points of a well-known text such as "LINESTRING (0 0, 5 1)". None if it is something else.
std::vector<Vec2> points_in(const std::string& text) {
  const std::size_t open = text.find('(');
  if (open == std::string::npos || !text.ends_with(')') || lower_case(text).find("linestring") > open) return {};
  // The parts of a MULTILINESTRING are joined.
  std::string list = text.substr(open);
  std::erase_if(list, [](char letter) { return letter == '(' || letter == ')'; });
  std::vector<Vec2> points;
  for (const std::string& point : split(list, ',')) {
    Words axes = split(point, ' ');
    std::erase(axes, "");
    axes.resize(2);
    const std::optional<double> x = parse_number(axes[0]);
    const std::optional<double> y = parse_number(axes[1]);
    if (!x || !y || !(std::abs(*x) + std::abs(*y) <= 2 * largest_coordinate)) return {};
    points.push_back({*x, *y});
  }
  return points;
}

struct Link {
  std::size_t row;
  std::uint32_t from;
  std::uint32_t to;
  bool is_directed;
  /// From node to node, in the file's coordinates.
  std::vector<Vec2> line;
  /// Where its geometry began and ended.
  std::array<Vec2, 2> drawn_ends;
};

class GmnsReader {
 public:
  GmnsReader(const std::string& folder, Problems& problems) : folder_(folder), problems_(problems) {}

  RoadMap read() && {
    const std::size_t earlier = problems_.reports();
    const auto nodes = read_table("node.csv", {"node_id", "x_coord", "y_coord"}, {"x_coord", "y_coord"});
    const auto links = read_table("link.csv", {"from_node_id", "to_node_id"}, {"length", "free_speed", "lanes"});
    const auto config = read_table("config.csv", {}, {});
    if (!nodes || !links) return {};
    read_nodes(*nodes);
    read_geometries();
    for (std::size_t row = 0; row < links->rows(); ++row) read_link(*links, row);
    if (problems_.reports() != earlier) return {};

    const GmnsUnits units = find_units(config, spans_, map_.notes);
    for (std::size_t i = 0; i < links_.size(); ++i) add_roads(*links, links_[i], spans_[i].length, units);
    map_.junctions = static_cast<std::uint32_t>(positions_.size());
    allow_all_turns(map_);
    read_movements();
    if (odd_lengths_ > 0)
      map_.notes.push_back(fmt::format("kept, though far from the coordinates: {}; {}", counted(odd_lengths_, "length"),
                                       first_odd_length_));
    if (links_.size() < links->rows())
      map_.notes.push_back("not for cars by allowed_uses, and not read: " +
                           counted(links->rows() - links_.size(), "link"));
    return std::move(map_);
  }

 private:
  /// Nothing if it is absent, too.
  std::optional<TableFile> read_table(const std::string& name, const Words& required_columns,
                                      const Words& number_columns) {
    const std::optional<std::string> path = find_gmns_file(folder_, name);
    return path ? TableFile::read(*path, required_columns, number_columns, problems_) : std::nullopt;
  }

  void read_nodes(const TableFile& table) {
    for (std::size_t row = 0; row < table.rows(); ++row) {
      const auto coordinate = [&](const char* column) {
        return table.required_number(row, column, -largest_coordinate, largest_coordinate);
      };
      const std::string id = table.id(row, "node_id");
      if (id.empty()) table.complain(row, "node_id", "it is empty; every node needs an id");
      if (!id.empty() && !nodes_.try_emplace(id, static_cast<std::uint32_t>(row)).second)
        table.complain(row, "node_id", fmt::format("an earlier node has the id \"{}\" too", shortened(id, 60)));
      positions_.push_back({coordinate("x_coord"), coordinate("y_coord")});
    }
  }

  static std::vector<Vec2> geometry_of(const TableFile& table, std::size_t row) {
    const std::string text = table.text(row, "geometry");
    std::vector<Vec2> points = points_in(text);
    if (points.empty() && !text.empty())
      table.complain(row, "geometry",
                     fmt::format("found \"{}\"; expected LINESTRING (x y, x y, ...), or nothing", shortened(text, 60)));
    return points;
  }

  void read_geometries() {
    const auto table = read_table("geometry.csv", {"geometry_id", "geometry"}, {});
    for (std::size_t row = 0; table && row < table->rows(); ++row)
      geometries_[table->id(row, "geometry_id")] = geometry_of(*table, row);
  }

  std::optional<std::uint32_t> node_in(const TableFile& table, std::size_t row, const char* column) const {
    const auto found = nodes_.find(table.id(row, column));
    if (found != nodes_.end()) return found->second;
    table.complain(row, column, fmt::format("node.csv has no node \"{}\"", shortened(table.text(row, column), 60)));
    return {};
  }

  void read_link(const TableFile& table, std::size_t row) {
    const std::optional<std::uint32_t> from = node_in(table, row, "from_node_id");
    const std::optional<std::uint32_t> to = node_in(table, row, "to_node_id");
    const std::string id = table.id(row, "link_id");
    if (!id.empty() && !roads_of_link_.try_emplace(id).second)
      table.complain(row, "link_id", fmt::format("an earlier link has the id \"{}\" too", shortened(id, 60)));
    const std::string directed = lower_case(table.id(row, "directed"));
    const bool is_two_way = directed == "false" || directed == "0" || directed == "no";
    if (!is_two_way && !directed.empty() && directed != "true" && directed != "1" && directed != "yes")
      table.complain(row, "directed", fmt::format("found \"{}\"; expected true or false", shortened(directed, 60)));
    if (!from || !to || !takes_cars(table.text(row, "allowed_uses"))) return;

    std::vector<Vec2> line = geometry_of(table, row);
    const auto shared = geometries_.find(table.id(row, "geometry_id"));
    if (line.empty() && shared != geometries_.end()) line = shared->second;
    if (line.empty() && shared == geometries_.end() && !geometries_.empty() && !table.id(row, "geometry_id").empty())
      table.complain(row, "geometry_id",
                     fmt::format("geometry.csv has no geometry \"{}\"", shortened(table.text(row, "geometry_id"), 60)));
    if (!line.empty() && length(line.front() - positions_[*from]) > length(line.back() - positions_[*from]))
      std::ranges::reverse(line);
    if (line.size() < 2) line = {positions_[*from], positions_[*to]};
    const std::array drawn_ends{line.front(), line.back()};
    line.front() = positions_[*from];
    line.back() = positions_[*to];
    const std::optional<double> stated_length = table.number(row, "length", 0, largest_coordinate);
    spans_.push_back({line.front(), line.back(), stated_length == 0.0 ? std::nullopt : stated_length});
    links_.push_back({row, *from, *to, !is_two_way, std::move(line), drawn_ends});
  }

  void add_roads(const TableFile& table, const Link& link, std::optional<double> stated_length,
                 const GmnsUnits& units) {
    std::vector<Vec2> line;
    double drawn_m = 0;
    for (const Vec2 point : link.line) {
      if (!line.empty()) drawn_m += length(units.place(point) - line.back());
      line.push_back(units.place(point));
    }
    Road road{.from = link.from, .to = link.to, .length_m = stated_length ? *stated_length * units.length_m : drawn_m};
    if (std::max(length(units.place(link.drawn_ends[0]) - line.front()),
                 length(units.place(link.drawn_ends[1]) - line.back())) > farthest_geometry_m)
      table.complain(link.row, "geometry",
                     "its geometry ends over 200 m from its nodes; give both in the same coordinates");
    const bool is_odd = std::max(road.length_m, drawn_m) > 5 * std::min(road.length_m, drawn_m) + 50;
    if (is_odd && odd_lengths_++ == 0)
      first_odd_length_ = fmt::format("{} says {} m for {} m as drawn", table.place(link.row, "length"),
                                      rounded_text(road.length_m), rounded_text(drawn_m));
    if (road.length_m > longest_road_m)
      table.complain(
          link.row, "length",
          fmt::format("this link is {} km long, and the limit is 1000 km", rounded_text(road.length_m / 1000)));
    // Files give 0 for a length, a speed or a number of lanes that they do not know.
    const double speed = table.number(link.row, "free_speed", 0, 1e4).value_or(0) * units.speed;
    if (speed > 0) road.speed_limit = std::max(speed, 0.1);
    road.lanes =
        std::clamp(static_cast<std::uint32_t>(table.number(link.row, "lanes", 0, 100).value_or(1)), 1U, most_lanes);
    for (int direction = 0; direction < (link.is_directed ? 1 : 2); ++direction) {
      road.shape = shape_along(line, true);
      roads_of_link_[table.id(link.row, "link_id")].push_back(static_cast<std::uint32_t>(map_.roads.size()));
      map_.roads.push_back(road);
      std::swap(road.from, road.to);
      std::ranges::reverse(line);
    }
  }

  /// The link's road that ends, or else starts, at the node. Nothing if the link is not for cars.
  std::optional<std::uint32_t> road_at(const TableFile& table, std::size_t row, const char* column,
                                       std::uint32_t Road::* end, std::uint32_t node) const {
    const auto link = roads_of_link_.find(table.id(row, column));
    if (link == roads_of_link_.end() || link->first.empty()) {
      table.complain(row, column, fmt::format("link.csv has no link \"{}\"", shortened(table.text(row, column), 60)));
      return {};
    }
    const auto road = std::ranges::find(link->second, node, [&](std::uint32_t one) { return map_.roads[one].*end; });
    if (road != link->second.end()) return *road;
    if (!link->second.empty())
      table.complain(row, column,
                     fmt::format("this link does not {} at the movement's node", end == &Road::to ? "end" : "start"));
    return {};
  }

  /// A road that movements start from has those turns alone.
  void read_movements() {
    const auto table = read_table("movement.csv", {"node_id", "ib_link_id", "ob_link_id"}, {});
    std::vector<bool> is_listed(map_.roads.size());
    for (std::size_t row = 0; table && row < table->rows(); ++row) {
      const std::optional<std::uint32_t> node = node_in(*table, row, "node_id");
      const auto from = node ? road_at(*table, row, "ib_link_id", &Road::to, *node) : std::nullopt;
      const auto onto = node ? road_at(*table, row, "ob_link_id", &Road::from, *node) : std::nullopt;
      if (!from || !onto || !takes_cars(table->text(row, "allowed_uses"))) continue;
      std::vector<Exit>& exits = map_.roads[*from].exits;
      if (!is_listed[*from]) exits.clear();
      is_listed[*from] = true;
      if (std::ranges::find(exits, *onto, &Exit::road) == exits.end()) exits.push_back({*onto});
    }
  }

  const std::string& folder_;
  Problems& problems_;
  RoadMap map_;
  std::unordered_map<std::string, std::uint32_t> nodes_;
  std::vector<Vec2> positions_;
  std::unordered_map<std::string, std::vector<Vec2>> geometries_;
  std::unordered_map<std::string, std::vector<std::uint32_t>> roads_of_link_;
  /// Those for cars.
  std::vector<Link> links_;
  std::vector<LinkSpan> spans_;
  std::size_t odd_lengths_ = 0;
  std::string first_odd_length_;
};

}  // namespace

RoadMap read_gmns(const std::string& folder, Problems& problems) {
  for (const char* name : {"node.csv", "link.csv"}) {
    if (!find_gmns_file(folder, name))
      problems.add({.file = folder,
                    .message = fmt::format("this folder has no {}; a GMNS network needs node.csv and link.csv", name)});
  }
  return GmnsReader(folder, problems).read();
}

}  // namespace lodbench::traffic
