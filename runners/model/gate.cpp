#include "runners/model/gate.hpp"

#include <algorithm>
#include <array>

namespace lodbench::runner {
namespace {

constexpr std::array<std::string_view, 7> type_names{"equivalent", "no_higher", "no_lower", "t_test",
                                                     "limit",      "speedup",   "exponent"};

constexpr std::array<std::pair<const char*, std::string Gate::*>, 4> text_fields{
    {{"metric", &Gate::metric}, {"variant", &Gate::variant}, {"against", &Gate::against}, {"over", &Gate::over}}};

constexpr std::array<std::pair<const char*, std::optional<double> Gate::*>, 5> number_fields{
    {{"rel", &Gate::rel}, {"abs", &Gate::abs}, {"alpha", &Gate::alpha}, {"min", &Gate::min}, {"max", &Gate::max}}};

}  // namespace

Words gate_type_names() {
  return {type_names.begin(), type_names.end()};
}

std::string gate_type_name(GateType type) {
  return std::string(type_names[static_cast<std::size_t>(type)]);
}

stats::Margin Gate::margin() const {
  stats::Margin margin{.relative = rel.value_or(0), .absolute = abs.value_or(0)};
  if (type == GateType::no_higher) margin.sides = stats::Sides::not_higher;
  if (type == GateType::no_lower) margin.sides = stats::Sides::not_lower;
  return margin;
}

std::optional<Gate> gate_from_record(const Record& record) {
  const auto* const name = std::ranges::find(type_names, record["type"].text_or(""));
  if (name == type_names.end()) return std::nullopt;
  Gate gate{.type = static_cast<GateType>(name - type_names.begin())};
  for (const auto& [key, field] : text_fields) gate.*field = record[key].text_or("");
  for (const auto& [key, field] : number_fields) gate.*field = record[key].optional_number();
  return gate;
}

std::string misfit_gate_key(const Record& record) {
  for (const auto& [key, field] : text_fields) {
    if (!record[key].is_null() && !record[key].is_text()) return key;
  }
  for (const auto& [key, field] : number_fields) {
    if (!record[key].is_null() && !record[key].is_number()) return key;
  }
  return {};
}

Record gate_to_record(const Gate& gate) {
  Record record{{"type", gate_type_name(gate.type)}};
  for (const auto& [key, field] : text_fields) {
    if (!(gate.*field).empty()) record.append(key, gate.*field);
  }
  for (const auto& [key, field] : number_fields) {
    if (gate.*field) record.append(key, gate.*field);
  }
  return record;
}

}  // namespace lodbench::runner
