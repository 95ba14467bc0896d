#include "runners/workflows/compare/gate_index.hpp"

#include <algorithm>

#include "runners/gates/kinds.hpp"

namespace lodbench::runner {
namespace {

Check check_on_column(Gate gate, const Column& column) {
  // A pattern leaves each timing free to improve.
  if (is_metric_pattern(gate.metric) && gate.metric != column.name && gate.kind == &equivalent_gate() &&
      column.sense != Sense::plain) {
    gate.kind = column.sense == Sense::rate ? &no_lower_gate() : &no_higher_gate();
  }
  gate.metric = column.name;
  gate.variant = "new";
  gate.against = gate.compares_samples() ? "old" : "";
  return {.gate = gate, .family = column.sense == Sense::plain ? Family::fidelity : Family::timing};
}

}  // namespace

Words variants_reaching(const std::string& group) {
  Words variants{""};
  for (std::size_t start = 0; start < group.size(); ++start) {
    if (start == 0 || group[start - 1] == '/') variants.push_back(group.substr(start));
  }
  return variants;
}

GateIndex::GateIndex(std::vector<Gate> gates) : gates_(std::move(gates)) {
  for (std::size_t i = 0; i < gates_.size(); ++i)
    positions_[{lower_case(gates_[i].metric), gates_[i].variant}].push_back(i);
  for (const Gate& gate : gates_) {
    if (is_metric_pattern(gate.metric)) patterns_.insert(lower_case(gate.metric));
  }
}

std::vector<std::size_t> GateIndex::find(const std::string& group, const std::string& metric) const {
  std::vector<std::size_t> found;
  for (const std::string& variant : variants_reaching(group)) {
    if (const auto entry = positions_.find({metric, variant}); entry != positions_.end())
      found.insert(found.end(), entry->second.begin(), entry->second.end());
  }
  return found;
}

std::vector<std::size_t> GateIndex::reaching(const std::string& group, const Column& column) const {
  std::vector<std::size_t> found = find(group, lower_case(column.name));
  for (const std::string& pattern : patterns_) {
    if ((column.sense == Sense::shown_only && pattern == every_metric) || pattern == lower_case(column.name) ||
        !pattern_matches(pattern, column.name, false))
      continue;
    const std::vector<std::size_t> covering = find(group, pattern);
    found.insert(found.end(), covering.begin(), covering.end());
  }
  std::ranges::sort(found);
  return found;
}

bool GateIndex::names(const std::string& group, const Column& column) const {
  return !find(group, lower_case(column.name)).empty();
}

std::vector<Check> GateIndex::checks_for(const std::string& group, const Column& column) const {
  const std::vector<std::size_t> found = reaching(group, column);
  const auto closeness = [&](std::size_t i) {
    if (lower_case(gates_[i].metric) == lower_case(column.name)) return 2;
    return gates_[i].metric == every_metric ? 0 : 1;
  };
  int closest_margin = 0;
  for (const std::size_t i : found)
    closest_margin = std::max(closest_margin, gates_[i].has_margin() ? closeness(i) : 0);
  std::vector<Check> checks;
  for (const std::size_t i : found) {
    if (!gates_[i].has_margin() || closeness(i) == closest_margin) checks.push_back(check_on_column(gates_[i], column));
  }
  return checks;
}

}  // namespace lodbench::runner
