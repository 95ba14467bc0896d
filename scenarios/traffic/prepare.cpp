// From a config's parameters to the city that all of its trials share.
#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "core/support/text/words.hpp"
#include "scenarios/common/record_tables.hpp"
#include "scenarios/traffic/commute/journal.hpp"
#include "scenarios/traffic/commute/world.hpp"
#include "scenarios/traffic/formats/network_file.hpp"
#include "scenarios/traffic/methods/traffic_simulation.hpp"
#include "scenarios/traffic/network/clean_up.hpp"
#include "scenarios/traffic/network/maze.hpp"
#include "scenarios/traffic/traffic.hpp"
#include "scenarios/traffic/view/parameters.hpp"

namespace lodbench::traffic {
namespace {

constexpr double default_cars = 400;
constexpr double default_maze_density = 0.16;
constexpr double default_network_density = 0.04;
constexpr std::string_view no_demand = "there is no demand; give sumocfg, or a network with mapped junctions";

struct Layout {
  RoadMap map;
  Record facts;
  std::vector<std::string> notes;
};

class TrafficWorld final : public World {
 public:
  TrafficWorld(Setup setup, Tick duration_ticks, Record facts, std::vector<std::string> notes)
      : setup_(std::move(setup)), duration_ticks_(duration_ticks), facts_(std::move(facts)), notes_(std::move(notes)) {}

  [[nodiscard]] Timeline timeline() const override {
    return {.step_s = tick_s,
            .warmup_s = setup_.warmup_ticks / ticks_per_second,
            .duration_s = duration_ticks_ / ticks_per_second,
            .shortest_slice_s = std::max(1.0, setup_.viewing ? setup_.viewing->longest_period_s() : 0)};
  }
  [[nodiscard]] Record facts() const override { return facts_; }
  [[nodiscard]] double memory_bytes(std::string_view /*method*/) const override {
    return 250.0 * setup_.cars + 150 * static_cast<double>(setup_.city->lanes.size());
  }
  [[nodiscard]] std::vector<std::string> notes() const override { return notes_; }

  [[nodiscard]] std::string why_not_measured(std::string_view metric) const override {
    const auto is_among = [metric](const std::vector<Metric>& metrics) {
      return find_named(metrics, metric) != nullptr;
    };
    if (is_among(town::journey_metrics())) return std::string(no_demand);
    if (!setup_.viewing && is_among(view_metrics())) return "there is no viewer; set viewers to 1";
    return !setup_.probes && is_among(probe_metrics()) ? "there are no probes; set probes.cars" : "";
  }
  [[nodiscard]] std::string why_not_run(std::string_view method) const override {
    if (method == "queues" || method == "no_junctions") return std::string(no_demand);
    return method == "bubble" && !setup_.viewing ? "there is no viewer; set viewers to 1" : "";
  }
  [[nodiscard]] std::string why_not_recorded(std::string_view table, std::string_view /*method*/) const override {
    if (table == "journeys") return std::string(no_demand);
    if (table == "roads") return why_too_many_rows(facts_["roads"].number(), "use a smaller city");
    if (table == "trips") return why_too_many_rows(setup_.cars, "lower cars");
    return why_too_many_rows(unhindered_passages(*setup_.city, setup_.cars, duration_ticks_),
                             "lower cars or duration_s, or use the table trips");
  }

  [[nodiscard]] std::unique_ptr<Simulation> start(std::string_view method, Seed seed) const override {
    if (method == "full") return start_full(setup_, seed);
    if (method == "scalar") return start_scalar(setup_, seed);
    if (method == "proxy") return start_proxy(setup_, seed);
    if (method == "sweep") return start_sweep(setup_, seed);
    if (method == "paper_proxy") return start_paper_proxy(setup_, seed);
    if (method == "bubble") return start_bubble(setup_, seed);
    return start_no_queues(setup_, seed);
  }

 private:
  Setup setup_;
  Tick duration_ticks_;
  Record facts_;
  std::vector<std::string> notes_;
};

/// The smallest maze in which `cars` are about as dense as asked.
std::uint32_t maze_size_for(MazePlan plan, double cars, double density, double spacing_m) {
  // On average, half a place is lost at the end of each lane.
  const double per_street = 2.0 * plan.lanes * ((plan.shortest_road_m + plan.longest_road_m) / 2 / spacing_m - 0.5);
  double previous = 0;
  for (plan.size = 2; plan.size <= largest_maze; ++plan.size) {
    const double fitting = density * per_street * static_cast<double>(plan.streets());
    if (fitting >= cars) return cars * cars < previous * fitting ? plan.size - 1 : plan.size;
    previous = fitting;
  }
  return plan.size;
}

std::optional<Layout> lay_out_maze(const Record& params, double cars, double density, Problems& problems) {
  const std::size_t earlier = problems.reports();
  const double spacing_m = params["queue_spacing"].number();
  MazePlan plan{.loops = params["loops"].number(),
                .shortest_road_m = params["min_road_length"].number(),
                .longest_road_m = params["max_road_length"].number(),
                .lanes = params["lanes"].integer<std::uint32_t>(),
                .seed = params["city_seed"].integer<std::uint64_t>()};
  if (plan.shortest_road_m < spacing_m || plan.shortest_road_m > plan.longest_road_m) {
    problems.add("min_road_length",
                 fmt::format("found {} m; it must lie between queue_spacing ({}) and max_road_length ({})",
                             plan.shortest_road_m, spacing_m, plan.longest_road_m));
  }
  if (!params["city_size"].is_null() && !params["cars"].is_null() && !params["density"].is_null()) {
    problems.add("density", "city_size, cars and density are all given; leave one out, or set it to null");
  }
  if (problems.reports() != earlier) return std::nullopt;

  plan.size = params["city_size"].is_null() ? maze_size_for(plan, cars, density, spacing_m)
                                            : params["city_size"].integer<std::uint32_t>();
  if (plan.size > largest_maze) {
    problems.add("density", fmt::format("{} cars at a density of {} need more than {} junctions a side; raise the "
                                        "density, or use fewer cars",
                                        cars, density, largest_maze));
    return std::nullopt;
  }
  return Layout{.map = generate_maze(plan), .facts = {{"city_size", plan.size}}};
}

void describe_clean_up(Layout& layout, double read_km, const CleanUpReport& report) {
  layout.notes.push_back(fmt::format("kept {:.1f} of {:.1f} km of directed roads; every junction is an all-way stop",
                                     layout.map.length_km(), read_km));
  layout.facts.append("read_km", read_km);
  const auto describe = [&layout](std::string_view key, const Tally& tally, std::string_view what) {
    layout.facts.append(fmt::format("{}_roads", key), tally.roads);
    layout.facts.append(fmt::format("{}_km", key), tally.km);
    if (tally.roads > 0)
      layout.notes.push_back(fmt::format("{}: {} ({:.2f} km)", what, counted(tally.roads, "road"), tally.km));
  };
  describe("closed", report.closed, "dropped as private or barred to cars");
  describe("cut_off", report.cut_off, "dropped as outside the largest part that cars can circle in");
  describe("short", report.too_short, "shorter than a car, and made part of a junction");
  layout.facts.append("joints_merged", report.joints_merged);
  if (report.joints_merged > 0) {
    layout.notes.push_back("not made a stop, as no other road joins there: " + counted(report.joints_merged, "point"));
  }
}

std::optional<Layout> lay_out_network(const Record& params, SharedInputs& shared, Problems& problems) {
  const std::size_t earlier = problems.reports();
  if (!params["city_size"].is_null()) {
    problems.add("city_size", "this sizes a maze, but a network is given; leave it out, or set it to null");
  }
  if (!params["cars"].is_null() && !params["density"].is_null()) {
    problems.add("density", "on a network, give cars or density, not both; leave one out, or set it to null");
  }
  const std::string& path = params["network"].text();
  const auto read = shared.get<std::optional<RoadMap>>("traffic network " + path, [&] {
    return std::make_shared<const std::optional<RoadMap>>(read_network(path, problems));
  });
  if (!read->has_value() || problems.reports() != earlier) return std::nullopt;

  Layout layout{.map = read->value()};
  const double read_km = layout.map.length_km();
  const bool had_roads = !layout.map.roads.empty();
  describe_clean_up(layout, read_km, clean_up(layout.map, params["queue_spacing"].number()));
  if (layout.map.roads.empty()) {
    std::string message = had_roads ? "no car could drive on for ever, as no open roads and allowed turns form a "
                                      "circuit; take a larger area, or allow both directions and U-turns at dead ends"
                                    : "it has no roads for cars; take an area with streets, and include their nodes";
    if (!layout.map.notes.empty()) message += " (" + joined(layout.map.notes, "; ") + ")";
    problems.add({.file = path, .message = message});
    return std::nullopt;
  }
  layout.notes.insert(layout.notes.end(), layout.map.notes.begin(), layout.map.notes.end());
  for (std::string& note : layout.notes) note.insert(0, std::filesystem::path(path).filename().string() + ": ");
  return layout;
}

std::shared_ptr<const ProbeRoute> read_probes(const Value& probes, const City& city) {
  if (probes.is_null()) return nullptr;
  return std::make_shared<const ProbeRoute>(draw_route(city, probes["cars"].integer<std::uint32_t>(),
                                                       probes["roads_between"].integer<std::uint32_t>(),
                                                       probes["route_seed"].integer<std::uint64_t>()));
}

bool check_fit(const Record& params, const City& city, double cars, Problems& problems) {
  const char* place = params["cars"].is_null() ? "density" : "cars";
  if (cars < 1) {
    problems.add(place, fmt::format("this leaves no cars where {} would jam the roads; raise it", city.jam_capacity));
  } else if (cars > static_cast<double>(city.places)) {
    problems.add(place, fmt::format("{} cars do not fit: every lane is packed at {} (a density of {:.2f}); use fewer "
                                    "cars or a larger city, or raise packed_share",
                                    cars, city.places,
                                    static_cast<double>(city.places) / static_cast<double>(city.jam_capacity)));
  } else if (cars > most_cars) {
    problems.add(place, fmt::format("this makes {} cars, and the limit is {}; lower it", cars, most_cars));
  } else {
    return true;
  }
  return false;
}

}  // namespace

std::unique_ptr<World> Traffic::prepare(const Record& params, SharedInputs& shared, Problems& problems) const {
  if (params["viewers"].integer() > 0 && params["view"]["frame_s"].number() > params["duration_s"].number()) {
    problems.add("duration_s", "this holds no frame; raise it, or lower view.frame_s");
    return nullptr;
  }
  const double step_s = params["time_step_s"].number();
  const Tick step_ticks = ticks_nearest(step_s);
  if (std::abs(step_ticks * tick_s - step_s) > 1e-9) {
    problems.add("time_step_s",
                 fmt::format("found {} s, but the clock counts whole hundredths of a second; use {} or {}", step_s,
                             (ticks_up(step_s) - 1) / ticks_per_second, ticks_up(step_s) / ticks_per_second));
    return nullptr;
  }
  if (town::has_demand(params)) return town::prepare_town(params, step_ticks, shared, problems);
  if (!town::check_without_demand(params, problems)) return nullptr;
  const bool is_maze = params["network"].is_null();
  const double density =
      params["density"].optional_number().value_or(is_maze ? default_maze_density : default_network_density);
  std::optional<double> cars = params["cars"].optional_number();
  if (is_maze && params["city_size"].is_null()) cars = cars.value_or(default_cars);

  std::optional<Layout> layout =
      is_maze ? lay_out_maze(params, cars.value_or(0), density, problems) : lay_out_network(params, shared, problems);
  if (!layout) return nullptr;

  const Vehicle vehicle{.acceleration = params["acceleration"].number(),
                        .braking = params["braking"].number(),
                        .max_speed = params["max_speed"].number(),
                        .spacing_m = params["queue_spacing"].number(),
                        .reaction_time_s = params["reaction_time_s"].number()};
  const auto city = std::make_shared<const City>(layout->map, vehicle, params["packed_share"].number());
  const auto jam_capacity = static_cast<double>(city->jam_capacity);
  const double car_count = cars.value_or(std::round(density * jam_capacity));
  if (!check_fit(params, *city, car_count, problems)) return nullptr;

  Record facts{{"cars", car_count},
               {"density", car_count / jam_capacity},
               {"junctions", city->junctions()},
               {"roads", layout->map.roads.size()},
               {"lanes", city->lanes.size()},
               {"network_km", layout->map.length_km()}};
  for (const Field& fact : layout->facts) facts.append(fact.key, fact.value);
  const Setup setup{.city = city,
                    .cars = static_cast<std::uint32_t>(car_count),
                    .warmup_ticks = ticks_nearest(params["warmup_s"].number()),
                    .trip_roads = params["trip_roads"].integer<std::uint32_t>(),
                    .viewing = read_viewing(params, *city),
                    .probes = read_probes(params["probes"], *city),
                    .step_ticks = step_ticks};
  return std::make_unique<TrafficWorld>(setup, ticks_nearest(params["duration_s"].number()), std::move(facts),
                                        std::move(layout->notes));
}

}  // namespace lodbench::traffic
