#include "scenarios/traffic/formats/network_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "scenarios/traffic/formats/gmns.hpp"
#include "scenarios/traffic/formats/osm.hpp"
#include "scenarios/traffic/formats/packed_file.hpp"
#include "scenarios/traffic/formats/sumo.hpp"

namespace lodbench::traffic {
namespace {

constexpr std::string_view formats =
    "give an OpenStreetMap file (.osm, .osm.gz, .osm.bz2, .osm.pbf), a SUMO network (.net.xml, .net.xml.gz), or the "
    "folder that holds a GMNS network's node.csv and link.csv";

/// The name of the first XML element, after any declaration and comments.
std::string root_element(std::string text) {
  std::erase(text, '\0');  // Enough of a decoding of UTF-16 to find a name in ASCII.
  std::size_t at = text.find('<');
  while (at != std::string::npos && (text[at + 1] == '?' || text[at + 1] == '!')) {
    at = text.find('<', text.find(text.compare(at, 4, "<!--") == 0 ? "-->" : ">", at));
  }
  if (at == std::string::npos) return {};
  return text.substr(at + 1, text.find_first_of(" \t\r\n/>", at) - at - 1);
}

RoadMap read_any(const std::string& path, Problems& problems) {
  if (std::filesystem::is_directory(path)) return read_gmns(path, problems);
  const Content start = read_start(path, 1U << 20U);
  if (start.bytes.empty()) throw std::runtime_error(fmt::format("the file is empty; {}", formats));
  if (start.bytes.starts_with("BZh")) return read_osm(path, "osm.bz2");
  if (start.bytes.substr(0, 32).find("OSMHeader") != std::string::npos) return read_osm(path, "pbf");

  const std::string root = root_element(start.bytes);
  if (root == "osm") return read_osm(path, start.gzipped ? "osm.gz" : "osm");
  if (root != "net") throw std::runtime_error(fmt::format("this is not a road network; {}", formats));
  return read_sumo(path, read_sumo_bytes(path), problems);
}

}  // namespace

bool is_sumo_network(const std::string& path) {
  try {
    return !std::filesystem::is_directory(path) && root_element(read_start(path, 1U << 20U).bytes) == "net";
  } catch (const std::exception&) {
    return false;
  }
}

std::optional<RoadMap> read_network(const std::string& path, Problems& problems) {
  const std::size_t earlier = problems.reports();
  try {
    RoadMap map = read_any(path, problems);
    if (problems.reports() == earlier) return map;
  } catch (const std::exception& error) {
    problems.add({.file = path, .message = error.what()});
  }
  return std::nullopt;
}

}  // namespace lodbench::traffic
