// The whole command line, for any list of scenarios.
#pragma once

#include "lodbench/scenario.hpp"

namespace lodbench {

/// Runs the command in `argv` as the program `lodbench` would, with `scenarios` as the ones that a config can name.
/// Call it from `main`, and return what it returns, which is the exit code. It prints to the standard streams, and
/// starts threads of its own.
int runner_main(int argc, const char* const* argv, const Scenarios& scenarios);

}  // namespace lodbench
