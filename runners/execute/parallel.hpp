// The project's only use of OpenMP.
#pragma once

#include <cstddef>

#include "lodbench/scenario.hpp"

namespace lodbench::runner {

/// The processors that this process may use, unless OMP_NUM_THREADS says otherwise.
std::size_t available_threads();

/// Hands out the jobs in order. If jobs throw, the others still run, and one of the exceptions is passed on.
ParallelFor parallel_for_on(std::size_t threads);

}  // namespace lodbench::runner
