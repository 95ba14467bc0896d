// The project's only use of OpenMP.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

#include "lodbench/scenario.hpp"

namespace lodbench::runner {

/// The processors that this process may use, and no more than its container's CPU quota, rounded up. If
/// OMP_NUM_THREADS is set, it is that number instead.
std::size_t available_threads();
/// The same, with the quota read from the /proc and /sys under `root`.
std::size_t available_threads_under(const std::filesystem::path& root);

enum class JobOrder : std::uint8_t {
  rising,
  /// Each thread starts on a share of its own and then helps the others, so a step finds its data in the same cache.
  by_share
};

/// Once a job throws, no other starts, and its exception is passed on.
ParallelFor parallel_for_on(std::size_t threads, JobOrder order = JobOrder::by_share);

}  // namespace lodbench::runner
