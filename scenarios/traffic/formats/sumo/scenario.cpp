#include "scenarios/traffic/formats/sumo/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <deque>
#include <filesystem>

#include "core/support/text/words.hpp"
#include "scenarios/traffic/formats/sumo/vehicles.hpp"

namespace lodbench::traffic::town {
namespace {

constexpr std::string_view usual_remedy = "correct it";
constexpr std::size_t most_files = 10'000;
constexpr std::size_t deepest_include = 16;

/// SUMO saves a space in a file's name as %20, and a configuration from Windows has \ between folders.
std::string without_escapes(std::string_view name) {
  std::string plain;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const std::string digits(name.substr(at + 1, 2));
    unsigned code = 0;
    const bool is_escape = name[at] == '%' && digits.size() == 2 &&
                           std::from_chars(digits.data(), digits.data() + 2, code, 16).ptr == digits.data() + 2;
    plain += is_escape ? static_cast<char>(code) : name[at];
    at += is_escape ? 2 : 0;
  }
  std::ranges::replace(plain, '\\', '/');
  return plain;
}

/// The path of a file that `node` names, relative to its own file. Empty, with a complaint, if there is none.
std::string named_file(SumoFile& file, const pugi::xml_node& node, std::string_view name) {
  for (const std::string& spelling : {std::string(name), without_escapes(name)}) {
    const std::filesystem::path path = (std::filesystem::path(file.path()).parent_path() / spelling).lexically_normal();
    std::error_code error;
    if (std::filesystem::is_regular_file(path, error)) return path.string();
  }
  file.complain(node, fmt::format("there is no file \"{}\"", shortened(name, 200)),
                "check the path, which is relative to this file");
  return {};
}

struct Configuration {
  Words networks;
  Words additional_files;
  Words route_files;
  std::optional<double> factor_sd;
  bool ignores_route_errors = false;
  bool are_signals_off = false;
};

/// False if the model does not follow this option. Options have short and old names too.
bool read_option(SumoFile& file, const pugi::xml_node& node, Configuration& configuration, Town& town) {
  const std::string_view name = node.name();
  const char* value = node.attribute("v").empty() ? "value" : "v";
  const auto add_files = [&](Words& files) {
    for (const std::string_view item : words_in(node.attribute(value).as_string(node.text().get()), ",")) {
      if (!trimmed(item).empty()) files.push_back(named_file(file, node, trimmed(item)));
    }
  };
  const auto positive_or_never = [&] {
    const double seconds = file.seconds(node, value, -1e12, 1e12);
    return seconds > 0 ? seconds : endless;
  };
  if (is_among(name, "net-file net n")) {
    add_files(configuration.networks);
  } else if (is_among(name, "route-files routes r")) {
    add_files(configuration.route_files);
  } else if (is_among(name, "additional-files additional a")) {
    add_files(configuration.additional_files);
  } else if (is_among(name, "begin b")) {
    town.begin_s = file.seconds(node, value, 0, latest_clock_s);
  } else if (is_among(name, "end e")) {
    if (const double end_s = positive_or_never(); end_s <= latest_clock_s) town.end_s = end_s;
  } else if (name == "scale") {
    town.scale = file.number(node, value, 0.001, 1000);
  } else if (name == "time-to-teleport") {
    town.teleport_after_s = positive_or_never();
  } else if (name == "time-to-impatience") {
    town.impatient_after_s = positive_or_never();
  } else if (name == "ignore-route-errors") {
    configuration.ignores_route_errors = file.is_set(node, value);
  } else if (name == "tls.all-off") {
    configuration.are_signals_off = file.is_set(node, value);
  } else if (name == "default.speeddev") {
    if (const double sd = file.number(node, value, -1, 100); sd >= 0) configuration.factor_sd = sd;
  } else {
    // Trips may always start and end at junctions.
    return name == "junction-taz";
  }
  return true;
}

Configuration read_configuration(SumoFile& file, Town& town) {
  Configuration configuration;
  Words unused;
  // Options stand alone, or in sections such as input.
  for (const pugi::xml_node& child : file.root().children()) {
    const bool is_section = child.first_attribute().empty() && child.text().empty();
    for (pugi::xml_node node = is_section ? child.first_child() : child; !node.empty();
         node = is_section ? node.next_sibling() : pugi::xml_node()) {
      if (node.type() == pugi::node_element && !read_option(file, node, configuration, town))
        unused.emplace_back(node.name());
    }
  }
  if (!unused.empty()) town.notes.push_back("options that are not applied: " + shortened(joined(unused, ", "), 1000));
  if (configuration.networks.size() != 1) {
    file.complain(file.root(), fmt::format("it names {}", counted(configuration.networks.size(), "network")),
                  "give a SUMO configuration (.sumocfg) with one net-file");
  }
  if (town.end_s && *town.end_s <= town.begin_s) file.complain(file.root(), "its end is not after its begin");
  return configuration;
}

/// Reads route files and additional files, which may hold the same elements.
class DemandReader {
 public:
  DemandReader(Town& town, const NetworkIds& ids, SignalReader& signals, Omissions& omissions,
               const Configuration& configuration, Problems& problems)
      : town_(town),
        signals_(signals),
        omissions_(omissions),
        problems_(problems),
        types_(town, omissions, configuration.factor_sd),
        routes_(town, ids, omissions, configuration.ignores_route_errors),
        vehicles_(town, types_, routes_, omissions) {}

  void read_file(const std::string& path) {
    open(path);
    while (!open_.empty() && !vehicles_.is_over_limit()) {
      const pugi::xml_node node = std::exchange(open_.back().next, open_.back().next.next_sibling());
      if (node.empty()) {
        open_.pop_back();
      } else {
        read_element(*open_.back().file, node);
      }
    }
    open_.clear();
  }

 private:
  struct OpenFile {
    std::unique_ptr<SumoFile> file;
    pugi::xml_node next;
  };

  void open(const std::string& path) {
    std::unique_ptr<SumoFile> file = path.empty() ? nullptr : SumoFile::open(path, usual_remedy, problems_);
    if (!file) return;
    town_.files.push_back(path);
    const pugi::xml_node first = file->root().first_child();
    open_.push_back({std::move(file), first});
  }

  void read_element(SumoFile& file, const pugi::xml_node& node) {
    const std::string_view name = node.name();
    if (is_among(name, "vehicle trip flow")) {
      vehicles_.read(file, node);
    } else if (name == "interval") {
      for (const pugi::xml_node& flow : node.children("flow")) vehicles_.read(file, flow);
      omissions_.other_children(node, "flow");
    } else if (is_among(name, "route routeDistribution")) {
      routes_.read_named_route(file, node);
    } else if (name == "vType") {
      types_.read_type(file, node);
    } else if (name == "vTypeDistribution") {
      types_.read_distribution(file, node);
    } else if (is_among(name, "busStop trainStop containerStop chargingStation parkingArea")) {
      routes_.read_stopping_place(file, node);
    } else if (name == "taz") {
      routes_.read_district(file, node);
    } else if (name == "tlLogic") {
      signals_.read_program(file, node, false);
    } else if (name != "include") {
      omissions_.element(node);
    } else if (open_.size() < deepest_include && town_.files.size() < most_files) {
      open(named_file(file, node, node.attribute("href").value()));
    } else {
      file.complain(node, fmt::format("files are included over {} deep, or over {} times", deepest_include, most_files),
                    "see that none includes itself");
    }
  }

  Town& town_;
  SignalReader& signals_;
  Omissions& omissions_;
  Problems& problems_;
  TypeReader types_;
  RouteReader routes_;
  VehicleReader vehicles_;
  /// The file that is being read, after those that include it.
  std::deque<OpenFile> open_;
};

std::optional<Town> read_files(const Configuration& configuration, Town town, Problems& problems) {
  const std::size_t earlier = problems.reports();
  Omissions omissions;
  SignalReader signals(town.network, town.begin_s, omissions);
  NetworkIds ids;
  if (const auto file = SumoFile::open(configuration.networks[0], network_remedy, problems))
    ids = read_lanes(*file, town.network, signals, omissions);
  if (problems.reports() != earlier) return std::nullopt;

  DemandReader demand(town, ids, signals, omissions, configuration, problems);
  for (const std::string& path : configuration.additional_files) demand.read_file(path);
  // Vehicles would go on to miss every type and stop of a broken file.
  if (problems.reports() != earlier) return std::nullopt;
  for (const std::string& path : configuration.route_files) demand.read_file(path);
  if (problems.reports() != earlier) return std::nullopt;
  signals.finish(configuration.are_signals_off);
  for (std::string& note : omissions.notes()) town.notes.push_back(std::move(note));
  return town;
}

}  // namespace

std::optional<Town> read_sumo_scenario(const std::string& path, Problems& problems) {
  const std::unique_ptr<SumoFile> file = SumoFile::open(path, usual_remedy, problems);
  if (!file) return std::nullopt;
  Town settings;
  const Configuration configuration = read_configuration(*file, settings);
  if (file->complaints() > 0) return std::nullopt;
  settings.files = configuration.networks;
  std::optional<Town> town = read_files(configuration, std::move(settings), problems);
  if (!town || !town->sources.empty()) return town;
  const std::string notes = town->notes.empty() ? "" : " (" + joined(town->notes, "; ") + ")";
  problems.add({.file = path, .message = "it has no vehicles to drive; name a file of them in route-files" + notes});
  return std::nullopt;
}

std::optional<Town> read_sumo_town(const std::string& path, Problems& problems) {
  return read_files({.networks = {path}}, {}, problems);
}

}  // namespace lodbench::traffic::town
