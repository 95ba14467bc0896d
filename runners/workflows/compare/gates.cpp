// Which checks a comparison of samples makes.
#include <fmt/format.h>

#include <algorithm>

#include "runners/config/declarations.hpp"
#include "runners/config/read_gates.hpp"
#include "runners/formats/json/json.hpp"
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
  if (gate.metric == every_metric && gate.type == GateType::equivalent && column.sense != Sense::plain) {
    gate.type = column.sense == Sense::rate ? GateType::no_lower : GateType::no_higher;
  }
  gate.metric = column.name;
  gate.variant = "new";
  gate.against = gate.compares_samples() ? "old" : "";
  return {.gate = gate, .family = column.sense == Sense::plain ? Family::fidelity : Family::timing};
}

}  // namespace

std::vector<Check> checks_for(const Group& group, const MatchSettings& settings) {
  const Gate usual{.metric = std::string(every_metric),
                   .rel = settings.rel || settings.abs ? settings.rel : usual_margin,
                   .abs = settings.abs};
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

std::vector<Gate> read_gates_file(const std::string& path, Words& warnings, Problems& problems) {
  const std::optional<Value> document = read_json_file(path, problems);
  if (!document) return {};
  const Source source(path, problems);
  const Value conformed =
      conform(gates_declaration({}), document->is_record() ? (*document)["gates"] : *document, "gates", source);
  read_gates(conformed.items(), "gates", {}, source);

  std::vector<Gate> gates;
  for (const Value& given : conformed.items()) {
    const std::optional<Gate> gate = gate_from_record(given.fields());
    if (gate && gate->type != GateType::speedup && gate->type != GateType::exponent) {
      gates.push_back(*gate);
    } else if (gate) {
      warnings.push_back(fmt::format("Note: {}: {}, and was left out.", path,
                                     gate->type == GateType::speedup ? "a speedup gate needs interleaved runs"
                                                                     : "an exponent gate needs a sweep"));
    }
  }
  if (gates.empty() && !conformed.items().empty() && problems.empty())
    source.complain("gates", "nothing would be checked; gate a time with no_higher");
  return gates;
}

}  // namespace lodbench::runner
