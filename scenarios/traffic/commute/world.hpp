// Traffic with demand, as it stands in configs: its parameters and defaults, and the world that they give.
#pragma once

#include "core/support/event_queue.hpp"
#include "lodbench/scenario.hpp"

namespace lodbench::traffic::town {

/// Those that bring demand also bring defaults of their own, for the run's length and step and for the gates.
std::vector<Parameter> demand_parameters();
bool has_demand(const Record& params);
/// For parameters without demand. False, with a problem, if one is set that only demand would give a meaning.
bool check_without_demand(const Record& params, Problems& problems);

/// As `Scenario::prepare`, for parameters that have demand.
std::unique_ptr<World> prepare_town(const Record& params, Tick step_ticks, SharedInputs& shared, Problems& problems);

}  // namespace lodbench::traffic::town
