// The keys of a config, declared in the same way as a scenario's parameters.
#pragma once

#include "core/support/text/words.hpp"
#include "lodbench/scenario.hpp"
#include "runners/model/gate.hpp"

namespace lodbench::runner {

inline constexpr int config_format_version = 1;

inline constexpr std::size_t most_points = 10'000;
inline constexpr double most_replicates = 1e6;
inline constexpr double largest_seed = 9e15;

/// What a config may name.
struct Vocabulary {
  std::span<const ScenarioInfo> scenarios;
  GateKinds gate_kinds;
};

/// The record of a scenario's parameters.
Parameter params_declaration(const ScenarioInfo& scenario);

Words gate_type_names(GateKinds kinds);

/// A list of gates, with the keys of all kinds. Any metric is accepted if `metrics` is empty.
Parameter gates_declaration(GateKinds kinds, Words metrics);

/// The whole config. Without a scenario, the parts that depend on it accept anything.
Parameter config_declaration(const Words& scenario_names, const ScenarioInfo* scenario, GateKinds kinds);

}  // namespace lodbench::runner
