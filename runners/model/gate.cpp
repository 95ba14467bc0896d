#include "runners/model/gate.hpp"

#include <algorithm>

#include "runners/model/gate_kind.hpp"
#include "runners/model/records/reduction.hpp"

namespace lodbench::runner {

bool Gate::has_margin() const {
  return kind->margin(*this).has_value();
}

stats::Margin Gate::margin() const {
  return kind->margin(*this).value_or(stats::Margin());
}

bool Gate::is_timed() const {
  return kind->judged == Judged::on_timings || (kind->judged == Judged::along_sweep && metric.empty());
}

bool Gate::compares_samples() const {
  return kind->compares && !is_timed();
}

bool is_metric_pattern(std::string_view metric) {
  return metric.find('*') != std::string_view::npos &&
         !(looks_like_reduction(metric) && metric.find_first_of("<>=") != std::string_view::npos);
}

bool pattern_matches(std::string_view pattern, std::string_view metric, bool is_counter) {
  if (pattern == every_metric) return !is_counter;
  const Words parts = split(lower_case(pattern), '*');
  const std::string name = lower_case(metric);
  if (parts.size() == 1 || !name.starts_with(parts.front())) return parts[0] == name;
  std::size_t at = parts.front().size();
  for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
    at = name.find(parts[i], at);
    if (at == std::string::npos) return false;
    at += parts[i].size();
  }
  return std::string_view(name).substr(at).ends_with(parts.back());
}

std::optional<Gate> gate_from_record(const Record& record, GateKinds kinds) {
  const auto kind = std::ranges::find(kinds, record["type"].text_or(""), &GateKind::name);
  if (kind == kinds.end()) return std::nullopt;
  Gate gate{*kind, record["metric"].text_or(""), record["variant"].text_or(""), record["against"].text_or("")};
  for (const Parameter& key : gate.kind->keys) {
    if (!record[key.name].is_null()) gate.settings.append(key.name, record[key.name]);
  }
  return gate;
}

Record gate_to_record(const Gate& gate) {
  Record record{{"type", gate.kind->name}};
  if (!gate.metric.empty()) record.append("metric", gate.metric);
  if (!gate.variant.empty()) record.append("variant", gate.variant);
  if (!gate.against.empty()) record.append("against", gate.against);
  for (const auto& [key, value] : gate.settings) {
    if (!value.is_null()) record.append(key, value);
  }
  return record;
}

}  // namespace lodbench::runner
