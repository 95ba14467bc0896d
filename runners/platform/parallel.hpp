// The project's only use of OpenMP.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lodbench/scenario.hpp"

namespace lodbench::runner {

/// The processors that this process may use, unless OMP_NUM_THREADS says otherwise.
std::size_t available_threads();

enum class JobOrder : std::uint8_t {
  rising,
  /// Each thread starts on a share of its own and then helps the others, so a step finds its data in the same cache.
  by_share
};

/// Once a job throws, no other starts, and its exception is passed on.
ParallelFor parallel_for_on(std::size_t threads, JobOrder order = JobOrder::by_share);

}  // namespace lodbench::runner
