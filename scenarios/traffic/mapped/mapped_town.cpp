#include "scenarios/traffic/mapped/mapped_town.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/words.hpp"
#include "scenarios/traffic/formats/network_file.hpp"
#include "scenarios/traffic/formats/sumo/scenario.hpp"
#include "scenarios/traffic/mapped/lay_out.hpp"
#include "scenarios/traffic/mapped/right_of_way.hpp"
#include "scenarios/traffic/mapped/trips.hpp"
#include "scenarios/traffic/network/clean_up.hpp"

namespace lodbench::traffic::town {
namespace {

// Their parameters have no declared defaults, so that they do not show in the configs of cars that wander.
constexpr double usual_over_s = 1800;
constexpr double usual_edge_share = 0.3;
constexpr double usual_cycle_s = 60;
constexpr double usual_trips_a_km = 30;
constexpr double most_usual_trips = 2000;

void describe_losses(Town& town, double kept_km, const Tally& closed, const Tally& unjoined) {
  const double drivable_km = kept_km + unjoined.km;
  town.facts = {{"drivable_km", drivable_km}, {"kept_km", kept_km}};
  Words notes{fmt::format("kept {:.1f} of the {:.1f} km of directed roads that cars may use", kept_km, drivable_km)};
  for (const auto& [tally, what] : {std::pair(closed, "private or barred to cars"),
                                    {unjoined, "of use to no trip, as no turn leads onto them or off them"}}) {
    if (tally.roads > 0)
      notes.push_back(fmt::format("{}: {} ({:.2f} km)", what, counted(tally.roads, "road"), tally.km));
  }
  town.notes.insert(town.notes.begin(), notes.begin(), notes.end());
}

void describe_junctions(Town& town, const JunctionCounts& counts, double cycle_s) {
  town.notes.push_back(
      fmt::format("junctions: {} with signals, {} all-way stops, {} on roundabouts, {} with signs, {} where the lesser "
                  "road gives way, {} between equal roads",
                  counts.signals, counts.all_way_stops, counts.roundabouts, counts.signs, counts.ranked, counts.equal));
  if (counts.signals > 0)
    town.notes.push_back(fmt::format("the map has no timings, so each signal has two equal stages in {} s", cycle_s));
  if (counts.stray_controls > 0)
    town.notes.push_back(fmt::format("signs and signals at no junction, and not applied: {}", counts.stray_controls));
}

std::optional<Town> town_of_map(const Record& params, SharedInputs& shared, Problems& problems) {
  const std::string& path = params["network"].text();
  const auto read = shared.get<std::optional<RoadMap>>("traffic network " + path, [&] {
    return std::make_shared<const std::optional<RoadMap>>(read_network(path, problems));
  });
  if (!read->has_value()) return std::nullopt;
  RoadMap map = read->value();
  map.drives_on_left = params["drive_on"].text_or("right") == "left";
  const CleanUpReport report = clean_up_for_trips(map);
  const double cycle_s = params["signal_cycle_s"].optional_number().value_or(usual_cycle_s);
  Town town{.network = lay_out(map), .notes = map.notes};
  describe_junctions(town, settle_right_of_way(map, cycle_s, town.network), cycle_s);
  town.network.finish();
  describe_losses(town, map.length_km(), report.closed, report.cut_off);
  return town;
}

std::optional<Town> town_of_sumo_network(const Record& params, Problems& problems) {
  for (const char* name : {"drive_on", "signal_cycle_s"}) {
    if (!params[name].is_null()) problems.add(name, "a SUMO network says this itself; leave it out, or set it to null");
  }
  std::optional<Town> town = read_sumo_town(params["network"].text(), problems);
  if (!town) return std::nullopt;
  Tally kept;
  Tally closed;
  Tally unjoined;
  for (Index road = 0; road < town->network.roads.size(); ++road) {
    Tally& unused = town->network.admits(road, passenger_class) ? unjoined : closed;
    Tally& tally = is_of_use(town->network, road) ? kept : unused;
    ++tally.roads;
    tally.km += town->network.length_m(road) / 1000;
  }
  describe_losses(*town, kept.km, closed, unjoined);
  return town;
}

VehicleType type_in(const Record& params) {
  const double spacing_m = params["queue_spacing"].number();
  return {.length_m = spacing_m * 2 / 3,
          .gap_m = spacing_m / 3,
          .acceleration = params["acceleration"].number(),
          .braking = params["braking"].number(),
          .max_speed = params["max_speed"].number(),
          .headway_s = params["reaction_time_s"].number()};
}

TripPlan plan_in(const Record& params, double kept_km) {
  const double usual_trips = std::min(std::ceil(usual_trips_a_km * kept_km), most_usual_trips);
  const Value& trips = params["trips"];
  return {.count = static_cast<std::size_t>(params["cars"].optional_number().value_or(usual_trips)),
          .over_s = trips["over_s"].optional_number().value_or(usual_over_s),
          .edge_share = trips["edge_share"].optional_number().value_or(usual_edge_share),
          .seed = params["city_seed"].integer<std::uint64_t>()};
}

}  // namespace

std::vector<Parameter> mapped_parameters() {
  return {Parameter::record(
              "trips", "With mapped junctions: cars is their number, and city_seed picks them",
              {Parameter::number("over_s", "They leave at random times up to this one")
                   .in("s")
                   .between(1, 1e6)
                   .with_default(usual_over_s),
               Parameter::number("edge_share", "The chance that one starts at the map's edge, and that it ends there")
                   .between(0, 1)
                   .with_default(usual_edge_share)}),
          Parameter::choice("drive_on", "With mapped junctions: the side of the road; right unless given",
                            {"right", "left"}),
          Parameter::number("signal_cycle_s", "With mapped junctions: the cycle of every signal; 60 unless given")
              .in("s")
              .between(20, 500)};
}

Record usual_mapped_vehicle() {
  const VehicleType car;
  return {{"acceleration", car.acceleration},
          {"braking", car.braking},
          {"max_speed", car.max_speed},
          {"queue_spacing", car.length_m + car.gap_m},
          {"reaction_time_s", car.headway_s}};
}

std::shared_ptr<const Town> make_mapped_town(const Record& params, SharedInputs& shared, Problems& problems) {
  const std::size_t earlier = problems.reports();
  if (params["cars"].optional_number().value_or(0) > most_vehicles)
    problems.add("cars", fmt::format("with trips, the limit is {}; lower it", most_vehicles));
  if (params["reaction_time_s"].number() < shortest_headway_s)
    problems.add("reaction_time_s", fmt::format("with trips, it must be at least {} s; raise it", shortest_headway_s));
  if (problems.reports() != earlier) return nullptr;
  const std::string& path = params["network"].text();
  try {
    std::optional<Town> town =
        is_sumo_network(path) ? town_of_sumo_network(params, problems) : town_of_map(params, shared, problems);
    if (!town || problems.reports() != earlier) return nullptr;
    town->types = {type_in(params)};
    town->fleets = {Fleet()};
    add_trips(*town, plan_in(params, town->facts["kept_km"].number()));
    return std::make_shared<const Town>(std::move(*town));
  } catch (const std::runtime_error& error) {
    problems.add({.file = path, .message = error.what()});
    return nullptr;
  }
}

}  // namespace lodbench::traffic::town
