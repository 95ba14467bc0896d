// Which checks a comparison of samples makes.
#include <fmt/format.h>

#include <algorithm>

#include "runners/config/conform.hpp"
#include "runners/config/declarations.hpp"
#include "runners/config/read_gates.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/workflows/compare/match.hpp"

namespace lodbench::runner {
namespace {

bool applies_to(const Gate& gate, const Group& group) {
  return gate.variant.empty() || group.name == gate.variant || group.name.ends_with("/" + gate.variant);
}

bool names_column(const Gate& gate, const Column& column) {
  return lower_case(gate.metric) == lower_case(column.name);
}

Check check_of(Gate gate, const Column& column) {
  // A gate on every metric leaves each timing free to improve.
  if (gate.metric == every_metric && gate.kind == &equivalent_gate() && column.sense != Sense::plain) {
    gate.kind = column.sense == Sense::rate ? &no_lower_gate() : &no_higher_gate();
  }
  gate.metric = column.name;
  gate.variant = "new";
  gate.against = gate.compares_samples() ? "old" : "";
  return {.gate = gate, .family = column.sense == Sense::plain ? Family::fidelity : Family::timing};
}

std::vector<Gate> read_gates_file(const std::string& path, Words& warnings, Problems& problems) {
  const std::optional<Value> document = read_json_file(path, problems);
  if (!document) return {};
  const Source source(path, problems);
  const Value conformed = conform(gates_declaration(gate_kinds(), {}),
                                  document->is_record() ? (*document)["gates"] : *document, "gates", source);
  read_gates(conformed.items(), "gates", {}, gate_kinds(), source);

  std::vector<Gate> gates;
  for (const Value& given : conformed.items()) {
    const std::optional<Gate> gate = gate_from_record(given.fields(), gate_kinds());
    if (!gate) continue;
    const Judged judged = gate->kind->judged;
    if (judged != Judged::on_timings && judged != Judged::along_sweep) {
      gates.push_back(*gate);
      continue;
    }
    const std::string& type = gate->kind->name;
    warnings.push_back(fmt::format("Note: {}: {} {} gate needs {}, and was left out.", path,
                                   type.find_first_of("aeiou") == 0 ? "an" : "a", type,
                                   judged == Judged::on_timings ? "interleaved runs" : "a sweep"));
  }
  if (gates.empty() && !conformed.items().empty() && problems.empty())
    source.complain("gates", "nothing would be checked; gate a time with no_higher");
  return gates;
}

}  // namespace

std::vector<Check> checks_for(const Group& group, const MatchSettings& settings) {
  const Gate usual{
      .kind = &equivalent_gate(),
      .metric = std::string(every_metric),
      .settings = {{"rel", settings.rel || settings.abs ? settings.rel : usual_margin}, {"abs", settings.abs}}};
  const std::vector<Gate> gates = settings.gates.value_or(std::vector{usual});
  std::vector<Check> checks;
  for (const Column& column : group.columns) {
    const auto is_own = [&](const Gate& gate) { return applies_to(gate, group) && names_column(gate, column); };
    const bool has_own_margin =
        std::ranges::any_of(gates, [&](const Gate& gate) { return is_own(gate) && gate.has_margin(); });
    for (const Gate& gate : gates) {
      const bool covers = gate.metric == every_metric && applies_to(gate, group) && !has_own_margin &&
                          column.sense != Sense::shown_only;
      if (is_own(gate) || covers) checks.push_back(check_of(gate, column));
    }
  }
  return checks;
}

MatchSettings match_settings(const Options& options, Words& warnings, Problems& problems) {
  MatchSettings settings{
      .rel = options.rel, .abs = options.abs, .aliases = options.aliases, .unpaired = options.unpaired};
  if (!options.gates) return settings;
  if (options.rel || options.abs)
    problems.add({"--gates", "", "the file gives the margins; leave out --rel and --abs"});
  settings.gates = read_gates_file(*options.gates, warnings, problems);
  settings.gates_file = *options.gates;
  return settings;
}

}  // namespace lodbench::runner
