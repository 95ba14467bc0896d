#include "runners/execute/parallel.hpp"

#include <omp.h>

#include <algorithm>
#include <exception>

namespace lodbench::runner {

std::size_t available_threads() {
  return static_cast<std::size_t>(omp_get_max_threads());
}

ParallelFor parallel_for_on(std::size_t threads) {
  return [threads](std::size_t count, const std::function<void(std::size_t)>& job) {
    const auto team = static_cast<int>(std::min(threads, count));
    if (team <= 1) {
      for (std::size_t i = 0; i < count; ++i) job(i);
      return;
    }
    // An exception that leaves a parallel region ends the program.
    std::exception_ptr thrown;
#pragma omp parallel for schedule(dynamic, 1) num_threads(team) default(none) shared(count, job, thrown)
    for (std::size_t i = 0; i < count; ++i) {
      try {
        job(i);
      } catch (...) {
#pragma omp critical
        thrown = std::current_exception();
      }
    }
    if (thrown) std::rethrow_exception(thrown);
  };
}

}  // namespace lodbench::runner
