// The commands that help to write a config: list, describe, init, validate and schema.
#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/encoding.hpp"
#include "runners/config/conform.hpp"
#include "runners/config/declarations.hpp"
#include "runners/config/overrides.hpp"
#include "runners/config/params.hpp"
#include "runners/config/read_config.hpp"
#include "runners/config/schema.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/report/columns.hpp"
#include "runners/workflows/workflows.hpp"

namespace lodbench::runner {
namespace {

const ScenarioInfo* chosen_scenario(Session& session) {
  const std::span<const ScenarioInfo> infos = session.catalogue.infos();
  conform(Parameter::choice("scenario", "", names_of(infos)), session.options.scenario, "",
          Source("lodbench", session.problems));
  return find_named(infos, session.options.scenario);
}

void print_rows(std::ostream& out, std::string_view heading, const std::vector<Words>& rows) {
  if (rows.empty()) return;
  out << '\n' << heading << '\n';
  for (const std::string& line : aligned(rows)) out << "  " << line << '\n';
}

void add_parameter_rows(std::vector<Words>& rows, const std::string& prefix, const std::vector<Parameter>& parameters,
                        const std::vector<Parameter>& outermost) {
  Words repeated;
  for (const Parameter& parameter : parameters) {
    const Parameter* outer = prefix.empty() ? nullptr : find_named(outermost, parameter.name);
    if (outer != nullptr && outer->help == parameter.help) {
      repeated.push_back(parameter.name);
      continue;
    }
    std::string accepted = expectation(parameter);
    if (parameter.is_required) accepted += "; required";
    if (!parameter.default_value.is_null() && parameter.default_value != Value(Record()))
      accepted += "; default " + to_json_line(parameter.default_value);
    rows.push_back({prefix + parameter.name, parameter.help});
    rows.push_back({"", "(" + accepted + ")"});
    if (parameter.kind == Parameter::Kind::record || parameter.kind == Parameter::Kind::path)
      add_parameter_rows(rows, prefix + parameter.name + ".", parameter.parts, outermost);
    if (parameter.kind == Parameter::Kind::list && parameter.parts[0].kind == Parameter::Kind::record) {
      add_parameter_rows(rows, prefix + parameter.name + "[].", parameter.parts[0].parts, outermost);
    }
  }
  if (!repeated.empty()) rows.push_back({prefix + "*", "Its own " + shortened(joined(repeated, ", "), 90)});
}

/// The parameters as JSON, each under its help. Those that are not set are comments, ready to be switched on.
std::string commented_params(const ScenarioInfo& scenario, const Record& params) {
  Words entries;
  std::size_t left = params.size();
  // Those that are given come last, so that any other can be uncommented without a comma going missing.
  std::vector<Parameter> parameters = scenario.parameters;
  std::ranges::stable_partition(parameters,
                                [&params](const Parameter& one) { return params.find(one.name) == nullptr; });
  for (const Parameter& parameter : parameters) {
    const Value* given = params.find(parameter.name);
    const std::string unit = parameter.unit.empty() ? "" : " (" + parameter.unit + ")";
    const bool has_comma = given != nullptr && --left > 0;
    entries.push_back(fmt::format(
        "    // {}{}\n    {}\"{}\": {}{}\n", parameter.help, unit, given != nullptr ? "" : "// ", parameter.name,
        to_json_line(given != nullptr ? *given : parameter.default_value), has_comma || given == nullptr ? "," : ""));
  }
  return "{\n" + joined(entries, "") + "  }";
}

}  // namespace

ExitCode list_command(Session& session) {
  std::vector<Words> rows;
  for (const ScenarioInfo& scenario : session.catalogue.infos()) {
    rows.push_back({scenario.name, scenario.summary});
    rows.push_back({"", "methods: " + joined(names_of(scenario.methods), ", ")});
  }
  for (const std::string& line : aligned(rows)) session.streams.out << line << '\n';
  return ExitCode::pass;
}

ExitCode describe_command(Session& session) {
  const ScenarioInfo* scenario = chosen_scenario(session);
  if (scenario == nullptr) return session.report_problems();
  std::vector<Words> methods;
  std::vector<Words> parameters;
  std::vector<Words> metrics;
  std::vector<Words> counters;
  std::vector<Words> gates;
  methods.reserve(scenario->methods.size());
  for (const Method& method : scenario->methods) methods.push_back({method.name, method.help});
  add_parameter_rows(parameters, "", scenario->parameters, scenario->parameters);
  for (const Metric& metric : scenario->metrics)
    (metric.is_counter ? counters : metrics).push_back({metric.name, metric.help});
  for (const Value& gate : scenario->default_gates) gates.push_back({to_json_line(gate)});

  std::ostream& out = session.streams.out;
  out << scenario->name << ": " << scenario->summary << '\n';
  print_rows(out, "Methods", methods);
  print_rows(out, "Parameters", parameters);
  print_rows(out, "Metrics", metrics);
  print_rows(out, "Work counters", counters);
  for (const TableInfo& table : scenario->tables) {
    std::vector<Words> columns;
    columns.reserve(table.columns.size());
    for (const TableInfo::Column& column : table.columns) columns.push_back({column.name, column.help});
    print_rows(out, fmt::format("Records: {}. {}", table.name, table.help), columns);
  }
  print_rows(out, "Default variants", {{to_json_line(scenario->default_variants)}});
  print_rows(out, "Default gates", gates);
  return ExitCode::pass;
}

ExitCode init_command(Session& session) {
  const ScenarioInfo* scenario = chosen_scenario(session);
  if (scenario == nullptr) return session.report_problems();
  const Replicates replicates;
  Value document =
      Record{{"scenario", scenario->name},
             {"seed", 1},
             {"replicates", Record{{"first", replicates.first}, {"max", replicates.max}}},
             {"params", scenario->example_params},
             {"variants", scenario->example_variants.empty() ? scenario->default_variants : scenario->example_variants},
             {"gates", scenario->default_gates}};
  Source source("init", session.problems);
  for (const std::string& override : session.options.overrides) apply_override(document, override, source);
  if (document["gates"] == Value(scenario->default_gates))
    document.record().set("gates", default_gates_for(*scenario, document["params"].fields(), {}));
  config_from(document, source, session.vocabulary());
  if (!session.problems.empty()) return session.report_problems();

  const Record params = document["params"].fields();
  document.record().set("params", Record());
  std::string text = to_json_text(document);
  constexpr std::string_view key = "\n  \"params\": ";
  session.streams.out << text.replace(text.find(key) + key.size(), 2, commented_params(*scenario, params));
  return ExitCode::pass;
}

ExitCode validate_command(Session& session) {
  const std::vector<PreparedPlan> plans = session.load_plans_with_baselines();
  if (!session.problems.empty()) return session.report_problems();
  for (const auto& [plan, sources] : plans) {
    const Config& config = plan.config;
    session.streams.out << printable(fmt::format("{}: valid; {}, {}, {}, up to {}", config.source.file(),
                                                 counted(config.points.size(), "point"),
                                                 counted(config.variants.size(), "variant"),
                                                 counted(config.gates.size() * config.points.size(), "check"),
                                                 counted(config.replicates.max, "seed")))
                        << '\n';
    for (const std::string& note : plan.points[0].setup.notes) session.streams.out << "  " << printable(note) << '\n';
  }
  return ExitCode::pass;
}

ExitCode schema_command(Session& session) {
  session.streams.out << to_json_text(config_schema(session.vocabulary()));
  return ExitCode::pass;
}

}  // namespace lodbench::runner
