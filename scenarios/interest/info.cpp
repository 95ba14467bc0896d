// What the interest scenario declares.
#include "scenarios/common/gates.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/interest/interest.hpp"
#include "scenarios/interest/scene.hpp"

namespace lodbench::interest {
namespace {

Parameter angle_parameter(std::string help) {
  return Parameter::number("min_solid_angle_sr", std::move(help)).in("sr").between(0, 12.566370614359173);
}

Parameter pixels_parameter() {
  return Parameter::number("min_pixels", "The same, as a diameter on the screen").between(0, 1e6);
}

std::vector<Parameter> parameters() {
  Parameter position = Parameter::list("position", "Two numbers, or three",
                                       Parameter::number("coordinate", "").in("m").between(-1e8, 1e8))
                           .between(2, 3);
  Parameter query = Parameter::record(
      "query", "",
      {std::move(position).required(), angle_parameter("By default the one in params"), pixels_parameter()});
  return {
      Parameter::integer("objects", "How many are generated; 50,000 by default").between(1, 5e7),
      Parameter::choice("scene", "Radii of 1 m; Pareto radii from 0.5 to 200 m; or those, in towns",
                        {"uniform", "heavy_tailed", "clustered"})
          .with_default("uniform"),
      Parameter::integer("dimensions", "A square or a cube").between(2, 3).with_default(2),
      Parameter::number("world_size", "Its side. By default 50,000 objects have 1 km², or a cube of 300 m")
          .in("m")
          .between(1, farthest_m),
      Parameter::path("objects_file", "Your own objects, which stand still: a CSV with x, y, z and radius"),
      Parameter::number("moving_share", "The share of the objects that move all the time")
          .between(0, 1)
          .with_default(0),
      Parameter::number("object_speed", "Their speed").in("m/s").between(0, 1e4).with_default(1.5),
      Parameter::number("changing_share", "The share that jump, are resized, vanish or appear in each frame")
          .between(0, 1)
          .with_default(0),
      Parameter::integer("queriers", "How many wander among the objects; 50 by default").between(1, 1e6),
      Parameter::number("querier_speed", "Their speed").in("m/s").between(0, 1e4).with_default(1.5),
      angle_parameter("They ask for the objects that cover at least this; 4π/1000 by default"),
      pixels_parameter(),
      Parameter::number("screen_height_px", "For min_pixels").between(1, 1e6).with_default(1080),
      Parameter::number("field_of_view_deg", "For min_pixels: from the top of the screen to its bottom")
          .between(1, 179)
          .with_default(60),
      Parameter::list("queries", "Your own queriers, which stand still", std::move(query)).between(1, 1e6),
      Parameter::number("frame_s", "The time between queries").in("s").between(1e-3, 1e3).with_default(0.1),
      Parameter::number("warmup_s", "Time before measuring starts").in("s").between(0, 1e6).with_default(0),
      Parameter::number("duration_s", "The measured time").in("s").above(0).at_most(1e6).with_default(5),
      Parameter::integer("branching", "For the trees: the most children of a node").between(3, 64).with_default(10),
      Parameter::boolean("bulk_build", "For bvh and bvh++: false inserts the objects one by one, and never rebuilds")
          .with_default(true),
      Parameter::number("hysteresis", "For cuts: an object leaves only this share farther than where it would enter")
          .between(0, 10)
          .with_default(0),
      Parameter::integer("servers", "For distributed: they share the ground as a grid")
          .between(1, 1024)
          .with_default(16),
      Parameter::number("max_drift",
                        "For distributed: how wrong a predicted position may get. Above 0, results may be wrong too")
          .in("m")
          .between(0, 1e6)
          .with_default(0),
      Parameter::number("range", "For distance; by default the one that gives as many objects at the start")
          .in("m")
          .between(0, 1e8)};
}

std::vector<Metric> metrics() {
  return {{"results_per_query", "Objects that a querier has in a frame"},
          {"changes_per_query", "Additions and removals from one frame to the next"},
          {"wrong_results", "Objects missing or extra against brute force, over all queriers and frames, warm-up too"},
          {"solid_angle_share", "The results' share of the summed solid angles of all objects, in the last frame"},
          {"nearest_share", "The share that as many of the nearest objects would have"},
          {"nearest_needed_ratio",
           "The nearest objects needed for the same share as the results, over the number of results"},
          {"aggregation_efficiency",
           "For distributed: the share of the objects from other servers that some querier wants; 1 if there are none"},
          {"comparisons_per_query", "Nodes and objects tested, for a querier in a frame", true, true},
          {"comparisons_per_result", "The same, for each object that it has, or for one if it has fewer", true},
          {"servers_contacted", "For distributed: the other servers that a server queries", true},
          {"global_tree_objects", "The objects in a server's global tree", true},
          {"position_updates", "Corrections sent to subscribers whose prediction had drifted", true},
          {"migrations", "Objects that moved to another server", true},
          {"messages", "Messages among the servers and the discovery service", true},
          {"bytes", "Their size", true}};
}

}  // namespace

ScenarioInfo Interest::info() const {
  return {.name = "interest",
          .summary = "Queries for everything that looks bigger than some solid angle",
          .parameters = parameters(),
          .methods = {{"brute_force", "Tests every object, in SIMD lanes"},
                      {"bvh", "A tree whose nodes are tested as the balls round them"},
                      {"bvh++", "The same tree, tested by each node's largest object at its nearest place"},
                      {"size_classes", "A packed SIMD tree for each class of sizes"},
                      {"cuts", "Standing queries, which keep their place in the tree and report changes"},
                      {"distributed", "Space servers, which send each other one aggregated standing query"},
                      {"distance", "The baseline and the control: everything within a range"}},
          .metrics = metrics(),
          .default_variants = {"brute_force", "size_classes"},
          .default_gates = {at_most("wrong_results", 0), at_least("results_per_query", 0.01), speedup(2)},
          .tables = {queries_table()}};
}

}  // namespace lodbench::interest
