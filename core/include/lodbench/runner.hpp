// The whole command line, for any list of scenarios.
#pragma once

#include "lodbench/scenario.hpp"

namespace lodbench {

/// Call this from `main`, and return what it returns.
int runner_main(int argc, const char* const* argv, const Scenarios& scenarios);

}  // namespace lodbench
