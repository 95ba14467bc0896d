// Starts a program, and leaves it to the caller to watch.
#pragma once

#include <array>

#include "runners/platform/process.hpp"

namespace lodbench::runner {

/// Starts a program in a new session, and returns its process id or a negative errno. `streams` are its stdin, stdout
/// and stderr, with -1 for none.
///
/// uv_spawn cannot serve a timer of programs. It forks, and the child is then charged for dropping its copy of our
/// memory, about 3 ms of CPU time for each 100 MB. It also reaps the child without reading what that has used.
int spawn(const Launch& launch, std::array<int, 3> streams);

}  // namespace lodbench::runner
