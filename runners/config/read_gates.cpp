#include "runners/config/read_gates.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lodbench::runner {
namespace {

struct Keys {
  Words allowed;
  /// At least one of these must be given.
  Words needed;
};

Keys keys_of(GateType type) {
  if (type == GateType::t_test) return {{"metric", "variant", "against", "alpha"}, {}};
  if (type == GateType::limit) return {{"metric", "variant", "min", "max"}, {"min", "max"}};
  if (type == GateType::exponent) return {{"metric", "variant", "over", "max"}, {"max"}};
  if (type == GateType::speedup) return {{"variant", "against", "min"}, {"min"}};
  return {{"metric", "variant", "against", "rel", "abs"}, {"rel", "abs"}};
}

void check_keys(const Record& given, const Gate& gate, const std::string& place, const Source& source) {
  const Keys keys = keys_of(gate.type);
  const std::string type = gate_type_name(gate.type);
  for (const auto& [key, value] : given) {
    if (key != "type" && !value.is_null() && std::ranges::find(keys.allowed, key) == keys.allowed.end()) {
      source.complain(field_place(place, key),
                      fmt::format("a gate of type {} has no {}; it takes {}", type, key, joined(keys.allowed, ", ")));
    }
  }
  const auto is_given = [&](const std::string& key) {
    return !given[key].is_null() || source.is_blamed(field_place(place, key));
  };
  if (gate.type == GateType::exponent && gate.over.empty() && !source.is_blamed(field_place(place, "over")))
    source.complain(place, "a gate of type exponent needs over; name the swept size");
  if (!gate.is_timed() && !is_given("metric")) source.complain(place, "this gate has no metric; name one");
  if (!keys.needed.empty() && std::ranges::none_of(keys.needed, is_given)) {
    source.complain(place, fmt::format("a gate of type {} needs {}", type, joined(keys.needed, " or ")));
  }
  if (gate.metric == every_metric && !gate.has_margin())
    source.complain(field_place(place, "metric"), "\"*\" is only for gates with a margin; name a metric");
  if (gate.min && gate.max && *gate.min > *gate.max)
    source.complain(place, "min is above max, so nothing could pass; swap them");
  if (gate.type == GateType::speedup && gate.min && *gate.min <= 0) {
    source.complain(field_place(place, "min"), "a speed-up is above 0; 2 means twice as fast, and 0.9 nearly as fast");
  }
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
  const bool compares = gate.type != GateType::limit && gate.type != GateType::exponent;
  const bool covers_reference = gate.type == GateType::limit || (!compares && variants.size() == 1);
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

std::vector<Gate> read_gates(const List& given, const std::string& place, const Words& variants, const Source& source) {
  std::vector<Gate> bound;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const std::optional<Gate> gate = gate_from_record(given[i].fields());
    if (gate) {
      check_keys(given[i].record(), *gate, item_place(place, i), source);
      if (!variants.empty()) add_checks(*gate, item_place(place, i), variants, source, bound);
    } else if (given[i].is_record() && !source.is_blamed(item_place(place, i) + ".type")) {
      source.complain(item_place(place, i), "this gate has no type; give one of " + joined(gate_type_names(), ", "));
    }
  }

  return bound;
}

std::vector<Gate> read_baseline_gates(const List& given, Words variants, const Source& source) {
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (given[i]["type"] == Value("limit") || given[i]["type"] == Value("exponent") || !given[i]["against"].is_null()) {
      source.complain(item_place("baseline.gates", i),
                      "these gates all compare with the baseline; move this one to the config's own gates");
    }
  }
  if (!variants.empty()) variants.insert(variants.begin(), std::string(baseline_name));
  return read_gates(given, "baseline.gates", variants, source);
}

std::vector<Gate> read_default_gates(const ScenarioInfo& scenario, const Words& variants, const Source& source) {
  std::vector<Gate> bound;
  // A scenario that has one variant by default is often run alone, against a baseline.
  if (variants.empty() || (variants.size() == 1 && scenario.default_variants.size() == 1)) return bound;
  for (const Value& given : scenario.default_gates) {
    const std::optional<Gate> gate = gate_from_record(given.fields());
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
