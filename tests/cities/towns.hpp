// Small SUMO scenarios, written for one test, and runs through them.
#pragma once

#include <fmt/format.h>

#include <map>

#include "scenarios/traffic/commute/simulation.hpp"
#include "scenarios/traffic/formats/sumo/scenario.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::traffic::town {

/// A method: the settings of a `Commute`, or none for `queues`.
using Way = std::optional<Commute::Settings>;
inline constexpr Commute::Settings as_full{.step_ticks = 5};
inline constexpr Commute::Settings as_proxy{.step_ticks = 5, .drives_all = false};
inline constexpr Way as_queues;

inline std::unique_ptr<Simulation> start(const TownSetup& setup, const Way& way, Seed seed = 1) {
  return way ? start_commute(setup, *way, seed) : start_queues(setup, seed);
}

/// Drivers of this type draw nothing: 10 m/s on the roads below, reached in 5 s.
inline constexpr std::string_view exact_type =
    R"(<vType id="DEFAULT_VEHTYPE" accel="2" decel="4" sigma="0" speedDev="0"/>)";

/// A road of 100 m with a limit of 10 m/s. Each of `lanes` is the further attributes of one.
inline std::string edge(std::string_view id, std::string_view from, std::string_view to, std::string_view shape,
                        const Words& lanes = {""}) {
  std::string text = fmt::format(R"(<edge id="{}" from="{}" to="{}">)", id, from, to);
  for (std::size_t lane = 0; lane < lanes.size(); ++lane)
    text += fmt::format(R"(<lane id="{}_{}" speed="10" length="100" shape="{}" {}/>)", id, lane, shape, lanes[lane]);
  return text + "</edge>\n";
}

/// The roads w and e cross the roads s and n, on paths of 10 m. `west` and `south` are the further attributes of the
/// two connections. Where both may go, the one from the south gives way.
inline std::string crossing(std::string_view west, std::string_view south, std::string_view more = "") {
  return fmt::format(
      R"(<net>{}{}{}{}{}
<edge id=":0" function="internal"><lane id=":0_0" speed="10" length="10" shape="-5,0 5,0"/></edge>
<edge id=":1" function="internal"><lane id=":1_0" speed="10" length="10" shape="0,-5 0,5"/></edge>
<junction id="X" incLanes="w_0 s_0">
  <request index="0" response="00" foes="10"/><request index="1" response="01" foes="01"/></junction>
<connection from="w" to="e" fromLane="0" toLane="0" via=":0_0" {}/>
<connection from="s" to="n" fromLane="0" toLane="0" via=":1_0" {}/></net>)",
      edge("w", "W", "X", "-105,0 -5,0"), edge("e", "X", "E", "5,0 105,0"), edge("s", "S", "X", "0,-105 0,-5"),
      edge("n", "X", "N", "0,5 0,105"), more, west, south);
}

inline std::string priority_crossing() {
  return crossing(R"(state="M")", R"(state="m")");
}

/// `phases` are for the west and then the south.
inline std::string signal_crossing(std::string_view phases, std::string_view kind = "static") {
  return crossing(R"(tl="X" linkIndex="0" state="O")", R"(tl="X" linkIndex="1" state="o")",
                  fmt::format(R"(<tlLogic id="X" programID="0" type="{}">{}</tlLogic>)", kind, phases));
}

struct Finished {
  Record metrics;
  /// By id.
  std::map<std::string, double> time_s;
  std::map<std::string, double> depart_s;

  [[nodiscard]] double arrival_s(const std::string& id) const { return depart_s.at(id) + time_s.at(id); }
};

class Towns : public runner::Product {
 protected:
  /// Returns the path of the configuration. `routes` start on line 2 of their file.
  std::string scenario(std::string_view net, std::string_view routes, std::string_view options = "",
                       std::string_view additional = "") {
    write("t.net.xml", net);
    write("t.rou.xml", fmt::format("<routes>{}\n{}</routes>", exact_type, routes));
    write("t.add.xml", fmt::format("<additional>{}</additional>", additional));
    return write("t.sumocfg", fmt::format(R"(<configuration><input><net-file value="t.net.xml"/>
<route-files value="t.rou.xml"/><additional-files value="t.add.xml"/></input>{}</configuration>)",
                                          options));
  }

  static TownSetup setup_of(const std::string& sumocfg, std::uint32_t end_s = 3000) {
    Problems problems;
    std::optional<Town> town = read_sumo_scenario(sumocfg, problems);
    if (!town) throw std::runtime_error(problems.listed().at(0).text());
    return {.town = std::make_shared<const Town>(std::move(*town)), .end_s = end_s};
  }

  static std::string first_problem(const std::string& sumocfg) {
    Problems problems;
    read_sumo_scenario(sumocfg, problems);
    return problems.empty() ? "none" : problems.listed()[0].text();
  }

  static Finished drive(const TownSetup& setup, const Way& way = as_full, Seed seed = 1) {
    const std::unique_ptr<Simulation> simulation = start(setup, way, seed);
    simulation->advance_to(setup.end_s, one_by_one);
    Finished run{.metrics = simulation->metrics()};
    const RecordTable table = simulation->records("journeys");
    for (std::size_t row = 0; row < table.rows(); ++row) {
      run.depart_s[table.columns[0].labels[row]] = table.columns[1].values[row];
      run.time_s[table.columns[0].labels[row]] = table.columns[2].values[row];
    }
    return run;
  }

  static std::string shipped_town() { return (runner::source_dir() / "examples/town/town.sumocfg").string(); }
};

}  // namespace lodbench::traffic::town
