#include "runners/config/read_gates.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runners/config/declarations.hpp"
#include "runners/model/gate_kind.hpp"
#include "runners/model/records/reduction.hpp"

namespace lodbench::runner {
namespace {

Words keys_of(const GateKind& kind) {
  Words keys{"variant"};
  if (kind.has_metric) keys.insert(keys.begin(), "metric");
  if (kind.compares) keys.emplace_back("against");
  for (const Parameter& key : kind.keys) keys.push_back(key.name);
  return keys;
}

void check_groups(const Gate& gate, const std::string& place, const Source& source) {
  const std::string by = field_place(place, "by");
  if (source.is_blamed(by)) return;
  if (gate.is_grouped() && (!looks_like_reduction(gate.metric) || is_metric_pattern(gate.metric)))
    source.complain(by, "groups are of rows, so the metric must be a reduction of records, such as mean(time_s)");
  if (gate.is_grouped() && gate.text("by").empty() && gate.settings["by"]["column"].text_or("").empty())
    source.complain(by, R"(the column is missing; write "by": "zone", or "by": {"column": "time_s", "width": 300})");
  if (!gate.is_grouped() && gate.number("share"))
    source.complain(field_place(place, "share"), "this is a share of groups; add \"by\", or leave this out");
}

void check_keys(const Record& given, const Gate& gate, const std::string& place, const Source& source) {
  const GateKind& kind = *gate.kind;
  const Words keys = keys_of(kind);
  for (const auto& [key, value] : given) {
    if (key != "type" && !value.is_null() && std::ranges::find(keys, key) == keys.end()) {
      source.complain(field_place(place, key),
                      fmt::format("a gate of type {} has no {}; it takes {}", kind.name, key, joined(keys, ", ")));
    }
  }
  const auto is_given = [&](const std::string& key) {
    return !given[key].is_null() || source.is_blamed(field_place(place, key));
  };
  if (kind.has_metric && !gate.is_timed() && !is_given("metric"))
    source.complain(place, "this gate has no metric; name one");
  if (!kind.needs_one_of.empty() && std::ranges::none_of(kind.needs_one_of, is_given)) {
    source.complain(place, fmt::format("a gate of type {} needs {}", kind.name, joined(kind.needs_one_of, " or ")));
  }
  if (gate.metric == every_metric && !gate.has_margin())
    source.complain(field_place(place, "metric"), "\"*\" is only for gates with a margin; name a metric");
  if (is_metric_pattern(gate.metric) && kind.judged == Judged::along_sweep && gate.metric != every_metric &&
      gate.metric.ends_with('*'))
    source.complain(field_place(place, "metric"), "a gate along a sweep takes no pattern; name a metric");
  check_groups(gate, place, source);
  kind.check_written(gate, place, source);
}

bool check_variant(const std::string& name, const std::string& place, const Words& variants, const Source& source) {
  if (name.empty() || std::ranges::find(variants, name) != variants.end()) return true;
  source.complain(place, fmt::format("unknown variant \"{}\"; {}", shortened(name, 60), suggestion(name, variants)));
  return false;
}

void add_checks(Gate gate, const std::string& place, const Words& variants, const Source& source,
                std::vector<Gate>& bound) {
  const bool knows_variant = check_variant(gate.variant, field_place(place, "variant"), variants, source);
  if (!check_variant(gate.against, field_place(place, "against"), variants, source) || !knows_variant) return;
  const bool compares = gate.kind->compares;
  const bool covers_reference = gate.kind->covers_reference(variants.size());
  if (compares && gate.against.empty()) gate.against = variants[0];

  const std::size_t earlier = bound.size();
  for (const std::string& variant : variants) {
    const bool applies = gate.variant.empty() ? covers_reference || variant != variants[0] : variant == gate.variant;
    if (!applies || (compares && variant == gate.against)) continue;
    bound.push_back(gate);
    bound.back().variant = variant;
  }
  if (bound.size() == earlier) {
    source.complain(
        place,
        fmt::format(
            R"(there is nothing to compare with "{}"; list or name another variant, or set "gates": [] to only measure)",
            gate.against));
  }
}

}  // namespace

std::vector<Gate> read_gates(const List& given, const std::string& place, const Words& variants, GateKinds kinds,
                             const Source& source) {
  std::vector<Gate> bound;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const std::optional<Gate> gate = gate_from_record(given[i].fields(), kinds);
    if (gate) {
      check_keys(given[i].record(), *gate, item_place(place, i), source);
      if (!variants.empty()) add_checks(*gate, item_place(place, i), variants, source, bound);
    } else if (given[i].is_record() && !source.is_blamed(item_place(place, i) + ".type")) {
      source.complain(item_place(place, i),
                      "this gate has no type; give one of " + joined(gate_type_names(kinds), ", "));
    }
  }

  return bound;
}

std::vector<Gate> read_baseline_gates(const List& given, Words variants, GateKinds kinds, const Source& source) {
  for (std::size_t i = 0; i < given.size(); ++i) {
    const std::optional<Gate> gate = gate_from_record(given[i].fields(), kinds);
    if ((gate && !gate->kind->compares) || !given[i]["against"].is_null()) {
      source.complain(item_place("baseline.gates", i),
                      "these gates all compare with the baseline; move this one to the config's own gates");
    } else if (gate && (gate->is_grouped() || !gate->kind->recipes(*gate).empty())) {
      source.complain(item_place("baseline.gates", i),
                      "a baseline holds no rows and no groups; gate a reduction of all the rows");
    } else if (gate && gate->is_timed() && gate->settings.size() > 1) {
      source.complain(item_place("baseline.gates", i),
                      "a baseline holds only the typical speed-up in CPU time; give min alone");
    }
  }
  if (!variants.empty()) variants.insert(variants.begin(), std::string(baseline_name));
  return read_gates(given, "baseline.gates", variants, kinds, source);
}

std::vector<Gate> read_default_gates(const ScenarioInfo& scenario, const List& defaults, const Words& variants,
                                     GateKinds kinds, const Source& source) {
  std::vector<Gate> bound;
  // A scenario that has one variant by default is often run alone, against a baseline.
  if (variants.empty() || (variants.size() == 1 && scenario.default_variants.size() == 1)) return bound;
  for (const Value& given : defaults) {
    const std::optional<Gate> gate = gate_from_record(given.fields(), kinds);
    const auto is_listed = [&variants](const std::string& name) {
      return name.empty() || std::ranges::count(variants, name) > 0;
    };
    // A default that is about a variant which the config leaves out does not apply.
    if (gate && is_listed(gate->variant) && is_listed(gate->against))
      add_checks(*gate, "gates (the defaults)", variants, source, bound);
  }
  return bound;
}

}  // namespace lodbench::runner
