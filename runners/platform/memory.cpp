// What memory there is, and how much of it is in use.
#include <malloc.h>
#include <sys/resource.h>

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

}  // namespace

double available_memory_bytes() {
  double bytes = 1024 * number_in("/proc/meminfo", "MemAvailable:", unlimited);
  const double own_bytes = 1024 * number_in("/proc/self/status", "VmRSS:", 0);
  for (const char* limit : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"})
    bytes = std::min(bytes, number_in(limit, "", unlimited) - own_bytes);
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    bytes = std::min(bytes, static_cast<double>(limit.rlim_cur) - 1024 * number_in("/proc/self/status", "VmSize:", 0));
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
