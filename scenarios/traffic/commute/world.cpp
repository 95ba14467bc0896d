#include "scenarios/traffic/commute/world.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "core/support/text/words.hpp"
#include "scenarios/common/gates.hpp"
#include "scenarios/traffic/commute/simulation.hpp"
#include "scenarios/traffic/commute/spectators.hpp"
#include "scenarios/traffic/formats/sumo/scenario.hpp"
#include "scenarios/traffic/mapped/mapped_town.hpp"
#include "scenarios/traffic/traffic.hpp"
#include "scenarios/traffic/view/parameters.hpp"

namespace lodbench::traffic::town {
namespace {

/// As the default of `duration_s`, which is also its largest value, this stands for no limit.
constexpr double unlimited_s = 1e6;
/// A run without an end of its own is cut off this long after the last departure.
constexpr double longest_aftermath_s = 86'400;
constexpr double usual_step_s = 0.05;

class TownWorld final : public World {
 public:
  TownWorld(TownSetup setup, Tick step_ticks, std::size_t vehicles, std::vector<std::string> notes)
      : setup_(std::move(setup)), step_ticks_(step_ticks), vehicles_(vehicles), notes_(std::move(notes)) {}

  [[nodiscard]] Timeline timeline() const override {
    return {.step_s = usual_step_s,
            .warmup_s = static_cast<double>(setup_.warmup_s),
            .duration_s = static_cast<double>(setup_.end_s - setup_.warmup_s)};
  }
  [[nodiscard]] Record facts() const override {
    const Network& network = setup_.town->network;
    double length_m = 0;
    for (Index road = 0; road < network.roads.size(); ++road) length_m += network.length_m(road);
    Record facts{{"vehicles", vehicles_},
                 {"junctions", network.junctions},
                 {"signals", network.signals.size()},
                 {"roads", network.roads.size()},
                 {"network_km", length_m / 1000}};
    for (const Field& fact : setup_.town->facts) facts.append(fact.key, fact.value);
    return facts;
  }
  [[nodiscard]] double memory_bytes(std::string_view /*method*/) const override {
    return 100 * static_cast<double>(vehicles_ + setup_.town->network.tracks.size());
  }
  [[nodiscard]] std::vector<std::string> notes() const override { return notes_; }
  [[nodiscard]] std::vector<std::string> indirect_inputs() const override { return setup_.town->files; }

  [[nodiscard]] std::string why_not_measured(std::string_view metric) const override {
    if (metric == "watched_journey_s") return setup_.watched.empty() ? "no vehicle is watched; set watch to an id" : "";
    if (is_listed(view_metrics(), metric)) return setup_.viewing ? "" : "there is no viewer; set viewers to 1";
    if (is_listed(journey_metrics(), metric) || metric == "car_steps" || metric == "events") return "";
    static const std::vector<Metric> declared = Traffic().info().metrics;
    return is_listed(declared, metric) ? "it is for cars that wander; with demand, use journey_mean_s or arrived_share"
                                       : "";
  }
  [[nodiscard]] std::string why_not_run(std::string_view method) const override {
    if (method == "queues")
      return setup_.viewing ? "it has no vehicles to show to a viewer; use proxy, or set viewers to 0" : "";
    const bool runs = method == "full" || method == "scalar" || method == "proxy" || method == "sweep";
    return runs || method == "no_junctions"
               ? ""
               : "it is for cars that wander; with demand, use proxy, queues or no_junctions";
  }
  [[nodiscard]] std::string why_not_recorded(std::string_view table, std::string_view /*method*/) const override {
    return table == "roads" || table == "journeys" ? "" : "it is for cars that wander; with demand, use journeys";
  }

  [[nodiscard]] std::unique_ptr<Simulation> start(std::string_view method, Seed seed) const override {
    if (method == "queues") return start_queues(setup_, seed);
    return start_commute(setup_,
                         {.step_ticks = step_ticks_,
                          .drives_all = method == "full" || method == "scalar",
                          .heeds_junctions = method != "no_junctions"},
                         seed);
  }

 private:
  static bool is_listed(const std::vector<Metric>& metrics, std::string_view name) {
    return find_named(metrics, name) != nullptr;
  }

  TownSetup setup_;
  Tick step_ticks_;
  std::size_t vehicles_;
  std::vector<std::string> notes_;
};

void refuse_others(const Record& params, Problems& problems) {
  const bool is_sumo = !params["sumocfg"].is_null();
  for (const char* name : {"city_size", "density", "probes"}) {
    if (!params[name].is_null())
      problems.add(name, "this is for cars that wander, and there is demand; leave it out, or set it to null");
  }
  for (const char* name : {"network", "cars", "trips", "drive_on", "signal_cycle_s"}) {
    if (is_sumo && !params[name].is_null())
      problems.add(name, "sumocfg brings its own network and demand; leave this out, or set it to null");
  }
  if (!is_sumo && params["network"].is_null())
    problems.add("junctions", "a maze has no mapped junctions; give a network, or leave this out");
}

std::shared_ptr<const Town> load_town(const Record& params, SharedInputs& shared, Problems& problems) {
  if (params["sumocfg"].is_null()) return make_mapped_town(params, shared, problems);
  const std::string& path = params["sumocfg"].text();
  return shared.get<Town>("traffic sumocfg " + path, [&]() -> std::shared_ptr<const Town> {
    std::optional<Town> town = read_sumo_scenario(path, problems);
    return town ? std::make_shared<const Town>(std::move(*town)) : nullptr;
  });
}

/// The run's length, in whole seconds.
std::uint32_t length_of_run(const Record& params, const Town& town) {
  const double duration_s = params["duration_s"].number();
  const double own_end_s = town.end_s.value_or(last_departure_s(town) + longest_aftermath_s);
  const double asked_s = duration_s < unlimited_s ? std::ceil(params["warmup_s"].number()) + duration_s : endless;
  return static_cast<std::uint32_t>(std::ceil(std::min(asked_s, own_end_s - town.begin_s)));
}

/// Returns the number of vehicles, for the first seed if that matters.
std::size_t check_timetable(const TownSetup& setup, Problems& problems) {
  const Town& town = *setup.town;
  double expected = 0;
  for (const Source& source : town.sources) expected += source.expected_vehicles() * setup.scale;
  if (expected > most_vehicles) {
    problems.add("demand_scale",
                 fmt::format("this makes {:.0f} vehicles, and the limit is {}; lower it", expected, most_vehicles));
    return 0;
  }
  std::vector<Departure> timetable = make_timetable(town, setup.scale, setup.end_s, 1);
  std::erase_if(timetable, [&setup](const Departure& departure) { return departure.time_s < setup.warmup_s; });
  const auto is_watched = [&](const Departure& departure) { return id_of(town, departure) == setup.watched; };
  if (timetable.empty()) {
    problems.add(setup.warmup_s > 0 ? "warmup_s" : "duration_s",
                 "no vehicle leaves in the measured time; lower warmup_s, or raise duration_s");
  } else if (!setup.watched.empty() && std::ranges::none_of(timetable, is_watched)) {
    problems.add("watch", fmt::format(R"(no vehicle "{}" leaves in the measured time; give an id such as "{}")",
                                      shortened(setup.watched, 60), id_of(town, timetable[0])));
  }
  return timetable.size();
}

}  // namespace

std::vector<Parameter> demand_parameters() {
  const Record for_sumo{{"warmup_s", 0},
                        {"duration_s", unlimited_s},
                        {"time_step_s", usual_step_s},
                        {"gates", List{equivalent("journey_mean_s", 0.05), equivalent("journey_p95_s", 0.1),
                                       equivalent("arrived_share", 0.01), speedup(2)}}};
  Record for_maps = for_sumo;
  for (const Field& field : usual_mapped_vehicle()) for_maps.append(field.key, field.value);
  std::vector<Parameter> all{
      Parameter::path("sumocfg", "A SUMO scenario, which brings its network, the rules of its junctions and its demand")
          .with_presets({{"*", for_sumo}}),
      Parameter::choice("junctions",
                        "On a network: all-way stops with cars that wander, or the map's own signals, signs and "
                        "priorities with generated trips",
                        {"all_way_stop", "mapped"})
          .with_default("all_way_stop")
          .with_presets({{"mapped", for_maps}}),
      Parameter::number("demand_scale", "With demand: multiplies the number of vehicles")
          .between(0.001, 1000)
          .with_default(1),
      Parameter::text("watch", "With demand: the id of a vehicle, such as an ambulance, for watched_journey_s")};
  for (Parameter& parameter : mapped_parameters()) all.push_back(std::move(parameter));
  return all;
}

bool has_demand(const Record& params) {
  return !params["sumocfg"].is_null() || params["junctions"].text() == "mapped";
}

bool check_without_demand(const Record& params, Problems& problems) {
  const std::size_t earlier = problems.reports();
  for (const Parameter& parameter : demand_parameters()) {
    if (params[parameter.name] != parameter.default_value)
      problems.add(parameter.name, R"(this needs demand; give sumocfg, or a network and "junctions": "mapped")");
  }
  return problems.reports() == earlier;
}

std::unique_ptr<World> prepare_town(const Record& params, Tick step_ticks, SharedInputs& shared, Problems& problems) {
  const std::size_t earlier = problems.reports();
  refuse_others(params, problems);
  const std::shared_ptr<const Town> town =
      problems.reports() == earlier ? load_town(params, shared, problems) : nullptr;
  if (!town) return nullptr;
  TownSetup setup{.town = town,
                  .scale = town->scale * params["demand_scale"].number(),
                  .warmup_s = static_cast<std::uint32_t>(std::ceil(params["warmup_s"].number())),
                  .end_s = length_of_run(params, *town),
                  .watched = params["watch"].text_or("")};
  const std::size_t vehicles = check_timetable(setup, problems);
  if (problems.reports() != earlier) return nullptr;
  if (params["viewers"].integer() > 0) setup.viewing = read_viewing(params, city_to_view(town->network));

  const std::filesystem::path file = params["sumocfg"].text_or(params["network"].text_or(""));
  std::vector<std::string> notes = town->notes;
  for (std::string& note : notes) note.insert(0, file.filename().string() + ": ");
  return std::make_unique<TownWorld>(std::move(setup), step_ticks, vehicles, std::move(notes));
}

}  // namespace lodbench::traffic::town
