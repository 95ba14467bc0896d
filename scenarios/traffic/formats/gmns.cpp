#include "scenarios/traffic/formats/gmns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <unordered_map>

#include "core/support/text/numbers.hpp"
#include "scenarios/traffic/formats/gmns/cells.hpp"
#include "scenarios/traffic/formats/gmns/precedence.hpp"
#include "scenarios/traffic/formats/gmns/units.hpp"
#include "scenarios/traffic/formats/gmns/uses.hpp"

namespace lodbench::traffic {
namespace {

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

/// The specification's tables that change a road or a junction in ways that are not modelled.
constexpr std::array unread_gmns_tables{
    "lane.csv",         "lane_tod.csv",         "link_tod.csv",    "movement_tod.csv",     "segment.csv",
    "segment_lane.csv", "segment_lane_tod.csv", "segment_tod.csv", "signal_controller.csv"};

struct GmnsLink {
  std::size_t row;
  std::uint32_t from;
  std::uint32_t to;
  bool is_directed;
  std::uint32_t lanes;
  std::optional<StatedLength> stated_length;
  /// From node to node, in the file's coordinates.
  std::vector<Vec2> line;
  /// Where its geometry began and ended, if it has one.
  std::optional<std::array<Vec2, 2>> drawn_ends;
};

class GmnsReader {
 public:
  GmnsReader(const std::string& folder, Problems& problems) : folder_(folder), problems_(problems) {}

  RoadMap read() && {
    const std::size_t earlier = problems_.reports();
    const auto nodes = read_table("node.csv", {"node_id", "x_coord", "y_coord"}, {"x_coord", "y_coord"});
    const auto links = read_table("link.csv", {"from_node_id", "to_node_id"}, {"length", "free_speed", "lanes"});
    const auto config = read_table("config.csv", {}, {});
    uses_ = GmnsUses(read_table("use_group.csv", {"use_group", "uses"}, {}));
    if (!nodes || !links) return {};
    read_nodes(*nodes);
    read_geometries();
    for (std::size_t row = 0; row < links->rows(); ++row) read_link(*links, row);
    if (problems_.reports() != earlier) return {};

    const GmnsUnits units = find_units(config, spans_, map_.notes);
    check_geometries(*links, units);
    for (const GmnsLink& link : links_) add_roads(*links, link, units);
    map_.junctions = static_cast<std::uint32_t>(positions_.size());
    allow_all_turns(map_);
    read_movements();
    add_notes();
    return std::move(map_);
  }

 private:
  void add_notes() {
    if (odd_lengths_ > 0)
      map_.notes.push_back(fmt::format("kept, though far from the coordinates: {}; {}", counted(odd_lengths_, "length"),
                                       first_odd_length_));
    map_.note("not for cars by allowed_uses, and not read", links_for_others_, "link");
    if (const std::set<std::string>& unknown = uses_.unknown(); !unknown.empty())
      map_.notes.push_back(
          fmt::format("not known as uses, and taken to admit no cars: {}; use_group.csv can define them",
                      shortened(joined(Words(unknown.begin(), unknown.end()), ", "), 100)));
    map_.note("with 0 lanes for motor vehicles, and not read", links_without_lanes_, "link");
    map_.note("with a list of lanes or speeds, of which the lowest is taken", links_with_lists_, "link");
    map_.note("taken as one-way, as directed is blank, and dir_flag 0 may only mean that there is no geometry",
              links_of_doubtful_direction_, "link");
    Words unread;
    for (const char* name : unread_gmns_tables) {
      if (find_gmns_file(folder_, name)) unread.emplace_back(name);
    }
    if (!unread.empty()) map_.notes.push_back("not modelled, and not read: " + joined(unread, ", "));
  }

  /// Nothing if it is absent, too.
  std::optional<TableFile> read_table(const std::string& name, const Words& required_columns,
                                      const Words& number_columns) {
    const std::optional<std::string> path = find_gmns_file(folder_, name);
    if (!path) return std::nullopt;
    // A table that has been through a shapefile has its headings cut to ten letters.
    return TableFile::read(
        *path,
        {.required_columns = required_columns,
         .number_columns = number_columns,
         .aliases = {{"from_node_", "from_node_id"}, {"allowed_us", "allowed_uses"}, {"geometry_i", "geometry_id"}},
         .nan_is_blank = true},
        problems_);
  }

  void read_nodes(const TableFile& table) {
    for (std::size_t row = 0; row < table.rows(); ++row) {
      const auto coordinate = [&](const char* column) {
        return table.required_number(row, column, -largest_gmns_coordinate, largest_gmns_coordinate);
      };
      const std::string id = table.id(row, "node_id");
      if (id.empty()) table.complain(row, "node_id", "it is empty; every node needs an id");
      if (!id.empty() && !nodes_.try_emplace(id, static_cast<std::uint32_t>(row)).second)
        table.complain(row, "node_id", fmt::format("an earlier node has the id \"{}\" too", shortened(id, 60)));
      positions_.push_back({coordinate("x_coord"), coordinate("y_coord")});
      controls_.push_back(control_of_type(table.text(row, "ctrl_type")));
    }
  }

  void read_geometries() {
    const auto table = read_table("geometry.csv", {"geometry_id", "geometry"}, {});
    for (std::size_t row = 0; table && row < table->rows(); ++row)
      geometries_[table->id(row, "geometry_id")] = geometry_in_cell(*table, row);
  }

  std::optional<std::uint32_t> node_in(const TableFile& table, std::size_t row, const char* column) const {
    const auto found = nodes_.find(table.id(row, column));
    if (found != nodes_.end()) return found->second;
    table.complain(row, column, fmt::format("node.csv has no node \"{}\"", shortened(table.text(row, column), 60)));
    return {};
  }

  /// The link's own geometry, or the one that it names. Empty if it has none.
  std::vector<Vec2> drawn_line(const TableFile& table, std::size_t row) const {
    std::vector<Vec2> line = geometry_in_cell(table, row);
    if (!line.empty()) return line;
    const std::string id = table.id(row, "geometry_id");
    if (const auto shared = geometries_.find(id); shared != geometries_.end()) return shared->second;
    if (!geometries_.empty() && !id.empty())
      table.complain(row, "geometry_id", fmt::format("geometry.csv has no geometry \"{}\"", shortened(id, 60)));
    return {};
  }

  /// Nothing if the cell is blank.
  static std::optional<bool> stated_as_directed(const TableFile& table, std::size_t row) {
    const std::string directed = lower_case(table.id(row, "directed"));
    if (directed.empty()) return std::nullopt;
    if (directed == "false" || directed == "0" || directed == "no") return false;
    if (directed != "true" && directed != "1" && directed != "yes")
      table.complain(row, "directed", fmt::format("found \"{}\"; expected true or false", shortened(directed, 60)));
    return true;
  }

  /// For a blank `directed`. A `dir_flag` of 0 means that the link is undirected, or that it has no geometry.
  bool flagged_as_directed(const TableFile& table, std::size_t row, bool has_geometry) {
    if (table.id(row, "dir_flag") != "0") return true;
    if (!has_geometry) ++links_of_doubtful_direction_;
    return !has_geometry;
  }

  void read_link(const TableFile& table, std::size_t row) {
    const std::optional<std::uint32_t> from = node_in(table, row, "from_node_id");
    const std::optional<std::uint32_t> to = node_in(table, row, "to_node_id");
    const std::string id = table.id(row, "link_id");
    if (!id.empty() && !roads_of_link_.try_emplace(id).second)
      table.complain(row, "link_id", fmt::format("an earlier link has the id \"{}\" too", shortened(id, 60)));
    const std::optional<bool> directed = stated_as_directed(table, row);
    if (!from || !to) return;
    if (!uses_.admit_cars(table.text(row, "allowed_uses"))) {
      ++links_for_others_;
      return;
    }
    const double lanes = lanes_in_cell(table, row).value_or(1);
    if (lanes == 0) {
      ++links_without_lanes_;
      return;
    }
    if (lists_several(table, row, "lanes") || lists_several(table, row, "free_speed")) ++links_with_lists_;

    std::vector<Vec2> line = drawn_line(table, row);
    const bool is_directed = directed ? *directed : flagged_as_directed(table, row, !line.empty());
    if (!line.empty() && length(line.front() - positions_[*from]) > length(line.back() - positions_[*from]))
      std::ranges::reverse(line);
    const auto drawn_ends = line.size() < 2 ? std::nullopt : std::optional(std::array{line.front(), line.back()});
    line.resize(std::max<std::size_t>(line.size(), 2));
    line.front() = positions_[*from];
    line.back() = positions_[*to];
    const std::optional<StatedLength> stated = length_in_cell(table, row);
    spans_.push_back(
        {line.front(), line.back(), stated && !stated->is_in_metres ? std::optional(stated->value) : std::nullopt});
    links_.push_back({row, *from, *to, is_directed, std::clamp(static_cast<std::uint32_t>(lanes), 1U, most_lanes),
                      stated, std::move(line), drawn_ends});
  }

  /// Many geometries that miss their nodes are in other coordinates. A few are slips, which published networks have.
  void check_geometries(const TableFile& table, const GmnsUnits& units) {
    const auto is_far = [&units](Vec2 a, Vec2 b) {
      return length(units.place(a) - units.place(b)) > farthest_geometry_m;
    };
    std::size_t drawn = 0;
    std::vector<std::size_t> stray_rows;
    for (GmnsLink& link : links_) {
      if (!link.drawn_ends) continue;
      ++drawn;
      const auto [start, end] = *link.drawn_ends;
      if (!is_far(start, link.line.front()) && !is_far(end, link.line.back())) continue;
      stray_rows.push_back(link.row);
      link.line = {link.line.front(), link.line.back()};
    }
    if (100 * stray_rows.size() > drawn) {
      for (const std::size_t row : stray_rows)
        table.complain(row, "geometry",
                       "its geometry ends over 200 m from its nodes; give both in the same coordinates");
    } else if (!stray_rows.empty()) {
      map_.notes.push_back(
          fmt::format("made straight, as the geometry ends over 200 m from the nodes: {}; the first is at {}",
                      counted(stray_rows.size(), "link"), table.place(stray_rows[0], "geometry")));
    }
  }

  void add_roads(const TableFile& table, const GmnsLink& link, const GmnsUnits& units) {
    std::vector<Vec2> line;
    double drawn_m = 0;
    for (const Vec2 point : link.line) {
      if (!line.empty()) drawn_m += length(units.place(point) - line.back());
      line.push_back(units.place(point));
    }
    Road road{.from = link.from, .to = link.to, .length_m = drawn_m, .lanes = link.lanes};
    if (const std::optional<StatedLength>& stated = link.stated_length)
      road.length_m = stated->value * (stated->is_in_metres ? 1 : units.length_m);
    const bool is_odd = std::max(road.length_m, drawn_m) > 5 * std::min(road.length_m, drawn_m) + 50;
    if (is_odd && odd_lengths_++ == 0)
      first_odd_length_ = fmt::format("{} says {} m for {} m as drawn", table.place(link.row, "length"),
                                      rounded_text(road.length_m), rounded_text(drawn_m));
    if (road.length_m > longest_road_m)
      table.complain(
          link.row, "length",
          fmt::format("this link is {} km long, and the limit is 1000 km", rounded_text(road.length_m / 1000)));
    if (const std::optional<double> speed = speed_in_cell(table, link.row, units.speed))
      road.speed_limit = std::max(*speed, 0.1);
    for (int direction = 0; direction < (link.is_directed ? 1 : 2); ++direction) {
      road.shape = shape_along(line, true);
      road.precedence = {.rank = rank_of_facility(table.text(link.row, "facility_type"), road),
                         .junction_control = controls_[road.to],
                         .is_drawn_aside = true};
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
      if (!from || !onto || !uses_.admit_cars(table->text(row, "allowed_uses"))) continue;
      std::vector<Exit>& exits = map_.roads[*from].exits;
      if (!is_listed[*from]) exits.clear();
      is_listed[*from] = true;
      Control& control = map_.roads[*from].precedence.control;
      control = std::max(control, control_of_type(table->text(row, "ctrl_type")));
      if (std::ranges::find(exits, *onto, &Exit::road) == exits.end()) exits.push_back({*onto});
    }
  }

  const std::string& folder_;
  Problems& problems_;
  RoadMap map_;
  GmnsUses uses_{std::nullopt};
  std::unordered_map<std::string, std::uint32_t> nodes_;
  std::vector<Vec2> positions_;
  std::vector<Control> controls_;
  std::unordered_map<std::string, std::vector<Vec2>> geometries_;
  std::unordered_map<std::string, std::vector<std::uint32_t>> roads_of_link_;
  /// Those for cars.
  std::vector<GmnsLink> links_;
  std::vector<LinkSpan> spans_;
  // For the notes.
  std::size_t links_for_others_ = 0;
  std::size_t links_without_lanes_ = 0;
  std::size_t links_with_lists_ = 0;
  std::size_t links_of_doubtful_direction_ = 0;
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
