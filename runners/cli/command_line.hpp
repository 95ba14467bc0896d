// Arguments in, an exit code out.
#pragma once

#include "runners/workflows/session.hpp"

namespace lodbench::runner {

/// Parses `arguments`, of which the first is the program, and runs the workflow that they name.
ExitCode run_command_line(const Words& arguments, const Scenarios& scenarios, const Streams& streams,
                          Cluster* cluster = nullptr);

}  // namespace lodbench::runner
