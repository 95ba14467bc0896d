// The keys of a config, declared in the same way as a scenario's parameters.
#pragma once

#include "core/support/text/words.hpp"
#include "lodbench/scenario.hpp"

namespace lodbench::runner {

inline constexpr int config_format_version = 1;

inline constexpr std::size_t most_points = 10'000;
inline constexpr double most_replicates = 1e6;
inline constexpr double largest_seed = 9e15;

/// The record of a scenario's parameters.
Parameter params_declaration(const ScenarioInfo& scenario);

/// A list of gates. Any metric is accepted if `metrics` is empty.
Parameter gates_declaration(Words metrics);

/// The whole config. Without a scenario, the parts that depend on it accept anything.
Parameter config_declaration(const Words& scenario_names, const ScenarioInfo* scenario);

}  // namespace lodbench::runner
