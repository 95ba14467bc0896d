// What memory there is, and how much of it is in use.
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <fstream>
#include <limits>

#include "runners/platform/system.hpp"

namespace lodbench::runner {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// The number that follows `key` in a file of words, or its first word if there is no key.
double number_in(const char* path, std::string_view key, double fallback) {
  std::ifstream file(path);
  for (std::string word; !key.empty() && file >> word && word != key;) {
  }
  double number = 0;
  return file >> number ? number : fallback;
}

rlimit data_limit() {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_DATA, &limit);
  return limit;
}

void set_data_limit(rlim_t bytes) {
  const rlimit limit{bytes, data_limit().rlim_max};
  setrlimit(RLIMIT_DATA, &limit);
}

double data_bytes() {
  return 1024 * number_in("/proc/self/status", "VmData:", unlimited);
}

}  // namespace

MemoryCap::MemoryCap() : earlier_limit_(data_limit().rlim_cur) {
  // The limit counts what is only set aside too, such as the stacks of a reader's threads.
  constexpr double set_aside_bytes = 64e6;
  const double most = data_bytes() + available_memory_bytes() + set_aside_bytes;
  if (most < static_cast<double>(earlier_limit_)) set_data_limit(static_cast<rlim_t>(most));
}

MemoryCap::~MemoryCap() {
  set_data_limit(earlier_limit_);
}

double available_memory_bytes() {
  double bytes = 1024 * number_in("/proc/meminfo", "MemAvailable:", unlimited);
  const double own_bytes = 1024 * number_in("/proc/self/status", "VmRSS:", 0);
  for (const char* limit : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"})
    bytes = std::min(bytes, number_in(limit, "", unlimited) - own_bytes);
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    bytes = std::min(bytes, static_cast<double>(limit.rlim_cur) - 1024 * number_in("/proc/self/status", "VmSize:", 0));
  if (const rlim_t most = data_limit().rlim_cur; most != RLIM_INFINITY)
    bytes = std::min(bytes, static_cast<double>(most) - data_bytes());
  return std::max(0.9 * bytes, 0.0);
}

double heap_bytes() {
#ifdef __GLIBC__
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
#else
  return 0;
#endif
}

}  // namespace lodbench::runner
