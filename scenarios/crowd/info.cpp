// What the crowd scenario declares.
#include "scenarios/common/gates.hpp"
#include "scenarios/common/obstacles.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/crowd/crowd.hpp"
#include "scenarios/crowd/measure/meter.hpp"

namespace lodbench::crowd {
namespace {

Parameter level(std::string name, std::string help) {
  return Parameter::number(std::move(name), std::move(help)).between(0, 1);
}

Parameter lod_parameter() {
  const lod::RatePolicy usual;
  return Parameter::record(
             "lod", "For update_rate: the share of the frames in which an agent decides. In view it is 1",
             {level("outside_frustum", "In range, but outside the view cone").with_default(usual.outside_frustum_level),
              level("occluded", "In the view cone, but behind an obstacle").with_default(usual.occluded_level),
              Parameter::number("halving_distance", "Out of range, outside_frustum is halved for each such distance")
                  .in("m")
                  .between(1e-3, 1e6)
                  .with_default(usual.halving_distance),
              Parameter::number("approaching_factor", "Multiplies the level of an unseen agent that comes closer")
                  .between(1, 1000)
                  .with_default(usual.approaching_factor),
              level("receding_factor", "Multiplies that of one that does not").with_default(usual.receding_factor),
              Parameter::number("min_rate", "The floor, also under lod_rings")
                  .between(1e-3, 1)
                  .with_default(usual.min_rate),
              Parameter::number("margin",
                                "Agents count as this much larger, so that they have settled when they are seen")
                  .in("m")
                  .between(0, 1e6)
                  .with_default(10),
              Parameter::number("hysteresis", "A level falls only this far past the place where it would rise again")
                  .in("m")
                  .between(0, 1e6)
                  .with_default(usual.hysteresis)})
      .with_default(Record{});
}

Parameter lod_rings_parameter() {
  Parameter ring = Parameter::record("ring", "",
                                     {Parameter::number("radius", "").in("m").between(0, 1e7).required(),
                                      level("rate", "The share of the frames in which its agents decide").required()});
  return Parameter::list("lod_rings",
                         "For update_rate: rings round each viewer, from the inside out, instead of lod's levels",
                         std::move(ring))
      .between(1, 100);
}

Parameter density_parameter() {
  return Parameter::record(
             "density",
             "For density: speed falls in a straight line with the share of an agent's cell that others cover",
             {Parameter::number("step_s", "Its long step").in("s").between(1e-4, 1e4).with_default(4),
              Parameter::number("cell_radii", "A cell's side, in radii of the largest agent")
                  .between(1, 1000)
                  .with_default(8),
              Parameter::number("jam_coverage", "The coverage at which the line reaches 0")
                  .between(1e-3, 1000)
                  .with_default(0.25),
              level("slowest_share", "The floor, as a share of the preferred speed").with_default(0.35)})
      .with_default(Record{});
}

Parameter proxy_parameter() {
  return Parameter::record(
             "proxy", "For proxy: how agents out of view are delayed",
             {Parameter::number("place_radii",
                                "The side of a place and the length of a leg, in radii of the typical agent")
                  .between(10, 40)
                  .with_default(20),
              Parameter::boolean("crowding", "Whether the others in its place slow an agent down").with_default(true),
              Parameter::boolean("queues", "Whether agents wait for their turn at doors and other necks")
                  .with_default(true)})
      .with_default(Record{});
}

std::vector<Parameter> parameters() {
  std::vector<Parameter> all{preset_parameter()};
  const auto add = [&all](const std::vector<Parameter>& more) { all.insert(all.end(), more.begin(), more.end()); };
  add(layout_parameters());
  add({own_agents_parameter(), obstacles_parameter()});
  add(level_parameters());
  add({Parameter::choice("avoidance", "How agents avoid each other. 3D has orca alone", {"orca", "hrvo", "rvo", "vo"})
           .with_default("orca"),
       Parameter::boolean("waypoints", "Whether agents steer round obstacles that hide their goal").with_default(true),
       Parameter::number("time_step_s", "The length of a frame").in("s").between(1e-4, 1e3).with_default(0.25),
       Parameter::number("warmup_s", "Time before measuring starts. Arrivals count from each agent's start")
           .in("s")
           .between(0, 1e7)
           .with_default(0),
       Parameter::number("duration_s",
                         "The measured time, which ends early once all have arrived. By default ten times the longest "
                         "unhindered trip, or 60 s for wanderers")
           .in("s")
           .above(0)
           .at_most(1e7),
       Parameter::integer("overlap_every",
                          "Frames between counts of the overlaps. Keep it odd, or it samples the rates unevenly")
           .between(1, 1e6)
           .with_default(1)});
  add(kind_parameters(true));
  add(viewer_parameters());
  add({lod_parameter(), lod_rings_parameter(), density_parameter(), proxy_parameter()});
  return all;
}

std::vector<Metric> metrics() {
  std::vector<Metric> all = meter_metrics();
  all.push_back({"agent_updates", "Velocities chosen", true});
  all.push_back({"neighbors_avoided", "The neighbours that those choices took into account", true});
  all.push_back({"infeasible_updates", "Choices in which no velocity was clear of every neighbour", true});
  all.push_back(
      {"sight_tests", "Lines of sight tested for routes and by proxy; on a level, also portals searched", true});
  all.push_back({"proxy_events", "Legs that agents began by proxy", true});
  all.push_back({"handovers", "Agents that proxy handed to the full model on their way", true});
  return all;
}

}  // namespace

ScenarioInfo CrowdScenario::info() const {
  return {.name = "crowd",
          .summary = "Agents that avoid each other in the open, among polygons, or on the floors of a level",
          .parameters = parameters(),
          .methods = {{"full", "Every agent avoids in every frame, with a SIMD lane for each"},
                      {"scalar", "The same, bit for bit, without SIMD"},
                      {"update_rate", "Agents decide as often as they matter to the viewers, and coast in between"},
                      {"density", "Agents walk through each other in long steps, more slowly where it is crowded"},
                      {"proxy", "Out of view an agent is a few events along its route, delayed by crowds and doors"},
                      {"no_avoidance", "The control: agents ignore each other"}},
          .metrics = metrics(),
          .default_variants = {"full", "update_rate"},
          .default_gates = {equivalent("view_speed_mean", 0.05), no_higher("view_overlaps_per_agent", 0.1),
                            at_least("view_agents", 0.1), speedup(1.5)},
          .tables = logbook_tables()};
}

}  // namespace lodbench::crowd
