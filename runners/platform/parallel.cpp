#include "runners/platform/parallel.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <exception>
#include <vector>

#include "runners/platform/cpu_quota.hpp"
#include "runners/platform/system.hpp"

namespace lodbench::runner {
namespace {

struct alignas(64) Share {
  std::atomic<std::size_t> next;
  std::size_t end;
};

struct Failure {
  std::atomic<bool> has_happened = false;
  std::exception_ptr thrown;
};

void work_off(Share& share, const std::function<void(std::size_t)>& job, Failure& failure) {
  for (std::size_t i = share.next++; i < share.end && !failure.has_happened; i = share.next++) {
    // An exception that leaves a parallel region ends the program.
    try {
      job(i);
    } catch (...) {
      if (!failure.has_happened.exchange(true)) failure.thrown = std::current_exception();
    }
  }
}

}  // namespace

std::size_t available_threads() {
  return available_threads_under("/");
}

std::size_t available_threads_under(const std::filesystem::path& root) {
  const auto threads = static_cast<std::size_t>(omp_get_max_threads());
  if (std::strtol(environment("OMP_NUM_THREADS").c_str(), nullptr, 10) > 0) return threads;
  return static_cast<std::size_t>(std::min(static_cast<double>(threads), std::ceil(cpu_quota(root))));
}

ParallelFor parallel_for_on(std::size_t threads, JobOrder order) {
  return [threads, order](std::size_t count, const std::function<void(std::size_t)>& job) {
    const auto team = static_cast<int>(std::min(threads, count));
    if (team <= 1) {
      for (std::size_t i = 0; i < count; ++i) job(i);
      return;
    }
    std::vector<Share> shares(order == JobOrder::rising ? 1 : static_cast<std::size_t>(team));
    for (std::size_t i = 0; i < shares.size(); ++i) {
      shares[i].next = count * i / shares.size();
      shares[i].end = count * (i + 1) / shares.size();
    }
    Failure failure;
#pragma omp parallel num_threads(team) default(none) shared(shares, job, failure)
    for (std::size_t turn = 0; turn < shares.size(); ++turn)
      work_off(shares[(static_cast<std::size_t>(omp_get_thread_num()) + turn) % shares.size()], job, failure);
    if (failure.thrown) std::rethrow_exception(failure.thrown);
  };
}

}  // namespace lodbench::runner
