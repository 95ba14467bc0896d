// What the traffic scenario declares.
#include "scenarios/common/gates.hpp"
#include "scenarios/traffic/commute/journal.hpp"
#include "scenarios/traffic/commute/world.hpp"
#include "scenarios/traffic/driving/law.hpp"
#include "scenarios/traffic/measure/logbook.hpp"
#include "scenarios/traffic/network/maze.hpp"
#include "scenarios/traffic/rules/probes.hpp"
#include "scenarios/traffic/traffic.hpp"
#include "scenarios/traffic/view/parameters.hpp"
#include "scenarios/traffic/view/view_tally.hpp"

namespace lodbench::traffic {
namespace {

std::vector<Parameter> parameters() {
  const MazePlan maze;
  const Vehicle vehicle;
  std::vector<Parameter> all{
      Parameter::integer("city_size", "Junctions a side of the generated maze. Give two of city_size, cars and density")
          .between(2, largest_maze),
      Parameter::integer("cars", "How many cars there are; 400 if nothing else decides").between(1, most_cars),
      Parameter::number("density",
                        "Cars as a share of jam capacity; 0.16 if nothing else decides, or 0.04 on a network")
          .above(0)
          .at_most(1),
      Parameter::path(
          "network", "An OpenStreetMap or SUMO file, or a GMNS folder, to use instead of a maze, with cars or density"),
      Parameter::number("warmup_s", "Time before measuring starts, in which queues build up")
          .in("s")
          .between(0, 1e6)
          .with_default(200),
      Parameter::number("duration_s", "The measured time; with demand, by default until the last arrival")
          .in("s")
          .between(tick_s, 1e6)
          .with_default(600),
      Parameter::number("time_step_s", "For full and scalar: the length of a step, in whole hundredths of a second")
          .in("s")
          .between(tick_s, 1)
          .with_default(tick_s),
      Parameter::number("loops", "The share of the maze's streets outside its spanning tree that is kept")
          .between(0, 1)
          .with_default(maze.loops),
      Parameter::integer("lanes", "Lanes each way in the maze").between(1, most_lanes).with_default(maze.lanes),
      Parameter::number("min_road_length", "The maze's shortest possible road")
          .in("m")
          .between(10, 5000)
          .with_default(maze.shortest_road_m),
      Parameter::number("max_road_length", "The maze's longest possible road")
          .in("m")
          .between(10, 5000)
          .with_default(maze.longest_road_m),
      Parameter::integer("city_seed", "Picks the maze. The run's seeds place and route the cars in it")
          .between(0, 1e15)
          .with_default(maze.seed),
      Parameter::number("max_speed", "The top speed, where no lower limit applies")
          .in("m/s")
          .between(1, 70)
          .with_default(vehicle.max_speed),
      Parameter::number("acceleration", "How quickly a car gains speed")
          .in("m/s²")
          .between(0.5, 10)
          .with_default(vehicle.acceleration),
      Parameter::number("braking", "How quickly a car loses speed")
          .in("m/s²")
          .between(1, 12)
          .with_default(vehicle.braking),
      Parameter::number("queue_spacing", "From front to front in a standing queue")
          .in("m")
          .between(2, 30)
          .with_default(vehicle.spacing_m),
      Parameter::number("reaction_time_s", "The time that a driver allows for reacting to the car ahead")
          .in("s")
          .between(0, 2.5)
          .with_default(vehicle.reaction_time_s),
      Parameter::number("packed_share",
                        "A lane with this share of its jam capacity is packed, and no car turns onto it")
          .between(0.05, 1)
          .with_default(0.7),
      Parameter::integer("trip_roads", "The roads in a timed trip").between(1, 1e5).with_default(10),
      Parameter::record(
          "probes", "Cars that are timed at ten way-points of a fixed route",
          {Parameter::integer("cars", "The first so many to enter the route's first road")
               .between(1, 100)
               .with_default(1),
           Parameter::integer("roads_between", "Roads from one way-point to the next").between(1, 1000).with_default(1),
           Parameter::integer("route_seed", "Picks the route").between(0, 1e15).with_default(1)}),
  };
  for (Parameter& parameter : town::demand_parameters()) all.push_back(std::move(parameter));
  for (Parameter& parameter : viewing_parameters()) all.push_back(std::move(parameter));
  return all;
}

std::vector<Metric> metrics() {
  std::vector<Metric> all{
      {"road_time_mean_s", "Time from leaving one stop line to leaving the next: cars x measured time / road entries"},
      {"road_time_sd_s", "Standard deviation of the road times"},
      {"road_time_p95_s", "95th percentile of the road times"},
      {"moving_share", "Share of the cars that entered a road. The others count with their time so far"},
      {.name = "trip_time_mean_s",
       .help = "Time that a car needs to enter trip_roads roads, capped at the measured time",
       .finished_share = "trip_finished_share"},
      {.name = "trip_time_sd_s",
       .help = "Standard deviation of the trip times",
       .finished_share = "trip_finished_share"},
      {.name = "trip_time_p95_s", .help = "95th percentile of the trip times", .finished_share = "trip_finished_share"},
      {"trip_finished_share", "Share of the cars that finished their trip"},
      {"queue_mean_cars", "Cars on a lane that are overdue at its line, averaged over time and lanes"},
      {"queue_p95_cars", "95th percentile, over lanes, of that average queue"},
      {"queue_max_cars", "The longest average queue of any lane"},
      {"junction_queue_cv", "How unevenly queues are spread over junctions: standard deviation / mean"},
      {"junction_flow_cv", "How unevenly crossings are spread over junctions: standard deviation / mean"},
      {"gridlocked", "1 if the run ended with no car able to move ever again, else 0"},
      {"car_steps", "Steps that were integrated, over all cars", true},
      {"events", "Events taken from the queue; for sweep, the crossings that it worked out; with demand, strides",
       true},
  };
  for (const std::vector<Metric>& more : {view_metrics(), probe_metrics(), town::journey_metrics()})
    all.insert(all.end(), more.begin(), more.end());
  return all;
}

std::vector<TableInfo> tables() {
  std::vector<TableInfo> all = logbook_tables();
  all.push_back(town::journeys_table());
  return all;
}

}  // namespace

ScenarioInfo Traffic::info() const {
  return {
      .name = "traffic",
      .summary = "Cars that wander between all-way stops, or drive through a real city with its signals and demand",
      .parameters = parameters(),
      .methods =
          {{"full", "Drives and poses every car in steps of time_step_s"},
           {"scalar", "The same, bit for bit, without SIMD"},
           {"proxy",
            "Jumps cars from junction to junction, at times predicted from the driving law, and drives those in view"},
           {"sweep",
            "The proxy worked out a window of time at once, on many threads; freed places are seen up to a window "
            "late"},
           {"paper_proxy", "Chenney's Enter and Exit events as published, repaired only so that they run"},
           {"no_queues", "A control: cars ignore each other"},
           {"bubble", "A control: only cars near a viewer move, and they turn back at the edge"},
           {"queues",
            "With demand: jumps vehicles from junction to junction; cheaper and rougher than the proxy, and without "
            "viewers"},
           {"no_junctions", "A control, with demand: the proxy, but nobody waits at a signal or gives way"}},
      .metrics = metrics(),
      .default_variants = {"full", "proxy"},
      .default_gates = {equivalent("road_time_mean_s", 0.01), equivalent("road_time_sd_s", 0.05),
                        equivalent("road_time_p95_s", 0.05), equivalent("trip_time_mean_s", 0.01),
                        equivalent("queue_mean_cars", 0.05), at_most("gridlocked", 0), speedup(10)},
      .tables = tables()};
}

}  // namespace lodbench::traffic
