// Which checks a comparison of samples makes.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "runners/config/conform.hpp"
#include "runners/config/declarations.hpp"
#include "runners/config/read_gates.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/workflows/compare/gate_index.hpp"
#include "runners/workflows/compare/match.hpp"

namespace lodbench::runner {
namespace {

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

std::string why_unused(const Gate& gate, const SampleSet& set) {
  Words variants;
  std::set<std::string> metrics;
  bool has_variant = false;
  for (const Group& group : set.groups) {
    const Words reaching = variants_reaching(group.name);
    if (reaching.size() > 1) variants.push_back(group.name);
    if (reaching.size() > 2) variants.push_back(reaching.back());
    if (std::ranges::find(reaching, gate.variant) == reaching.end()) continue;
    has_variant = true;
    for (const Column& column : group.columns) metrics.insert(column.name);
  }
  if (!has_variant) {
    return fmt::format(
        R"({} has no benchmark or variant "{}"; {})", set.file, gate.variant,
        variants.empty() ? R"(its runs have no name, so leave out "variant")" : suggestion(gate.variant, variants));
  }
  return fmt::format(R"({} has no metric "{}"{}; {})", set.file, gate.metric,
                     gate.variant.empty() ? "" : " in \"" + gate.variant + "\"",
                     suggestion(gate.metric, {metrics.begin(), metrics.end()}));
}

}  // namespace

std::vector<Gate> gates_of(const MatchSettings& settings) {
  const Gate usual{
      .kind = &equivalent_gate(),
      .metric = std::string(every_metric),
      .settings = {{"rel", settings.rel || settings.abs ? settings.rel : usual_margin}, {"abs", settings.abs}}};
  return settings.gates.value_or(std::vector{usual});
}

std::vector<Check> checks_for(const Group& group, const MatchSettings& settings) {
  const GateIndex index(gates_of(settings));
  std::vector<Check> checks;
  for (const Column& column : group.columns)
    std::ranges::move(index.checks_for(group.name, column), std::back_inserter(checks));
  return checks;
}

std::optional<std::set<std::string>> metrics_in_gates(const MatchSettings& settings) {
  std::set<std::string> needed;
  for (const Gate& gate : gates_of(settings)) needed.insert(lower_case(gate.metric));
  if (std::ranges::any_of(needed, is_metric_pattern)) return std::nullopt;
  for (const auto& [old_name, new_name] : settings.aliases) {
    if (needed.contains(lower_case(new_name))) needed.insert(lower_case(old_name));
  }
  return needed;
}

void report_unused_gates(const SampleSet& set, const MatchSettings& settings, Problems& problems) {
  if (!settings.gates) return;
  const GateIndex index(*settings.gates);
  std::vector<bool> is_used(settings.gates->size());
  for (const Group& group : set.groups) {
    for (const Column& column : group.columns) {
      for (const std::size_t position : index.reaching(group.name, column)) is_used[position] = true;
    }
  }
  for (std::size_t i = 0; i < is_used.size(); ++i) {
    if (!is_used[i]) problems.add({settings.gates_file, "", why_unused((*settings.gates)[i], set)});
  }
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
