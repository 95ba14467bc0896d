// What the scenario declares.
#include "lodbench/perception.hpp"
#include "scenarios/common/allocators.hpp"
#include "scenarios/common/gates.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/market/market.hpp"
#include "scenarios/market/scene.hpp"

namespace lodbench::market {
namespace {

Parameter budgets() {
  const auto budget = [](const char* name, const char* help) {
    return Parameter::integer(name, help).between(0, 1e12);
  };
  return Parameter::record(
             "budgets",
             "For a frame, in declared units; cpu is in nanoseconds with costs. All but cpu are unlimited without one",
             {budget("cpu", "A person at full detail takes 312").with_default(15'000),
              budget("memory", "A person at full detail takes 13, and a parked thing 16"),
              budget("network", "An update takes 24"), budget("paths", "An update on errands takes 16")})
      .with_default(Record{});
}

Parameter perception() {
  const lod::PerceptionSettings usual;
  const auto number = [](const char* name, const char* help, float value) {
    return Parameter(Parameter::number(name, help).between(0, 1000).with_default(decimal_of(value)));
  };
  return Parameter::record(
             "perception", "For the traders: the constants of the criticality model",
             {number("saturation_distance", "Within it, all of a person's detail shows", 16).in("m").above(0),
              number("anticipation", "How much what is near but unseen matters", 1e-4F),
              number("memory_weight", "How much it matters to drop what is remembered", 10),
              number("glance_rate", "How fast attention follows what is seen", usual.glance_rate).in("1/s"),
              number("focus_rate", "The same, for what stays in the middle of the view", usual.focus_rate).in("1/s"),
              number("glance_weight", "In an entity's bid for attention", usual.glance_weight),
              number("focus_weight", "Likewise", usual.focus_weight),
              number("ambient_load", "The bids of everything else", usual.ambient_load).above(0),
              number("memorizing_rate", "How fast memory follows attention", usual.memorizing_rate).in("1/s"),
              number("forgetting_rate", "How fast it fades, for each unit of load", usual.forgetting_rate).in("1/s"),
              number("return_shape", "Of the Weibull law of the time until a return", usual.return_shape)
                  .between(0.05, 1),
              number("faded_below", "An entity is retired with attention and memory below this", usual.faded_below)})
      .with_default(Record{});
}

Parameter ladder() {
  return Parameter::record(
             "ladder", "For the distance methods, which have rungs of detail and then nothing",
             {Parameter::number("reach", "For distance: how far away a person exists")
                  .in("m")
                  .above(0)
                  .at_most(1e4)
                  .with_default(39),
              Parameter::integer("trade_every", "The frames between their choices; else as for the traders")
                  .between(1, 1000),
              Parameter::number("spacing", "Each rung reaches this many times as far as the one above; else as tuned")
                  .between(1, 3),
              Parameter::number("hysteresis", "The share by which an entity may outstay its rung")
                  .between(0, 2)
                  .with_default(0.15),
              Parameter::number("behind_factor", "For frustum_fill: how many times as far the unseen count")
                  .between(1, 100)
                  .with_default(10),
              Parameter::number("margin_deg", "For frustum_fill: by how much its cone is wider on each side; else 0")
                  .between(0, 90),
              Parameter::number("hidden_factor",
                                "For frustum_fill: how many times as far those behind a stall count; else 1")
                  .between(1, 100),
              Parameter::number("unseen_factor",
                                "For frustum_fill: how many times as far again the unseen count for detail, but not "
                                "for existing; else 1")
                  .between(1, 100),
              Parameter::number("standing_factor", "The same for those who stand still; else 1").between(1, 100),
              Parameter::number(
                  "falloff",
                  "Makes the rungs the best buys, if a person's weight falls with this power of the distance. It is 1 "
                  "with animation, costs or measured audacities; else there are seven fixed rungs")
                  .between(0.25, 4)})
      .with_default(Record{});
}

Parameter foresight() {
  const auto weight = [](const char* name, const char* help, double value) {
    return Parameter(Parameter::number(name, help).between(0, 1000).with_default(value));
  };
  return Parameter::record(
      "foresight", "For the traders: a criticality that goes by apparent height, also for what may soon be seen",
      {weight("in_view", "Its weight for what is seen", 1),
       weight("hidden", "For what is in the view cone, but hidden", 0.15),
       weight("beside", "Added at the edge of the cone", 0.2),
       weight("margin", "How far outside the edge that fades to nothing, as a difference of cosines", 0.2).above(0),
       weight("behind", "For all that is outside the cone", 0.03),
       weight("readiness", "The share of those weights that buys detail for the unseen, and not just existence", 0.3)});
}

Parameter animation() {
  return Parameter::record(
      "animation", "Each update also poses a skeleton and skins a mesh, which makes a person dearer",
      {Parameter::integer("bones", "At the highest level; each of the three below has half as many")
           .between(Skeleton::fewest_bones, Skeleton::most_bones)
           .with_default(64),
       Parameter::integer("vertices", "Likewise").between(8, 1e6).with_default(2000)});
}

/// The winners of runners/microbench/trader/tune.py, for `prices` and for `frustum_fill`.
Parameter preset() {
  const Record light{{"audacities", "measured"},
                     {"trade_every", 26},
                     {"perception", Record{{"saturation_distance", 4}, {"memory_weight", 241}, {"ambient_load", 12}}},
                     {"foresight", Record{{"in_view", 0.5},
                                          {"hidden", 0.139},
                                          {"beside", 0.127},
                                          {"margin", 0.0373},
                                          {"behind", 0.0276},
                                          {"readiness", 0.0261}}},
                     {"ladder", Record{{"trade_every", 13},
                                       {"falloff", 1.45},
                                       {"hysteresis", 0.112},
                                       {"behind_factor", 1.78},
                                       {"margin_deg", 1.76},
                                       {"unseen_factor", 17.1},
                                       {"standing_factor", 7.04}}}};
  const Record dear{
      {"audacities", "measured"},
      {"trade_every", 7},
      {"perception",
       Record{{"saturation_distance", 4}, {"anticipation", 0}, {"memory_weight", 3.26}, {"ambient_load", 515}}},
      {"foresight", Record{{"in_view", 0.5},
                           {"hidden", 0.081},
                           {"beside", 0.13},
                           {"margin", 0.281},
                           {"behind", 0.00999},
                           {"readiness", 0.00973}}},
      {"ladder", Record{{"trade_every", 3},
                        {"falloff", 0.992},
                        {"hysteresis", 0.113},
                        {"behind_factor", 8.42},
                        {"margin_deg", 7.18},
                        {"unseen_factor", 20},
                        {"standing_factor", 3.18}}}};
  return Parameter::choice("preset", "Tunes all methods for measured time: for people without animation, or with it",
                           {"light", "dear"})
      .with_presets({{"light", light}, {"dear", dear}});
}

std::vector<Parameter> parameters() {
  const Parameter change = Parameter::record(
      "change", "",
      {Parameter::number("at_s", "From the start of the run").in("s").at_least(0).required(),
       Parameter::number("factor", "What all budgets are multiplied by from then on").between(0, 1000).required()});
  return {
      Parameter::integer("entities", "How many people there are").between(1, 1e7).with_default(500),
      Parameter::number("area_m2", "Of the square, to the nearest block of 12.5 m; else 20 for each person")
          .between(2500, 2e8),
      Parameter::integer("parked", "Things to come back to; else a tenth as many as people").between(0, 1e7),
      Parameter::integer("viewers", "Each walks an aisle of its own").between(1, 16).with_default(1),
      Parameter::record(
          "view", "What the viewers see",
          {Parameter::number("range", "How far").in("m").between(1, 1e4).with_default(60),
           Parameter::number("angle_deg", "The full angle of the view cone").between(1, 360).with_default(90)})
          .with_default(Record{}),
      Parameter::number("frames_per_s", "The frame rate").between(5, 240).with_default(30),
      Parameter::number("warmup_s", "The time before measuring, in which the square fills")
          .in("s")
          .between(0, 1e6)
          .with_default(2),
      Parameter::number("duration_s", "The measured time; a viewer's tour takes 90")
          .in("s")
          .above(0)
          .at_most(1e6)
          .with_default(88),
      preset(),
      animation(),
      costs_parameter(),
      Parameter::choice("audacities", "What all methods take the levels' faults to be; else declared",
                        {"declared", "measured"}),
      budgets(),
      Parameter::list("budget_changes", "Cuts and rises", change)
          .at_most(1e5)
          .with_default(List{Record{{"at_s", 20}, {"factor", 0.5}}, Record{{"at_s", 25}, {"factor", 1}}}),
      Parameter::integer("trade_every", "The frames between choices of levels; a change of budget forces one")
          .between(1, 1000)
          .with_default(1),
      Parameter::number("min_dwell_s", "For the traders: how long new levels are kept, if the budgets allow")
          .in("s")
          .between(0, 1000)
          .with_default(0),
      Parameter::number("target_gap", "prices stops at this gap; else 0.001, or 0.005 with several budgets")
          .between(0, 1),
      Parameter::integer("search_width", "The partial answers that prices keeps").between(1, 16384).with_default(10),
      perception(),
      foresight(),
      ladder()};
}

std::vector<Method> methods() {
  std::vector<Method> all = allocator_methods();
  all.insert(all.begin(), {"full", "Everything at full detail, whatever the budgets"});
  all.push_back({"distance", "Levels by fixed distances, whatever the budgets"});
  all.push_back({"distance_fill", "Scales those distances in each frame to spend the budgets"});
  all.push_back({"frustum_fill", "The same, with less detail outside the view cone"});
  all.push_back({"survey", "Levels at random, whatever the budgets, for calibrate"});
  return all;
}

}  // namespace

ScenarioInfo Market::info() const {
  return {
      .name = "market",
      .summary = "A marketplace on a fixed budget, in which the LOD Trader meets distance LOD",
      .parameters = parameters(),
      .methods = methods(),
      .metrics = {{"faults", "The sum of the seven below people_in_view; all count by apparent height", false, true},
                  {"people_in_view", "Those who exist and are seen"},
                  {"missing_in_view", "Empty places in view, of people and things that do not exist"},
                  {"overlaps_in_view", "People who are in each other or in a stall"},
                  {"jerks_in_view", "Sudden changes in the velocity shown, in units of 10 m/s"},
                  {"aimless_in_view", "People who were seen to walk for 3 s without getting far"},
                  {"stiffness_in_view", "With animation: how far the joints shown are out of place, in body radii"},
                  {"pops_per_s", "People and things that vanished or appeared in view"},
                  {"changes_per_s", "Those seen again after they had been dropped or drawn anew"},
                  {"leader_lost_share", "Of the time spent following: the person is unseen, replaced or aimless"},
                  {"frames_over_budget", "Frames in which any resource was over its budget"},
                  {"gap", "For the traders: the share by which the run's risk is above a proven bound; else 0"},
                  {"budget_use_mean", "Of the resource that is nearest its budget, as a share of it"},
                  {"budget_use_peak", "The highest in any frame"},
                  {"below_full_detail", "Active entities that are not at full detail"},
                  {"level_changes_per_frame", "Entities whose levels changed"},
                  {"cpu_per_frame", "Declared units spent", true},
                  {"updates_per_frame", "People who were updated", true},
                  {"active_entities", "Those that the policy considered", true},
                  {"evaluations_per_trade", "Options that a trader valued for an entity", true},
                  {"rounds_per_trade", "Its rounds of trading, or passes at a set of prices", true}},
      .default_variants = {"full", "prices", "frustum_fill"},
      .default_gates = {for_variant("prices", at_most("frames_over_budget", 0)),
                        for_variant("prices", at_most("gap", 0.005)),
                        for_variant("prices", no_higher("faults", 0.1), "frustum_fill")},
      .tables = {frames_table(), work_table()}};
}

}  // namespace lodbench::market
