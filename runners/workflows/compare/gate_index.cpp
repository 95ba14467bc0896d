#include "runners/workflows/compare/gate_index.hpp"

#include <algorithm>

#include "runners/gates/kinds.hpp"

namespace lodbench::runner {
namespace {

Check check_on_column(Gate gate, const Column& column) {
  // A gate on every metric leaves each timing free to improve.
  if (gate.metric == every_metric && gate.kind == &equivalent_gate() && column.sense != Sense::plain) {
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
  if (column.sense != Sense::shown_only && column.name != every_metric) {
    const std::vector<std::size_t> covering = find(group, std::string(every_metric));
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
  const auto is_own = [&](std::size_t i) { return gates_[i].metric != every_metric || column.name == every_metric; };
  const bool has_own_margin =
      std::ranges::any_of(found, [&](std::size_t i) { return is_own(i) && gates_[i].has_margin(); });
  std::vector<Check> checks;
  for (const std::size_t i : found) {
    if (is_own(i) || !has_own_margin) checks.push_back(check_on_column(gates_[i], column));
  }
  return checks;
}

}  // namespace lodbench::runner
