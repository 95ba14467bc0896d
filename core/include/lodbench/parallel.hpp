// How work is handed to the caller's threads. The algorithms start none of their own.
#pragma once

#include <cstddef>
#include <functional>

namespace lodbench {

/// Calls `job(i)` for each i below `count`, in any order and perhaps at once, and returns when all are done.
/// No result of lodbench depends on that order, or on the number of threads. `job` is valid until the call returns.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

/// The ParallelFor that uses the calling thread alone.
inline void one_by_one(std::size_t count, const std::function<void(std::size_t)>& job) {
  for (std::size_t i = 0; i < count; ++i) job(i);
}

}  // namespace lodbench
