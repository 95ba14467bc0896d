// The JSON Schema of a config, for editors. It covers keys, types and ranges; `validate` checks the rest.
#pragma once

#include <span>

#include "lodbench/scenario.hpp"

namespace lodbench::runner {

Record config_schema(std::span<const ScenarioInfo> scenarios);

}  // namespace lodbench::runner
