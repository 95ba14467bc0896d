// The one list of the scenarios that ship with lodbench.
#pragma once

#include "lodbench/scenario.hpp"

namespace lodbench {

Scenarios built_in_scenarios();

}  // namespace lodbench
