// The part of system.hpp that is the same everywhere.
#include "runners/platform/system.hpp"

#include <fmt/chrono.h>

#include <chrono>
#include <cstdlib>
#include <ctime>

namespace lodbench::runner {

double wall_clock_s() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string utc_now() {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
}

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace lodbench::runner
