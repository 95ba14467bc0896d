#include "runners/config/declarations.hpp"

#include "runners/model/gate_kind.hpp"

namespace lodbench::runner {
namespace {

Parameter name_from(std::string name, std::string help, Words choices) {
  return choices.empty() ? Parameter::text(std::move(name), std::move(help))
                         : Parameter::choice(std::move(name), std::move(help), std::move(choices));
}

/// A text with choices, which `conform` lets be a reduction or a pattern too.
Parameter metric_from(std::string name, std::string help, Words metrics) {
  Parameter metric = Parameter::text(std::move(name), std::move(help));
  metric.choices = std::move(metrics);
  return metric;
}

Parameter params_or_any(const ScenarioInfo* scenario) {
  return scenario != nullptr ? params_declaration(*scenario) : Parameter::any("params", "The scenario's parameters");
}

Parameter variants_declaration(const ScenarioInfo* scenario) {
  const Parameter method =
      name_from("method", "How to simulate", scenario != nullptr ? names_of(scenario->methods) : Words());
  const Parameter variant =
      Parameter::record("variant", "A method with a name and parameters of its own",
                        {Parameter::text("name", "Its name in gates and reports; the method's by default"), method,
                         params_or_any(scenario)});
  return Parameter::list("variants", "What to run. The first is the reference",
                         Parameter::one_of("variant", "A method, or an object", {method, variant}))
      .between(1, 1000);
}

Parameter replicates_declaration() {
  const auto count = [](std::string name, std::string help) {
    return Parameter::integer(std::move(name), std::move(help)).between(1, most_replicates);
  };
  return Parameter::one_of(
      "replicates", "Seeds for each variant: a number, or batches that double from first to max",
      {count("replicates", "The number of seeds"),
       Parameter::record("replicates", "Batches that double until every check is decided",
                         {count("first", "The seeds of the first batch; 64 by default"),
                          count("max", "The most seeds; 128 by default, or 8 times a first that is given")})});
}

Parameter sweep_declaration(std::string name, std::string help) {
  const Parameter value = Parameter::any("value", "A value of the parameter");
  return Parameter::one_of(
      std::move(name), std::move(help),
      {Parameter::map("sweep", "A product", Parameter::list("values", "The values to try", value).at_least(1)),
       Parameter::list("sweep", "Points", Parameter::map("point", "Parameter paths with one value each", value))
           .at_least(1)});
}

Parameter hunt_declaration() {
  const Parameter values =
      Parameter::list("choices", "The values to try", Parameter::any("value", "A value")).at_least(2);
  const Parameter range = Parameter::one_of(
      "range", "Two numbers, the lowest and the highest; any other list of values to try; or an object",
      {values, Parameter::record(
                   "range", "Either min and max, or choices",
                   {Parameter::number("min", "The lowest value"), Parameter::number("max", "The highest value"),
                    Parameter::boolean("whole", "Whether only whole numbers will do"),
                    Parameter::choice("scale", "With log, each factor of ten gets as many tries", {"linear", "log"}),
                    values})});
  return Parameter::record("hunt", "Where \"hunt\" looks for a world in which the gates fail",
                           {Parameter::map("ranges", "Parameter paths, each with its range", range).required()});
}

}  // namespace

Parameter params_declaration(const ScenarioInfo& scenario) {
  return Parameter::record("params", "The scenario's parameters", scenario.parameters).with_default(Record());
}

Words gate_type_names(GateKinds kinds) {
  Words names;
  for (const GateKind* kind : kinds) names.push_back(kind->name);
  return names;
}

Parameter gates_declaration(GateKinds kinds, Words metrics) {
  std::vector<Parameter> keys{
      Parameter::choice("type", "The kind of gate", gate_type_names(kinds)).required(),
      metric_from("metric", "What to judge: a metric, a reduction such as p99(frame_ms), or a pattern such as trip_*",
                  std::move(metrics)),
      Parameter::text("variant", "The variant to judge; by default each but the reference"),
      Parameter::text("against", "The variant to compare with; the first by default")};
  for (const GateKind* kind : kinds) {
    for (const Parameter& key : kind->keys) {
      Parameter* shared = find_named(keys, key.name);
      if (shared == nullptr) {
        keys.push_back(key);
      } else if (shared->help.find(key.help) == std::string::npos) {
        shared->help += ". " + key.help;
      }
    }
  }
  return Parameter::list("gates", "What must hold. With an empty list, the run only measures",
                         Parameter::record("gate", "One condition", std::move(keys)));
}

Parameter config_declaration(const Words& scenario_names, const ScenarioInfo* scenario, GateKinds kinds) {
  const ErrorRates rates;
  const Words metrics = scenario != nullptr ? names_of(scenario->metrics) : Words();
  return Parameter::record(
      "config", "A lodbench config",
      {Parameter::text("$schema", "The JSON Schema, for editors"),
       Parameter::integer("format_version", "Of this config; 1 by default").between(1, config_format_version),
       Parameter::text("name", "The name in reports; the file's stem by default"),
       Parameter::choice("scenario", "What to simulate", scenario_names).required(),
       Parameter::integer("seed", "The first seed. Replicate i has seed + i").between(0, largest_seed).with_default(1),
       replicates_declaration(), params_or_any(scenario), variants_declaration(scenario),
       gates_declaration(kinds, metrics),
       Parameter::list("metrics", "Reductions of records to sample, though no gate names them",
                       Parameter::text("metric", "A reduction, such as p99(frame_ms)"))
           .at_most(10'000),
       sweep_declaration("sweep", "Parameter paths with lists of values, which make a product; or a list of points"),
       Parameter::record(
           "baseline", "An accepted result that runs must not drift from",
           {Parameter::text("file", "The file that \"accept\" wrote; --baseline overrides it"),
            Parameter::boolean("allow_changed_world", "Compare with it though a map or a parameter has changed"),
            gates_declaration(kinds, metrics)}),
       Parameter::record(
           "tune", "What \"tune\" searches",
           {Parameter::text("variant", "The variant to tune; the last by default"),
            sweep_declaration("search", "The settings to try, written as a sweep").required(),
            Parameter::choice("minimize", "What the winner has least of, among those that pass", {"cost", "error"})
                .with_default("cost"),
            metric_from("cost", "A metric that stands for the cost, instead of time", metrics)}),
       hunt_declaration(),
       Parameter::record("error_rates", "The most that chance may mislead, over all batches and checks",
                         {Parameter::number("false_pass", "Passing what lies outside its margin")
                              .between(1e-12, 0.25)
                              .with_default(rates.false_pass),
                          Parameter::number("false_fail", "Failing a config that lies inside all its margins")
                              .between(1e-12, 0.25)
                              .with_default(rates.false_fail)})
           .with_default(Record()),
       Parameter::record(
           "timing", "The timing pass",
           {Parameter::integer("pairs", "Interleaved timings of each variant; 32 with a speedup gate, else 4")
                .between(0, 1e5),
            Parameter::number("slice_s", "Simulated time in each timing; chosen from the costs by default")
                .in("s")
                .above(0),
            Parameter::list("threads", "Also time one trial with each of these numbers of threads",
                            Parameter::integer("threads", "").between(1, 1024))
                .at_most(64)}),
       Parameter::one_of(
           "replay", "What report.html shows of one seed; false for nothing",
           {Parameter::boolean("replay", "Whether to record it"),
            Parameter::record(
                "replay", "What to record",
                {Parameter::integer("point", "Of the sweep; the first by default").at_least(0),
                 Parameter::list("variants", "Their names; the first three by default", Parameter::text("variant", ""))
                     .at_most(8),
                 Parameter::number("duration_s", "The simulated time, from the end of the warm-up")
                     .in("s")
                     .above(0)})}),
       Parameter::integer("max_parallel", "The most trials to run at once. With 1, each trial gets all the threads")
           .between(1, 1e5)});
}

}  // namespace lodbench::runner
