#include "scenarios/traffic/formats/network_file.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "scenarios/traffic/formats/gmns.hpp"
#include "scenarios/traffic/formats/osm.hpp"
#include "scenarios/traffic/formats/sumo.hpp"

namespace lodbench::traffic {
namespace {

constexpr std::string_view formats =
    "give an OpenStreetMap file (.osm, .osm.gz, .osm.bz2, .osm.pbf), a SUMO network (.net.xml, .net.xml.gz), or the "
    "folder that holds a GMNS network's node.csv and link.csv";
constexpr std::size_t largest_sumo_bytes = std::size_t{2} << 30U;

struct Content {
  std::string bytes;
  bool gzipped = false;
};

/// Reads at least `wanted` bytes if there are that many, unpacking them if they are gzipped.
Content read_start(const std::string& path, std::size_t wanted) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rb"), gzclose);
  if (!file) {
    throw std::runtime_error(fmt::format("cannot open it ({}); check the path, which is relative to the config",
                                         std::generic_category().message(errno)));
  }
  Content content;
  std::array<char, 65536> buffer{};
  while (content.bytes.size() < wanted) {
    const int count = gzread(file.get(), buffer.data(), buffer.size());
    int status = Z_OK;
    gzerror(file.get(), &status);
    if (status != Z_OK) throw std::runtime_error("it is damaged or cut short; fetch or compress it again");
    if (count <= 0) break;
    content.bytes.append(buffer.data(), static_cast<std::size_t>(count));
  }
  content.gzipped = gzdirect(file.get()) == 0;
  return content;
}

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
  const Content whole = read_start(path, largest_sumo_bytes);
  if (whole.bytes.size() >= largest_sumo_bytes) {
    throw std::runtime_error("it unpacks to 2 GiB or more; cut out a part with netconvert");
  }
  return read_sumo(path, whole.bytes, problems);
}

}  // namespace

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
