// From the gates as written to one Gate for each check.
#pragma once

#include <vector>

#include "lodbench/scenario.hpp"
#include "runners/model/gate.hpp"
#include "runners/model/source.hpp"

namespace lodbench::runner {

/// `given` conforms to `gates_declaration`. The first of `variants` is the reference. If there are none, the gates
/// are only checked in themselves.
std::vector<Gate> read_gates(const List& given, const std::string& place, const Words& variants, GateKinds kinds,
                             const Source& source);

/// Each applies to every variant, against the baseline.
std::vector<Gate> read_baseline_gates(const List& given, Words variants, GateKinds kinds, const Source& source);

std::vector<Gate> read_default_gates(const ScenarioInfo& scenario, const List& defaults, const Words& variants,
                                     GateKinds kinds, const Source& source);

}  // namespace lodbench::runner
