// Parameters that name a JSON file, which the scenario gets as a checked record.
#pragma once

#include "lodbench/scenario.hpp"

namespace lodbench::runner {

/// The limit on a file that lodbench wrote for a parameter to name. One from `calibrate` has about 1 KB.
inline constexpr std::size_t largest_costs_bytes = std::size_t{1} << 20U;

/// Reads those files, and prepares the world. A problem inside one of them is reported in that file.
std::unique_ptr<World> prepare_with_files(const Scenario& scenario, const ScenarioInfo& info, const Record& params,
                                          SharedInputs& shared, Problems& problems);

}  // namespace lodbench::runner
